//! One clue, and the checks that its kind picks from.

use std::ops::RangeInclusive;

use super::Kind;
use crate::constraints::Model;
use crate::grid::Shape;

/// What a clue states besides its cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Nothing.
    Absent,
    /// Such as a total.
    Number(i32),
    /// Such as a quadruple's digits.
    Numbers(Vec<i32>),
    /// Such as the digits that may follow one another.
    Pairs(Vec<(i32, i32)>),
}

/// A condition on some cells, which its kind has checked against a shape of grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clue {
    pub(super) kind: &'static Kind,
    pub(super) cells: Vec<usize>,
    pub(super) value: Value,
    shape: Shape,
}

/// Why some cells and a value are no clue of a kind. Each range is what would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClueFault {
    /// Too few cells, or too many.
    CellCount(RangeInclusive<usize>),
    /// The grid has no such cell.
    OffBoard,
    /// This cell comes again where it may not.
    CellTwice(usize),
    /// The cells are not a whole row or column, in order.
    NotWholeLine,
    /// The kind takes no value.
    HasValue,
    /// The value is missing, no number or out of range.
    Number(RangeInclusive<i32>),
    /// The value is not a list of so many digits.
    Digits(RangeInclusive<usize>),
    /// The value is not a list of pairs of digits.
    Pairs,
    /// The value is not a list of lengths that add up to the line's.
    Lengths,
    /// No digits could meet it, even with no other rule.
    Impossible,
    /// The grid's size is not a multiple of this.
    Size(usize),
}

pub(super) type Checked = Result<(), ClueFault>;

impl Clue {
    /// Cells are in order along the line.
    pub fn new(
        kind: &'static Kind,
        cells: Vec<usize>,
        value: Value,
        shape: Shape,
    ) -> Result<Self, ClueFault> {
        let clue = Self { kind, cells, value, shape };
        if clue.cells.iter().any(|&cell| cell >= shape.cell_count()) {
            return Err(ClueFault::OffBoard);
        }
        (kind.check)(&clue)?;
        Ok(clue)
    }

    /// The name of its kind.
    pub fn name(&self) -> &'static str {
        self.kind.name
    }

    /// Its cells, in order. Some kinds let one come twice.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The shape of its grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its cells in reading order, if it keeps all their digits different.
    pub fn implied_group(&self) -> Option<Vec<usize>> {
        self.kind.has_no_repeats.then(|| self.cell_set())
    }

    /// Each of its cells once, in reading order.
    pub fn cell_set(&self) -> Vec<usize> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Gives a model the constraints that it comes to.
    pub fn state(&self, model: &mut Model) {
        (self.kind.state)(self, model);
    }

    pub(super) fn size(&self) -> usize {
        self.shape.size()
    }

    /// Its number, or `usual` if it was left out.
    pub(super) fn number_or(&self, usual: i32) -> i32 {
        if let Value::Number(number) = self.value { number } else { usual }
    }

    /// For a kind whose check asks for one.
    pub(super) fn number(&self) -> i32 {
        self.number_or(0)
    }

    /// Its list of numbers, or none.
    pub(super) fn numbers(&self) -> &[i32] {
        if let Value::Numbers(numbers) = &self.value { numbers } else { &[] }
    }

    /// Whether it is a whole row or column, from one end to the other.
    pub(super) fn is_whole_line(&self) -> bool {
        let at = |place: usize| self.shape.position(self.cells[place]);
        let is_step = |place: usize| {
            let (from, to) = (at(place - 1), at(place));
            from.0.abs_diff(to.0) + from.1.abs_diff(to.1) == 1
        };
        self.cells.len() == self.size() && (1..self.size()).all(is_step) && {
            let (first, last) = (at(0), at(self.size() - 1));
            first.0.abs_diff(last.0).max(first.1.abs_diff(last.1)) == self.size() - 1
        }
    }

    /// Of so many cells or more, none of which comes right after itself.
    pub(super) fn is_line(&self, fewest: usize) -> Checked {
        self.has_cells(fewest..=usize::MAX)?;
        let twice = self.cells.windows(2).find(|pair| pair[0] == pair[1]);
        twice.map_or(Ok(()), |pair| Err(ClueFault::CellTwice(pair[0])))
    }

    pub(super) fn has_cells(&self, count: RangeInclusive<usize>) -> Checked {
        if count.contains(&self.cells.len()) { Ok(()) } else { Err(ClueFault::CellCount(count)) }
    }

    pub(super) fn has_different_cells(&self, count: RangeInclusive<usize>) -> Checked {
        self.has_cells(count)?;
        let mut places = self.cells.iter().enumerate();
        let twice = places.find(|&(place, cell)| self.cells[..place].contains(cell));
        twice.map_or(Ok(()), |(_, &cell)| Err(ClueFault::CellTwice(cell)))
    }

    pub(super) fn has_no_value(&self) -> Checked {
        if self.value == Value::Absent { Ok(()) } else { Err(ClueFault::HasValue) }
    }

    pub(super) fn has_number(&self, least: usize, most: usize) -> Checked {
        let range = least as i32..=most as i32;
        match self.value {
            Value::Number(number) if range.contains(&number) => Ok(()),
            _ => Err(ClueFault::Number(range)),
        }
    }

    pub(super) fn may_have_number(&self, least: usize, most: usize) -> Checked {
        self.has_no_value().or_else(|_| self.has_number(least, most))
    }
}
