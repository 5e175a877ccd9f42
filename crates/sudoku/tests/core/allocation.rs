use std::hint::black_box;

use sudoku::grid::Shape;
use sudoku::validate;

use crate::allocator::allocations;
use crate::oracle::{self, HARD};

#[test]
fn validating_allocates_nothing() {
    let (board, before) = (oracle::cells(HARD), allocations());
    assert!(validate::is_valid(Shape::CLASSIC, black_box(&board)));
    assert_eq!(allocations(), before);
    black_box(board.to_vec());
    assert_eq!(allocations(), before + 1, "the counter must be able to see an allocation");
}
