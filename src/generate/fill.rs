//! A random full grid. The order of every choice here is fixed for good: seeds depend on it.

use crate::grid::{Candidates, DigitSet, Draft, Grid, Shape, set_bits};
use crate::random::Random;
use crate::stop::{Stop, Stopped};

/// Fills the grid a row at a time, backtracking within the row. A row that will not fill sends the
/// search back to the start of its band, and now and then to the start of the grid.
pub fn full_grid(shape: Shape, random: &mut Random, stop: &mut Stop) -> Result<Draft, Stopped> {
    let (size, mut draft, mut row) = (shape.size(), Draft::new(&Grid::empty(shape)), 0);
    let mut failures = 0;
    while row < size {
        stop.spend(size)?;
        if fill_row(&mut draft, row * size, (1 << size) - 1, random, &mut (20 * size)) {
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

/// Fills the `blanks` of the row that starts at `first`, tightest first, or leaves them blank.
fn fill_row(
    draft: &mut Draft,
    first: usize,
    blanks: u64,
    random: &mut Random,
    tries_left: &mut usize,
) -> bool {
    let Some(col) = set_bits(blanks).min_by_key(|col| draft.candidates(first + col).len()) else {
        return true;
    };
    let mut untried = draft.candidates(first + col);
    while let Some(digit) =
        untried.iter().nth(random.below(untried.len())).filter(|_| *tries_left > 0)
    {
        *tries_left -= 1;
        untried -= DigitSet::of(digit);
        draft.set(first + col, digit);
        if fill_row(draft, first, blanks & !(1 << col), random, tries_left) {
            return true;
        }
        draft.set(first + col, 0);
    }
    false
}
