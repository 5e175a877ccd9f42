//! Random boards for proptest.

use proptest::prelude::*;
use sudoku::grid::Cells;

use crate::oracle;
pub use crate::seeding::{samples, seeded, some_of};

pub fn full_grid() -> impl Strategy<Value = Cells> {
    some_of(81, 9..10).prop_map(|cells| {
        let mut board = [0; 81];
        cells.into_iter().zip(1..).for_each(|(cell, digit)| board[cell] = digit);
        oracle::solutions(&board, 1)[0]
    })
}

/// Boards of every kind: with one solution, with many, clashing, and valid but unsolvable.
pub fn board() -> impl Strategy<Value = Cells> {
    (full_grid(), some_of(81, 35..53), some_of(9, 9..10), 0..3).prop_map(
        |(mut board, blanks, digits, change)| {
            blanks.iter().for_each(|&cell| board[cell] = 0);
            let mut digits = digits.into_iter().map(|digit| digit as u8 + 1);
            board[blanks[0]] = match change {
                0 => 0,
                1 => digits.next().unwrap(),
                _ => digits.find(|&digit| oracle::fits(&board, blanks[0], digit)).unwrap(),
            };
            board
        },
    )
}

#[test]
fn boards_are_of_every_kind() {
    let kind = |board: &Cells| (oracle::is_valid(board), oracle::solutions(board, 2).len());
    let kinds: std::collections::BTreeSet<_> = samples(board(), 60).iter().map(kind).collect();
    assert_eq!(kinds, [(false, 0), (true, 0), (true, 1), (true, 2)].into());
}
