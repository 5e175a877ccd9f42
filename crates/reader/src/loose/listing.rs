//! Lists with a puzzle on each line, among hashes, ratings, names or its solution.

use sudoku::grid::Grid;

use crate::error::{ReadError, ReadFault};
use crate::labels;
use crate::lookalike::{Lookalike, PuzzleRank, rank};
use crate::span::Span;

/// What the lines so far have been like.
#[derive(Default)]
pub struct Listing {
    puzzles: u64,
    /// Those with prose right above them.
    titled: u64,
    /// Whether lines have held both a puzzle and its solution.
    has_solutions: bool,
}

impl Listing {
    #[inline]
    pub fn count(&mut self, is_titled: bool) {
        self.puzzles += 1;
        self.titled += u64::from(is_titled);
    }

    /// Whether prose right after a puzzle is a damaged entry, rather than the next one's title.
    pub fn is_out_of_place(&self, line: Span) -> bool {
        self.titled * 2 <= self.puzzles + 1
            && self.titled < self.puzzles
            && !labels::is_heading(line)
            && line.trim().len() > 3
    }

    /// The puzzle among a line's grids; as often as it stands there. The outer error is fatal.
    pub fn choose(
        &mut self,
        line: Span,
        mut found: Vec<Lookalike>,
    ) -> Result<Vec<Result<Grid, ReadError>>, ReadError> {
        let damaged = |fault| Ok(vec![Err(ReadError::new(line.place, fault))]);
        let best = found.iter().map(|it| rank(&it.grid)).max();
        if let [only] = &found[..] {
            let starts_empty = line.starts_with(",") || line.starts_with(";");
            let has_more = self.has_solutions && line.trim().len() > only.span.len();
            if best == Some(PuzzleRank::Full) && (starts_empty || has_more) {
                return damaged(ReadFault::MissingPuzzle);
            }
            return Ok(found.into_iter().map(|only| only.grid).collect());
        }
        let count = found.len();
        found.retain(|it| Some(rank(&it.grid)) == best);
        self.has_solutions |= best == Some(PuzzleRank::Puzzle) && found.len() < count;
        if best == Some(PuzzleRank::Damaged) {
            found.truncate(1);
        }
        if found.iter().all(|it| it.grid.as_ref().ok() == found[0].grid.as_ref().ok()) {
            Ok(found.into_iter().map(Lookalike::unless_rounded).collect())
        } else if self.puzzles > 0 {
            damaged(ReadFault::SeveralOnLine)
        } else {
            let columns = found.iter().map(|it| it.index.to_string()).collect();
            Err(ReadError::new(line.place, ReadFault::AmbiguousColumns(columns)))
        }
    }
}
