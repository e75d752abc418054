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
    /// Threads enter in the order of their tickets, so that a busy one starves no other.
    next_ticket: u32,
    served: u32,
}

static SECTIONS: Mutex<()> = Mutex::new(());
static LEFT: Condvar = Condvar::new();

impl Section {
    fn try_enter(&mut self) -> bool {
        if self.depth > 0 && self.owner == this_thread() {
            self.depth = self.depth.saturating_add(1);
            return true;
        }
        self.next_ticket == self.served && {
            let ticket = self.take_ticket();
            self.enter_with(ticket)
        }
    }

    fn take_ticket(&mut self) -> u32 {
        let next = self.next_ticket.wrapping_add(1);
        std::mem::replace(&mut self.next_ticket, next)
    }

    fn enter_with(&mut self, ticket: u32) -> bool {
        if self.served == ticket {
            (self.owner, self.depth) = (this_thread(), 1);
        }
        self.served == ticket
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
        if section.as_mut().is_none_or(Section::try_enter) {
            return;
        }
        let ticket = (*section).take_ticket();
        while !(*section).enter_with(ticket) {
            held = LEFT.wait(held).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rejoin_LeaveCriticalSection(section: *mut Section) {
    let _held = lock(&SECTIONS);
    // SAFETY: the caller upholds the crate's contract, and the lock is held.
    let Some(section @ Section { depth: 1.., .. }) = (unsafe { section.as_mut() }) else { return };
    section.depth -= 1;
    if section.depth == 0 {
        section.served = section.served.wrapping_add(1);
        if section.served != section.next_ticket {
            LEFT.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_leaves_cannot_come_back_ahead_of_one_that_waits() {
        let mut section = Section { owner: 0, depth: 0, next_ticket: 0, served: 0 };
        assert!(section.try_enter());
        let waiting = section.take_ticket();
        assert!(!section.enter_with(waiting));

        // SAFETY: the section is alive, and no other thread has it.
        unsafe { rejoin_LeaveCriticalSection(&raw mut section) };

        assert!(!section.try_enter() && section.enter_with(waiting));
    }
}
