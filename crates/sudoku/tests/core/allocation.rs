#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use sudoku::grid::Shape;
use sudoku::validate;

use crate::oracle::{self, HARD};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: both methods defer to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn validating_allocates_nothing() {
    let (board, before) = (oracle::cells(HARD), ALLOCATIONS.get());
    assert!(validate::is_valid(Shape::CLASSIC, black_box(&board)));
    assert_eq!(ALLOCATIONS.get(), before);
    black_box(board.to_vec());
    assert_eq!(ALLOCATIONS.get(), before + 1, "the counter must be able to see an allocation");
}
