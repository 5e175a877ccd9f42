//! What a puzzle is: givens, the rules that a solution must obey, and the digits left to each cell.

mod encoding;

pub use encoding::{Encoding, Item, Placement};

use crate::grid::{Candidates, Cells, DigitSet, Draft, Grid, Shape};

/// A puzzle of any size. Its rules are that each row, column and box holds every digit once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// The digits allowed in each cell, where that is fewer than the rules allow.
    allowed: Option<Box<[DigitSet]>>,
}

impl Puzzle {
    /// The same puzzle, with each blank held to some digits.
    pub fn allowing(self, allowed: Vec<DigitSet>) -> Self {
        Self { allowed: Some(allowed.into()), ..self }
    }

    /// The digits known from the start.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The shape of the boxes, and so the size.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Whether 81 givens say all there is to know. The vector engines and `logic` assume so.
    pub fn is_classic(&self) -> bool {
        self.shape() == Shape::CLASSIC && self.allowed.is_none()
    }

    /// The givens of a [classic](Self::is_classic) puzzle: the one way into code that assumes so.
    pub fn as_classic(&self) -> Option<&Cells> {
        self.givens.cells().try_into().ok().filter(|_| self.is_classic())
    }

    /// For each cell, the digits that it is allowed and that no given rules out; none if filled.
    pub fn candidates(&self) -> Vec<DigitSet> {
        let draft = Draft::new(&self.givens);
        let mut sets: Vec<_> =
            (0..draft.cells().len()).map(|cell| draft.candidates(cell)).collect();
        for (set, &allowed) in sets.iter_mut().zip(self.allowed.iter().flatten()) {
            *set &= allowed;
        }
        sets
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self { givens, allowed: None }
    }
}
