//! Whether the filled cells clash, by one digit set for each row, column and box.

use crate::grid::{Candidates, DigitSet, Draft, Grid, Shape, Tally, Unit, UnitDigits};

/// Whether no digit repeats in a row, column or box. A valid grid may still have no solution.
pub fn is_valid(shape: Shape, cells: &[u8]) -> bool {
    // With the shape a constant, the compiler unrolls the loops and drops the divisions.
    match <&[u8; 81]>::try_from(cells) {
        Ok(cells) => UnitDigits::collect(Shape::CLASSIC, cells).1,
        Err(_) => UnitDigits::collect(shape, cells).1,
    }
}

/// A digit that stands more than once in a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The repeated digit.
    pub digit: u8,
    /// Where it repeats.
    pub unit: Unit,
    /// The cells that hold it there, in reading order.
    pub cells: Vec<usize>,
}

/// Every conflict: those in rows, then in columns, then in boxes.
pub fn conflicts(grid: &Grid) -> Vec<Conflict> {
    let (geometry, cells) = (grid.shape().geometry(), grid.cells());
    let in_unit = |unit| {
        let tally: Tally = geometry.cells_of(unit).map(|cell| DigitSet::of(cells[cell])).collect();
        tally.twice.iter().map(move |digit| Conflict {
            digit,
            unit,
            cells: geometry.cells_of(unit).filter(|&cell| cells[cell] == digit).collect(),
        })
    };
    grid.shape().units().flat_map(in_unit).collect()
}

/// Why a grid has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// The givens clash. There is at least one conflict.
    Clash(Vec<Conflict>),
    /// Every digit is in one of this blank cell's peers.
    NoDigit(usize),
    /// The unit lacks the digit, and every blank in it has a peer with that digit.
    NoPlace(Unit, u8),
    /// Nothing so plain: each candidate of this cell fails further on.
    EveryGuess(usize),
}

/// The plainest dead end of a grid that is said to have no solution, or `None` if it is solved.
pub fn dead_end(grid: &Grid) -> Option<DeadEnd> {
    let clashes = conflicts(grid);
    if !clashes.is_empty() {
        return Some(DeadEnd::Clash(clashes));
    }
    let draft = Draft::new(grid);
    let blanks = (0..grid.cells().len()).filter(|&cell| grid.cells()[cell] == 0);
    let tightest = blanks.min_by_key(|&cell| draft.candidates(cell).len())?;
    if draft.candidates(tightest).is_empty() {
        return Some(DeadEnd::NoDigit(tightest));
    }
    let homeless = grid.shape().units().find_map(|unit| {
        Some(DeadEnd::NoPlace(unit, (draft.lacking(unit) - draft.tally(unit).once).first()?))
    });
    Some(homeless.unwrap_or(DeadEnd::EveryGuess(tightest)))
}
