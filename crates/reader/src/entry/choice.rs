//! Which of the grids on one line, or in one record, are its puzzles.

use sudoku::grid::Shape;

use super::Entry;
use crate::error::ReadFault;

/// Among more grids than this, solutions are known only by their names.
const MOST_COMPARED: usize = 64;

/// How likely a grid is to be the puzzle. A damaged one outranks a full one, so that a solution is
/// never taken in its puzzle's place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Full,
    /// It may never have been a puzzle, but a hash, an id or a source.
    FarOff,
    Damaged,
    Puzzle,
}

/// An entry, and the token or member that holds it.
pub struct Held {
    pub entry: Entry,
    pub at: usize,
    pub rank: Rank,
    /// Whether its key, the caller or earlier records say that it is the puzzle.
    pub is_expected: bool,
}

impl Held {
    pub fn new(entry: Entry, at: usize, is_expected: bool, shape: Shape) -> Self {
        let is_far_off = |fault: &ReadFault| match *fault {
            ReadFault::CellCount { found, .. } => found.abs_diff(shape.cell_count()) > shape.size(),
            _ => matches!(fault, ReadFault::RowLength { .. } | ReadFault::NotAPuzzle(_)),
        };
        let rank = match &entry.givens {
            Some(Ok(grid)) if grid.is_full() => Rank::Full,
            Some(Ok(grid)) if grid.shape() == shape => Rank::Puzzle,
            _ if entry.is_whole => Rank::Damaged,
            Some(Ok(grid)) if grid.shape().size() < 6 => Rank::FarOff,
            Some(Err(error)) if is_far_off(&error.fault) => Rank::FarOff,
            _ => Rank::Damaged,
        };
        Self { entry, at, rank, is_expected }
    }

    /// Whether it is another's grid with more filled in.
    fn extends(&self, other: &Self) -> bool {
        let grids = self.entry.grid().zip(other.entry.grid()).filter(|_| self.at != other.at);
        grids.is_some_and(|(later, earlier)| later != earlier && earlier.is_kept_by(later.cells()))
    }
}

/// Leaves out what only stands beside a puzzle. A row has one, but a record may have several.
pub fn choose(all: &mut Vec<Held>, is_row: bool) {
    if all.len() < 2 {
        return;
    }
    let standing = |it: &Held| (it.is_expected && it.rank != Rank::FarOff, it.rank);
    let (has_expected, best) = all.iter().map(standing).max().unwrap_or((false, Rank::Full));
    let is_puzzle = |held: &Held| match held.rank {
        _ if is_row => standing(held) == (has_expected, best),
        Rank::FarOff => best == Rank::FarOff,
        _ if held.is_expected => true,
        _ if all.len() <= MOST_COMPARED && all.iter().any(|it| held.extends(it)) => false,
        Rank::Full => held.entry.is_whole || !has_expected && best != Rank::Damaged,
        _ => true,
    };
    let mut verdicts = all.iter().map(is_puzzle).collect::<Vec<_>>().into_iter();
    all.retain(|_| verdicts.next() == Some(true));
    if is_row && best < Rank::Puzzle && all.iter().any(|it| it.entry.damage().is_some()) {
        all.truncate(1);
    }
}
