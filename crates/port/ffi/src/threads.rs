//! Windows' threads, and the objects that they wait for, behind `win32/winbase.h`.
//!
//! One lock guards all the objects, which lets a thread wait for several at once.

mod objects;
mod sections;
mod table;

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use c_boundary::lock;

use self::objects::{change, create};
use self::table::{Handle, Object, Table};
use crate::files::set_windows_error as fail;
use crate::runtime::clock;

const ERROR_INVALID_HANDLE: u32 = 6;
const ERROR_NOT_ENOUGH_MEMORY: u32 = 8;
const ERROR_INVALID_PARAMETER: u32 = 87;
const STILL_ACTIVE: u32 = 259;

/// A 64-bit build needs more stack than the game asked for, and what is not used costs nothing.
const LEAST_STACK_BYTES: usize = 8 << 20;

static TABLE: Mutex<Table> = Mutex::new(Table::EMPTY);
static CHANGED: Condvar = Condvar::new();
static RUNNING: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ID: Cell<u32> = const { Cell::new(0) };
}

/// Returns whether a thread that was started here has yet to end.
pub fn any_running() -> bool {
    RUNNING.load(Relaxed) > 0
}

fn new_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Relaxed)
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_GetCurrentThreadId() -> u32 {
    if ID.get() == 0 {
        ID.set(new_id());
    }
    ID.get()
}

/// Makes a thread that runs `body` once it is resumed, and returns its handle or 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_start_thread(
    body: unsafe extern "C" fn(*mut c_void) -> u32,
    argument: *mut c_void,
    stack_bytes: usize,
    id: *mut u32,
) -> Handle {
    let handle = create(Object::Thread { is_suspended: true, code: None });
    if handle == 0 {
        return 0;
    }
    let (own_id, argument) = (new_id(), argument as usize);
    // SAFETY: the caller upholds the crate's contract.
    unsafe { c_boundary::store(id, own_id) };
    let run = move || {
        ID.set(own_id);
        let resumed = CHANGED.wait_while(lock(&TABLE), |table| table.is_suspended(handle));
        drop(resumed.unwrap_or_else(PoisonError::into_inner));
        // SAFETY: the game's own function, with its own argument.
        end(handle, unsafe { body(argument as *mut c_void) });
    };
    RUNNING.fetch_add(1, Relaxed);
    let builder = std::thread::Builder::new().stack_size(stack_bytes.max(LEAST_STACK_BYTES));
    if builder.spawn(run).is_ok() {
        return handle;
    }
    RUNNING.fetch_sub(1, Relaxed);
    let mut table = lock(&TABLE);
    table.close(handle);
    table.end_thread(handle, own_id, 0, Duration::ZERO);
    fail(ERROR_NOT_ENOUGH_MEMORY) as Handle
}

fn end(thread: Handle, result: u32) {
    let now = clock::now();
    let mut table = lock(&TABLE);
    table.end_thread(thread, ID.get(), result, now);
    RUNNING.fetch_sub(1, Relaxed);
    CHANGED.notify_all();
}

#[unsafe(no_mangle)]
extern "C" fn rejoin_ResumeThread(thread: Handle) -> u32 {
    let resume = |object: &mut Object| match object {
        Object::Thread { is_suspended, .. } => Some(std::mem::take(is_suspended).into()),
        _ => None,
    };
    change(thread, resume).unwrap_or(u32::MAX)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_GetExitCodeThread(thread: Handle, out: *mut u32) -> c_int {
    let Some(&Object::Thread { code, .. }) = lock(&TABLE).get(thread) else {
        return fail(ERROR_INVALID_HANDLE);
    };
    // SAFETY: the caller upholds the crate's contract.
    unsafe { c_boundary::store(out, code.unwrap_or(STILL_ACTIVE)) };
    1
}
