//! What to guess next.
//!
//! The choosers' floats meet only operations that IEEE 754 rounds exactly, so every CPU chooses alike.

use super::by_failures::ByFailures;
use super::by_sums::BySums;
use crate::grid::DigitSet;
use crate::prune::Pruner;
use crate::puzzle::Puzzle;

/// That a cell has one of some digits.
#[derive(Clone, Copy)]
pub struct Choice {
    pub cell: usize,
    pub digits: DigitSet,
}

impl Choice {
    #[inline(always)]
    pub fn lower_half(cell: usize, set: DigitSet) -> Self {
        Self { cell, digits: set.lower_half() }
    }
}

/// Each is several times the quicker on the hard puzzles of its own sort.
pub enum Chooser {
    BySums(BySums),
    ByFailures(ByFailures),
}

impl Chooser {
    pub fn new(puzzle: &Puzzle, pruner: &Pruner) -> Self {
        match puzzle.has_clues_or_bans() {
            true => Self::ByFailures(ByFailures::new(pruner)),
            false => Self::BySums(BySums::new(pruner)),
        }
    }

    /// A guess in this cell has failed at once, and the pruner is as that left it.
    #[inline(always)]
    pub fn blame(&mut self, cell: usize, pruner: &Pruner) {
        match self {
            Self::BySums(chooser) => chooser.blame(cell),
            Self::ByFailures(chooser) => chooser.blame(cell, pruner),
        }
    }

    /// The best guess, if any cell is open.
    #[inline(always)]
    pub fn choose(&mut self, sets: &[DigitSet]) -> Option<Choice> {
        match self {
            Self::BySums(chooser) => {
                chooser.choose(sets).map(|it| Choice::lower_half(it, sets[it]))
            }
            Self::ByFailures(chooser) => chooser.choose(sets),
        }
    }
}
