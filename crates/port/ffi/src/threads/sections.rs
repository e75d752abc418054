//! Critical sections.

use std::ffi::c_int;
use std::sync::{Condvar, Mutex, PoisonError};

use c_boundary::lock;

use super::rejoin_GetCurrentThreadId as this_thread;

/// `CRITICAL_SECTION`, which is free when it is all zero. It is used only under [`SECTIONS`].
#[repr(C)]
#[derive(Debug)]
struct Section {
    owner: u32,
    depth: u32,
    waiting: u32,
}

static SECTIONS: Mutex<()> = Mutex::new(());
static LEFT: Condvar = Condvar::new();

impl Section {
    fn try_enter(&mut self) -> bool {
        let is_free = self.depth == 0 || self.owner == this_thread();
        if is_free {
            (self.owner, self.depth) = (this_thread(), self.depth.saturating_add(1));
        }
        is_free
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_TryEnterCriticalSection(section: *mut Section) -> c_int {
    let _held = lock(&SECTIONS);
    // SAFETY: the caller upholds the crate's contract, and the lock is held.
    unsafe { section.as_mut() }.is_some_and(Section::try_enter).into()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_EnterCriticalSection(section: *mut Section) {
    let mut held = lock(&SECTIONS);
    // SAFETY: the caller upholds the crate's contract, and the lock is held at each use.
    unsafe {
        while section.as_mut().is_some_and(|section| !section.try_enter()) {
            (*section).waiting += 1;
            held = LEFT.wait(held).unwrap_or_else(PoisonError::into_inner);
            (*section).waiting -= 1;
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_LeaveCriticalSection(section: *mut Section) {
    let _held = lock(&SECTIONS);
    // SAFETY: the caller upholds the crate's contract, and the lock is held.
    if let Some(section) = unsafe { section.as_mut() } {
        section.depth = section.depth.saturating_sub(1);
        if section.depth == 0 && section.waiting > 0 {
            LEFT.notify_all();
        }
    }
}
