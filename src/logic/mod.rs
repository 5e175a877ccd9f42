//! Solving a 9x9 puzzle as a person would, one named step at a time.
//!
//! Scores are on Sudoku Explainer's scale, in tenths. `docs/rating.md` says where they are exact.

mod board;
mod chains;
mod deadly;
mod implications;
mod locked;
mod singles;
mod step;
mod strong_links;
mod units;
mod wings;

pub use board::Board;
pub use step::{Difficulty, Score, Step, Technique};
pub use units::{Candidate, UnitId};

use crate::grid::Cells;
use crate::stop::{Stop, Stopped};

/// Returns the easiest step of its family.
type Finder = fn(&Board) -> Option<Step>;

/// Every family of techniques, with the lowest score that it can give, in order of that score.
const FINDERS: &[(Score, Finder)] = &[
    (10, singles::last_cell),
    (12, singles::hidden),
    (17, locked::direct_intersection),
    (20, |board| locked::direct_hidden_set(board, 2)),
    (23, singles::naked),
    (25, |board| locked::direct_hidden_set(board, 3)),
    (26, locked::intersection),
    (30, |board| locked::naked_set(board, 2)),
    (32, |board| locked::fish(board, 2)),
    (34, |board| locked::hidden_set(board, 2)),
    (36, |board| locked::naked_set(board, 3)),
    (38, |board| locked::fish(board, 3)),
    (40, |board| locked::hidden_set(board, 3)),
    (40, |board| strong_links::find(board, 2)),
    (42, |board| wings::find(board, 2)),
    (45, deadly::unique_loop),
    (50, |board| locked::naked_set(board, 4)),
    (52, |board| locked::fish(board, 4)),
    (54, |board| locked::hidden_set(board, 4)),
    (54, |board| strong_links::find(board, 3)),
    (55, |board| wings::find(board, 3)),
    (56, deadly::bivalue_grave),
    (62, |board| wings::find(board, 4)),
    (66, chains::single_digit),
    (70, chains::forcing),
    (75, chains::nishio),
    (80, chains::multiple),
    (85, chains::dynamic),
];

/// A puzzle part-way through being explained.
pub struct Explainer {
    board: Board,
    solution: Cells,
}

impl Explainer {
    /// `solution` must be the puzzle's only one: several techniques rely on that.
    pub fn new(puzzle: &Cells, solution: &Cells) -> Self {
        Self { board: Board::new(puzzle), solution: *solution }
    }

    /// The digits and candidates as they stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Takes the easiest step, or returns `None` when the grid is full.
    pub fn step(&mut self, stop: &mut Stop) -> Result<Option<Step>, Stopped> {
        if self.board.is_full() {
            return Ok(None);
        }
        let step = self
            .easiest_below(Score::MAX)
            .unwrap_or_else(|| chains::by_contradiction(&self.board, &self.solution));
        // Steps cost from a microsecond to a millisecond, roughly by score.
        stop.spend(1 << (step.score / 8))?;
        self.board.apply(&step);
        Ok(Some(step))
    }

    /// The first of the hardest steps needed to finish, or `None` if the grid is full.
    pub fn hardest_step(mut self, stop: &mut Stop) -> Result<Option<Step>, Stopped> {
        let mut hardest: Option<Step> = None;
        while let Some(step) = self.step(stop)? {
            hardest = Some(hardest.filter(|hardest| hardest.score >= step.score).unwrap_or(step));
        }
        Ok(hardest)
    }

    /// Whether the puzzle is in a band, found without the costly techniques that cannot matter.
    pub fn has_difficulty(mut self, wanted: Difficulty) -> bool {
        let ceiling = wanted.min(Difficulty::Hard).ceiling();
        let mut hardest = 0;
        while !self.board.is_full() {
            let Some(step) = self.easiest_below(ceiling) else {
                return wanted == Difficulty::Diabolical;
            };
            hardest = hardest.max(step.score);
            self.board.apply(&step);
        }
        Difficulty::of(hardest) == wanted
    }

    fn easiest_below(&self, mut ceiling: Score) -> Option<Step> {
        let mut easiest = None;
        for &(lowest, find) in FINDERS {
            if lowest >= ceiling {
                break;
            }
            if let Some(step) = find(&self.board).filter(|step| step.score < ceiling) {
                ceiling = step.score;
                easiest = Some(step);
            }
        }
        easiest
    }
}
