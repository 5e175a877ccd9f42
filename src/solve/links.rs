//! Sudoku as exact cover.
//!
//! An option puts a digit in a cell. It holds four items: that the cell is filled, and that the
//! cell's row, column and box each have the digit. Only blank cells and their candidates are
//! linked, so a 9x9 matrix fits in the first-level cache.

use super::planes::Candidates;
use crate::exact_cover::{self, Entry, Links};
use crate::grid::{DigitSet, Grid, Shape};
use crate::stop::{Stop, Stopped};
use crate::validate::UnitSets;

/// A dancing-links search of one grid.
pub struct Search {
    cover: exact_cover::Search,
    /// The digits known before the search.
    known: Vec<u8>,
    /// The cell and digit of each option.
    placements: Vec<(u16, u8)>,
}

impl Search {
    /// Links every digit that the givens allow.
    pub fn from_givens(grid: &Grid) -> Self {
        let (shape, known) = (grid.shape(), grid.cells());
        let Some(sets) = UnitSets::collect(shape, known) else {
            // One item and no options: a problem with no solution.
            let cover = exact_cover::Search::new(Links::new(1, 0, 0));
            return Self { cover, known: known.to_vec(), placements: Vec::new() };
        };
        let candidates: Vec<_> = (0..known.len()).map(|cell| sets.candidates(cell)).collect();
        Self::link(shape, known, &candidates)
    }

    /// Links what propagation has left of a 9x9 grid.
    pub fn from_candidates(open: &Candidates) -> Self {
        Self::link(Shape::CLASSIC, &open.known, &open.digits)
    }

    /// `known` must be valid, and no blank cell's candidates may hold a digit known in a peer.
    #[inline(always)]
    fn link(shape: Shape, known: &[u8], candidates: &[DigitSet]) -> Self {
        let size = shape.size();
        let blanks: Vec<_> = (0..known.len()).filter(|&cell| known[cell] == 0).collect();
        let unit_digit = |kind: usize, unit: usize, digit: u8| {
            (kind * size + unit) * (size + 1) + usize::from(digit)
        };

        // Number the items: blank cells first, then each digit that a unit lacks.
        let mut numbers = vec![1_u16; 3 * size * (size + 1)];
        for (cell, &digit) in known.iter().enumerate() {
            for (kind, unit) in shape.unit_indexes(cell).into_iter().enumerate() {
                numbers[unit_digit(kind, unit, digit)] = 0;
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
        let mut links = Links::new(items.into(), 0, options);
        let mut placements = Vec::with_capacity(options);
        for (cell_item, &cell) in (0..).zip(&blanks) {
            let units = shape.unit_indexes(cell);
            for digit in candidates[cell].iter() {
                let item =
                    |kind| Entry::plain(numbers[unit_digit(kind, units[kind], digit)].into());
                links.add_option(&[Entry::plain(cell_item), item(0), item(1), item(2)]);
                placements.push((cell as u16, digit));
            }
        }
        Self { cover: exact_cover::Search::new(links), known: known.to_vec(), placements }
    }

    /// See [`exact_cover::Search::advance`].
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        self.cover.advance(stop)
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        cells.copy_from_slice(&self.known);
        for option in self.cover.solution() {
            let (cell, digit) = self.placements[option];
            cells[usize::from(cell)] = digit;
        }
    }

    /// The number of options tried so far.
    pub fn nodes(&self) -> u64 {
        self.cover.nodes()
    }
}
