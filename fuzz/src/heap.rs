//! libFuzzer's `-malloc_limit_mb` needs a sanitizer's hooks, so the allocator keeps the limit.

use std::alloc::{GlobalAlloc, Layout, System};

const MAX_ALLOCATION_BYTES: usize = 64 << 20;

#[global_allocator]
static HEAP: Bounded = Bounded;

/// A refused allocation aborts, which libFuzzer reports.
struct Bounded;

// SAFETY: it is the system's allocator, and any allocation may be refused.
unsafe impl GlobalAlloc for Bounded {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > MAX_ALLOCATION_BYTES {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller's contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `System` made this allocation.
        unsafe { System.dealloc(pointer, layout) }
    }
}
