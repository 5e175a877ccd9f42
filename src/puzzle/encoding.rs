//! Sudoku as exact cover.
//!
//! An option puts a digit in a cell. It holds four items: that the cell is filled, and that the
//! cell's row, column and box each have the digit. Only blank cells and their candidates are
//! linked, so a 9x9 matrix fits in the first-level cache.

use super::Puzzle;
use crate::exact_cover::{Entry, Links, Matrix};
use crate::grid::{DigitSet, Draft, Shape, Unit};
use crate::validate;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The cell, from 0.
    pub cell: u16,
    /// The digit, from 1.
    pub digit: u8,
}

/// What an item demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// That this cell is filled.
    Cell(usize),
    /// That a unit has a digit.
    Digit(Unit, u8),
}

impl Item {
    /// The items of a valid puzzle, in the order that its [`Encoding`] numbers them.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let draft = Draft::new(puzzle.givens());
        let blanks = (0..draft.cells().len()).filter(|&cell| draft.cells()[cell] == 0);
        let lacking = |unit| draft.lacking(unit).iter().map(move |digit| Self::Digit(unit, digit));
        blanks.map(Self::Cell).chain(puzzle.shape().units().flat_map(lacking)).collect()
    }
}

/// A puzzle as an exact-cover problem.
pub struct Encoding<M = Links> {
    /// The problem.
    pub links: M,
    /// What each option does.
    pub placements: Vec<Placement>,
}

impl Encoding {
    /// Encodes any puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, givens) = (puzzle.shape(), puzzle.givens().cells());
        if validate::is_valid(shape, givens) {
            Self::of_candidates(shape, givens, &puzzle.candidates())
        } else {
            // One item and no options: a problem with no solution.
            Self { links: Links::new(1, 0, 0), placements: Vec::new() }
        }
    }
}

impl<M: Matrix> Encoding<M> {
    /// `known` must be valid, and no blank cell's candidates may hold a digit known in a peer.
    #[inline(always)]
    pub fn of_candidates(shape: Shape, known: &[u8], candidates: &[DigitSet]) -> Self {
        let size = shape.size();
        // Written every time and kept only for a blank: a branch here would mispredict.
        let (mut blanks, mut count) = (vec![0; known.len()], 0);
        for (cell, &digit) in known.iter().enumerate() {
            blanks[count] = cell;
            count += usize::from(digit == 0);
        }
        blanks.truncate(count);
        let slot = |unit: Unit, digit: u8| shape.number_of(unit) * (size + 1) + usize::from(digit);

        // Number the items: blank cells first, then each digit that a unit lacks.
        let mut numbers = vec![1_u16; 3 * size * (size + 1)];
        for (cell, &digit) in known.iter().enumerate() {
            for unit in shape.units_of(cell) {
                numbers[slot(unit, digit)] = 0;
            }
        }
        let mut items = blanks.len() as u16;
        for unit in numbers.chunks_exact_mut(size + 1) {
            for number in &mut unit[1..] {
                let lacking = std::mem::replace(number, items);
                items += lacking;
            }
        }

        let options = blanks.iter().map(|&cell| candidates[cell].len()).sum();
        let mut links = M::new(items.into(), 0, options);
        let mut placements = Vec::with_capacity(options);
        for (cell_item, &cell) in (0..).zip(&blanks) {
            let [row, col, boxed] = shape.units_of(cell);
            for digit in candidates[cell].iter() {
                let item = |unit| Entry::plain(numbers[slot(unit, digit)].into());
                links.add_option(&[Entry::plain(cell_item), item(row), item(col), item(boxed)]);
                placements.push(Placement { cell: cell as u16, digit });
            }
        }
        Self { links, placements }
    }
}
