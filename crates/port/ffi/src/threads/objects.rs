//! Events, mutexes and semaphores, and waiting for those or for threads.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_void};
use std::sync::PoisonError;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use c_boundary::{guard, lock};

use super::{
    CHANGED, ERROR_INVALID_PARAMETER, ERROR_NOT_ENOUGH_MEMORY, OBJECTS, fail,
    rejoin_GetCurrentThreadId as this_thread,
};
use crate::runtime::clock;

const MOST_OBJECTS: usize = 4096;
const MOST_WAITED_FOR: usize = 64;

const ERROR_INVALID_HANDLE: u32 = 6;
const ERROR_NOT_OWNER: u32 = 288;
const ERROR_TOO_MANY_POSTS: u32 = 298;
const INFINITE: u32 = u32::MAX;
const WAIT_ABANDONED: u32 = 0x80;
const WAIT_TIMEOUT: u32 = 258;
const WAIT_FAILED: u32 = u32::MAX;

/// A number that is not given out twice, and is above the handles of `win32.c`.
pub type Handle = usize;

#[derive(Debug)]
pub enum Object {
    Thread { is_suspended: bool, code: Option<u32> },
    Event { is_set: bool, is_manual: bool },
    Mutex { owner: u32, depth: u32, is_abandoned: bool },
    Semaphore { count: i32, most: i32 },
}

impl Object {
    fn is_signalled(&self) -> bool {
        match *self {
            Self::Thread { code, .. } => code.is_some(),
            Self::Event { is_set, .. } => is_set,
            Self::Mutex { owner, depth, .. } => depth == 0 || owner == this_thread(),
            Self::Semaphore { count, .. } => count > 0,
        }
    }

    /// Does what the end of a wait does to it, and returns whether it had been abandoned.
    fn acquire(&mut self) -> bool {
        match self {
            Self::Thread { .. } => {}
            Self::Event { is_set, is_manual } => *is_set = *is_manual,
            Self::Mutex { owner, depth, is_abandoned } => {
                (*owner, *depth) = (this_thread(), depth.saturating_add(1));
                return std::mem::take(is_abandoned);
            }
            Self::Semaphore { count, .. } => *count -= 1,
        }
        false
    }

    /// Frees a mutex whose owner has ended.
    pub fn abandon(&mut self, thread: u32) {
        if matches!(*self, Self::Mutex { owner, depth: 1.., .. } if owner == thread) {
            *self = Self::Mutex { owner: 0, depth: 0, is_abandoned: true };
        }
    }
}

pub fn create(object: Object) -> Handle {
    static NEXT: AtomicUsize = AtomicUsize::new(0x1000);
    let mut objects = lock(&OBJECTS);
    if objects.len() == MOST_OBJECTS {
        return fail(ERROR_NOT_ENOUGH_MEMORY) as Handle;
    }
    let handle = NEXT.fetch_add(1, Relaxed);
    objects.insert(handle, object);
    handle
}

/// Runs `body` on an object, and wakes those who wait. `body` gives `None` for the wrong kind.
pub fn change<T>(handle: Handle, body: impl FnOnce(&mut Object) -> Option<T>) -> Option<T> {
    let result = lock(&OBJECTS).get_mut(&handle).and_then(body);
    match result {
        Some(_) => CHANGED.notify_all(),
        None => _ = fail(ERROR_INVALID_HANDLE),
    }
    result
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_close_object(handle: Handle) -> c_int {
    lock(&OBJECTS).remove(&handle).map_or_else(|| fail(ERROR_INVALID_HANDLE), |_| 1)
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_CreateEvent(
    _security: *mut c_void,
    manual: c_int,
    set: c_int,
    _name: *const c_char,
) -> Handle {
    create(Object::Event { is_set: set != 0, is_manual: manual != 0 })
}

fn set_event(event: Handle, to: bool) -> c_int {
    let set = |object: &mut Object| match object {
        Object::Event { is_set, .. } => Some(std::mem::replace(is_set, to)),
        _ => None,
    };
    change(event, set).is_some().into()
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_SetEvent(event: Handle) -> c_int {
    set_event(event, true)
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_ResetEvent(event: Handle) -> c_int {
    set_event(event, false)
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_CreateMutex(
    _security: *mut c_void,
    owned: c_int,
    _name: *const c_char,
) -> Handle {
    create(Object::Mutex { owner: this_thread(), depth: (owned != 0).into(), is_abandoned: false })
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_ReleaseMutex(mutex: Handle) -> c_int {
    let release = |object: &mut Object| match object {
        Object::Mutex { owner, depth: depth @ 1.., .. } if *owner == this_thread() => {
            *depth -= 1;
            Some(1)
        }
        Object::Mutex { .. } => Some(fail(ERROR_NOT_OWNER)),
        _ => None,
    };
    change(mutex, release).unwrap_or(0)
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_CreateSemaphore(
    _security: *mut c_void,
    count: i32,
    most: i32,
    _name: *const c_char,
) -> Handle {
    if most < 1 || !(0..=most).contains(&count) {
        return fail(ERROR_INVALID_PARAMETER) as Handle;
    }
    create(Object::Semaphore { count, most })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_ReleaseSemaphore(
    semaphore: Handle,
    more: i32,
    before: *mut i32,
) -> c_int {
    let release = |object: &mut Object| match object {
        Object::Semaphore { .. } if more < 1 => Some(fail(ERROR_INVALID_PARAMETER)),
        Object::Semaphore { count, most } if more > *most - *count => {
            Some(fail(ERROR_TOO_MANY_POSTS))
        }
        Object::Semaphore { count, .. } => {
            // SAFETY: the caller upholds the crate's contract.
            unsafe { c_boundary::store(before, *count) };
            *count += more;
            Some(1)
        }
        _ => None,
    };
    change(semaphore, release).unwrap_or(0)
}

/// Acquires what is waited for and returns the wait's result, or `None` if it must go on.
fn attempt(objects: &mut BTreeMap<Handle, Object>, handles: &[Handle], all: bool) -> Option<u32> {
    if !handles.iter().all(|handle| objects.contains_key(handle)) {
        fail(ERROR_INVALID_HANDLE);
        return Some(WAIT_FAILED);
    }
    let is_ready = |handle: &Handle| objects[handle].is_signalled();
    let (first, taken) = if all {
        handles.iter().all(is_ready).then_some((0, handles))?
    } else {
        handles.iter().position(is_ready).map(|at| (at, &handles[at..=at]))?
    };
    let mut abandoned = false;
    for handle in taken {
        abandoned |= objects.get_mut(handle)?.acquire();
    }
    Some(first as u32 + if abandoned { WAIT_ABANDONED } else { 0 })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_WaitForMultipleObjects(
    count: u32,
    handles: *const Handle,
    all: c_int,
    milliseconds: u32,
) -> u32 {
    let count = count as usize;
    // SAFETY: the caller upholds the crate's contract.
    let given = (1..=MOST_WAITED_FOR)
        .contains(&count)
        .then(|| unsafe { c_boundary::slice(handles, count) });
    let has_twins = |handles: &[Handle]| (1..count).any(|at| handles[..at].contains(&handles[at]));
    let Some(handles) = given.flatten().filter(|handles| all == 0 || !has_twins(handles)) else {
        fail(ERROR_INVALID_PARAMETER);
        return WAIT_FAILED;
    };
    let mut result = None;
    let nap = |time| {
        let waited = CHANGED.wait_timeout_while(lock(&OBJECTS), time, |objects| {
            result = attempt(objects, handles, all != 0);
            result.is_none()
        });
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    };
    let most = (milliseconds != INFINITE).then(|| Duration::from_millis(milliseconds.into()));
    guard((), || clock::wait_for(most, nap));
    result.unwrap_or(WAIT_TIMEOUT)
}
