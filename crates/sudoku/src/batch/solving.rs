//! The job of solving classic puzzles, each of which takes 82 bytes with its outcome.

use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};

use super::{Job, Share};
use crate::grid::{Cells, Shape};
use crate::solve::lanes::{self, Feed, LanePuzzle};
use crate::solve::{Engine, Solver};
use crate::validate;

/// How to solve a batch.
#[derive(Clone, Copy)]
pub struct Solving {
    /// Whether to look for a second solution of each puzzle.
    pub unique: bool,
    /// The vector instructions to use.
    pub level: Level,
}

impl Job for Solving {
    type Row = Row;

    const CHUNK_ROWS: usize = 256;

    fn work(&self, share: &mut Share<Row>, stop: &mut Stop) -> Result<(), Stopped> {
        lanes::solve_all(&mut LaneFeed { job: *self, share }, self.unique, self.level, stop)
            .map(drop)
    }
}

/// How a puzzle came out. The numbers are public: Python's `Status` and pickles hold them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has a solution; the only one, if that was asked.
    Solved = 0,
    /// It has more than one solution.
    Multiple = 1,
    /// Its givens do not clash, but it has no solution.
    Unsolvable = 2,
    /// Its givens clash.
    Conflict = 3,
    /// It is not a 9x9 puzzle.
    Malformed = 4,
}

/// A puzzle, and later its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// The given in the low half of each byte and the solution in the high half, so that a batch is
    /// solved where it lies. A malformed row keeps the number of its reason here instead.
    cells: Cells,
    status: Status,
}

impl Row {
    /// The length of [`Self::to_bytes`].
    pub const BYTES: usize = 82;

    /// A puzzle waiting to be solved. No cell may be above 9.
    #[inline]
    pub fn new(givens: Cells) -> Self {
        debug_assert!(givens.iter().all(|&digit| digit <= 9));
        Self { cells: givens, status: Status::Solved }
    }

    /// Something that is not a puzzle, with the caller's number for the reason.
    pub fn malformed(reason: u32) -> Self {
        let mut cells = [0; 81];
        cells[..4].copy_from_slice(&reason.to_le_bytes());
        Self { cells, status: Status::Malformed }
    }

    /// How the puzzle came out.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The number given to [`Self::malformed`], if this row came from there.
    pub fn reason(&self) -> Option<u32> {
        let [a, b, c, d, ..] = self.cells;
        (self.status == Status::Malformed).then(|| u32::from_le_bytes([a, b, c, d]))
    }

    /// The puzzle, unless the row is malformed.
    pub fn givens(&self) -> Cells {
        self.cells.map(|cell| cell & 15)
    }

    /// The first solution found, if there is one.
    #[inline]
    pub fn solution(&self) -> Option<Cells> {
        matches!(self.status, Status::Solved | Status::Multiple)
            .then(|| self.cells.map(|cell| cell >> 4))
    }

    /// The stored form: the cells, then the status.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let mut bytes = [self.status as u8; Self::BYTES];
        bytes[..81].copy_from_slice(&self.cells);
        bytes
    }

    /// Reads [`Self::to_bytes`], or returns `None` if the cells do not suit the status.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        use Status::{Conflict, Malformed, Multiple, Solved, Unsolvable};
        let (&status, cells) = bytes.split_last()?;
        let status =
            *[Solved, Multiple, Unsolvable, Conflict, Malformed].get(usize::from(status))?;
        let cells: Cells = cells.try_into().ok()?;
        // Folds, since they become vector code where `all` would not.
        let is_sound = match status {
            Solved | Multiple => cells.iter().fold(true, |is_sound, cell| {
                let (given, digit) = (cell & 15, cell >> 4);
                is_sound & (1..=9).contains(&digit) & ((given == 0) | (given == digit))
            }),
            Unsolvable | Conflict => cells.iter().fold(0, |largest, &cell| cell.max(largest)) <= 9,
            Malformed => true,
        };
        is_sound.then_some(Self { cells, status })
    }
}

/// One thread's rows, on their way through the lanes.
struct LaneFeed<'a, 'queue> {
    job: Solving,
    share: &'a mut Share<'queue, Row>,
}

impl Feed for LaneFeed<'_, '_> {
    fn next_puzzle(&mut self, _: &mut Stop) -> Result<Option<LanePuzzle<'_>>, Stopped> {
        while let Some(ticket) = self.share.take() {
            if self.share[ticket].status != Status::Malformed {
                return Ok(Some(LanePuzzle {
                    ticket,
                    cells: &self.share[ticket].cells,
                    forbidden: None,
                }));
            }
        }
        Ok(None)
    }

    fn solved(&mut self, ticket: usize, solution: &Cells) {
        for (cell, digit) in self.share[ticket].cells.iter_mut().zip(solution) {
            *cell |= digit << 4;
        }
    }

    fn ambiguous(&mut self, ticket: usize) {
        self.share[ticket].status = Status::Multiple;
    }

    fn unsolvable(&mut self, ticket: usize) {
        let row = &mut self.share[ticket];
        let is_valid = validate::is_valid(Shape::CLASSIC, &row.cells);
        row.status = if is_valid { Status::Unsolvable } else { Status::Conflict };
    }

    fn lost(&mut self, ticket: usize, stop: &mut Stop) -> Result<(), Stopped> {
        let row = self.share[ticket];
        let mut solver = Solver::classic(&row.givens(), Engine::Auto, self.job.level);
        if !solver.advance(stop)? {
            self.unsolvable(ticket);
            return Ok(());
        }
        // A solution that the lane found stays, so that `unique` does not change which one is given.
        if row.cells == row.givens() {
            let mut solution = [0; 81];
            solver.write_solution(&mut solution);
            self.solved(ticket, &solution);
        }
        if self.job.unique && solver.advance(stop)? {
            self.ambiguous(ticket);
        }
        Ok(())
    }
}
