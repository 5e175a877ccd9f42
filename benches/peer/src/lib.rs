//! Loops over the `sudoku` crate, for `benches/harness.py` to call through ctypes.

use std::hint::black_box;

use sudoku::{Sudoku, Symmetry};

/// Returns how many solutions were found in all, with at most `limit` (1 or 2) for each puzzle.
///
/// # Safety
///
/// `puzzles` must point to `count` puzzles of 81 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solve(puzzles: *const [u8; 81], count: usize, limit: usize) -> usize {
    // SAFETY: the caller's promise.
    let puzzles = unsafe { std::slice::from_raw_parts(puzzles, count) };
    let puzzles = puzzles.iter().filter_map(|&cells| Sudoku::from_bytes(cells).ok());
    match limit {
        1 => puzzles.filter_map(|puzzle| black_box(puzzle.some_solution())).count(),
        _ => puzzles.map(|puzzle| puzzle.solutions_count_up_to(limit)).sum(),
    }
}

/// Makes `count` minimal puzzles with no symmetry.
#[unsafe(no_mangle)]
pub extern "C" fn generate(count: usize) {
    for _ in 0..count {
        black_box(Sudoku::generate_with_symmetry(Symmetry::None));
    }
}

/// Returns how many of the puzzles were given a canonical form.
///
/// # Safety
///
/// `puzzles` must point to `count` puzzles of 81 bytes each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canonicalize(puzzles: *const [u8; 81], count: usize) -> usize {
    // SAFETY: the caller's promise.
    let puzzles = unsafe { std::slice::from_raw_parts(puzzles, count) };
    let puzzles = puzzles.iter().filter_map(|&cells| Sudoku::from_bytes(cells).ok());
    puzzles.filter_map(|puzzle| black_box(puzzle.canonicalized())).count()
}
