//! Counts each thread's calls to the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.dealloc(block, layout) }
    }
}

/// Fails if the work allocates or frees anything.
#[track_caller]
pub fn with_no_heap<T>(work: impl FnOnce() -> T) -> T {
    let before = CALLS.get();
    let value = work();
    assert_eq!(CALLS.get() - before, 0, "calls to the allocator");
    value
}

#[test]
#[should_panic(expected = "calls to the allocator")]
fn one_allocation_is_noticed() {
    with_no_heap(|| black_box(Box::new(1)));
}
