//! The calls for events, mutexes and semaphores, and for waiting for those or for threads.

use std::ffi::{c_char, c_int, c_void};
use std::sync::PoisonError;
use std::time::Duration;

use c_boundary::{guard, lock};

use super::table::{Handle, Object};
use super::{
    CHANGED, ERROR_INVALID_HANDLE, ERROR_INVALID_PARAMETER, ERROR_NOT_ENOUGH_MEMORY, TABLE, fail,
    rejoin_GetCurrentThreadId as this_thread,
};
use crate::runtime::clock;

const MOST_WAITED_FOR: usize = 64;

const ERROR_NOT_OWNER: u32 = 288;
const ERROR_TOO_MANY_POSTS: u32 = 298;
const INFINITE: u32 = u32::MAX;
const WAIT_TIMEOUT: u32 = 258;
const WAIT_FAILED: u32 = u32::MAX;

pub fn create(object: Object) -> Handle {
    lock(&TABLE).add(object).unwrap_or_else(|| fail(ERROR_NOT_ENOUGH_MEMORY) as Handle)
}

/// Runs `body` on an object, and wakes those who wait. `body` gives `None` for the wrong kind.
pub fn change<T>(handle: Handle, body: impl FnOnce(&mut Object) -> Option<T>) -> Option<T> {
    let now = clock::now();
    let result = lock(&TABLE).change(handle, now, body);
    match result {
        Some(_) => CHANGED.notify_all(),
        None => _ = fail(ERROR_INVALID_HANDLE),
    }
    result
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_close_object(handle: Handle) -> c_int {
    if lock(&TABLE).close(handle) { 1 } else { fail(ERROR_INVALID_HANDLE) }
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
    let thread = this_thread();
    if !lock(&TABLE).begin_wait(thread, handles, all != 0) {
        fail(ERROR_INVALID_HANDLE);
        return WAIT_FAILED;
    }
    let nap = |time| {
        let waited = CHANGED.wait_timeout_while(lock(&TABLE), time, |it| it.is_waiting(thread));
        !waited.unwrap_or_else(PoisonError::into_inner).1.timed_out()
    };
    let most = (milliseconds != INFINITE).then(|| Duration::from_millis(milliseconds.into()));
    guard((), || clock::wait_for(most, nap));
    let Some(woken) = lock(&TABLE).end_wait(thread) else { return WAIT_TIMEOUT };
    guard((), || clock::catch_up(woken.at));
    woken.result
}
