//! A random full grid. The order of every choice here is fixed for good: seeds depend on it.

use dlx::random::Random;
use dlx::simd;
use dlx::stop::{Stop, Stopped};
use fearless_simd::dispatch;

use crate::grid::{Candidates, DigitSet, Draft, Grid, Shape, set_bits};

/// Fills the grid a row at a time, backtracking within the row. A row that will not fill sends the
/// search back to the start of its band, and now and then to the start of the grid.
pub fn full_grid(shape: Shape, random: &mut Random, stop: &mut Stop) -> Result<Draft, Stopped> {
    let (size, mut draft, mut row) = (shape.size(), Draft::new(&Grid::empty(shape)), 0);
    let mut failures = 0;
    while row < size {
        stop.spend(size)?;
        // Only the higher levels count bits in one instruction.
        if dispatch!(simd::level(), _ => fill_row(&mut draft, row * size, random)) {
            row += 1;
            continue;
        }
        failures += 1;
        let restart =
            if failures % 64 == 0 { 0 } else { row / shape.box_rows() * shape.box_rows() };
        (restart * size..row * size).for_each(|cell| draft.set(cell, 0));
        row = restart;
    }
    Ok(draft)
}

/// Fills the row that starts at `first`, tightest cell first, or leaves it blank.
#[inline(always)]
fn fill_row(draft: &mut Draft, first: usize, random: &mut Random) -> bool {
    let size = draft.shape().size();
    let mut allowed = [DigitSet::EMPTY; Shape::MAX_SIZE];
    (0..size).for_each(|col| allowed[col] = draft.candidates(first + col));

    // The column, digit and untried digits of each choice so far.
    let (mut path, mut depth) = ([(0, 0, DigitSet::EMPTY); Shape::MAX_SIZE], 0);
    let (mut blanks, mut used, mut tries_left) = ((1 << size) - 1, DigitSet::EMPTY, 20 * size);
    while depth < size {
        let mut tightest = usize::MAX;
        for col in set_bits(blanks) {
            tightest = tightest.min((allowed[col] - used).len() << 8 | col);
        }
        let mut col = tightest & 255;
        let mut untried = allowed[col] - used;
        let digit = loop {
            match untried.iter().nth(random.below(untried.len())) {
                Some(digit) if tries_left > 0 => break digit,
                _ if depth == 0 => return false,
                _ => depth -= 1,
            }
            let undone;
            (col, undone, untried) = path[depth];
            (blanks, used) = (blanks | 1 << col, used - DigitSet::of(undone));
        };
        path[depth] = (col, digit, untried - DigitSet::of(digit));
        (blanks, used) = (blanks & !(1 << col), used | DigitSet::of(digit));
        (depth, tries_left) = (depth + 1, tries_left - 1);
    }
    path[..size].iter().for_each(|&(col, digit, _)| draft.set(first + col, digit));
    true
}
