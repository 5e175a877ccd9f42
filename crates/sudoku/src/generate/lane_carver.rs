//! Carving many 9x9 puzzles side by side, with a doubt about each in a lane.

use std::sync::atomic::{AtomicUsize, Ordering};

use dlx::random::Random;
use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};

use super::attempt::Attempt;
use super::{Progress, Recipe};
use crate::grid::{Cells, Grid};
use crate::solve::lanes::{self, Feed, LanePuzzle};

/// Puzzles to make, shared by all the threads.
pub struct SharedBatch<'a> {
    pub recipe: Recipe,
    pub random: &'a Random,
    pub count: usize,
    /// The most that one thread has in hand, so that some are left for the others.
    pub share: usize,
    pub claimed: AtomicUsize,
    pub progress: &'a Progress,
}

/// A puzzle, with its place in the batch.
type Numbered = (usize, Grid);

impl SharedBatch<'_> {
    /// Makes puzzles until all are claimed.
    pub fn work(&self, level: Level, stop: &mut Stop) -> Result<Vec<Numbered>, Stopped> {
        let mut carver = LaneCarver {
            batch: self,
            in_hand: Vec::new(),
            ready: Vec::new(),
            finished: Vec::new(),
        };
        lanes::solve_all(&mut carver, false, level, stop)?;
        Ok(carver.finished)
    }

    fn claim(&self, stop: &mut Stop) -> Result<Option<Unfinished>, Stopped> {
        let number = self.claimed.fetch_add(1, Ordering::Relaxed);
        if number >= self.count {
            return Ok(None);
        }
        let attempt = Attempt::new(self.recipe, self.random.fork(number as u64), stop)?;
        Ok(Some(Unfinished { number, attempt, doubt: (0, 0) }))
    }
}

/// A puzzle in hand.
struct Unfinished {
    number: usize,
    attempt: Attempt,
    doubt: (usize, u8),
}

/// One thread's puzzles. A ticket is a place in `in_hand`.
struct LaneCarver<'a> {
    batch: &'a SharedBatch<'a>,
    in_hand: Vec<Unfinished>,
    /// The tickets that are not in a lane.
    ready: Vec<usize>,
    finished: Vec<Numbered>,
}

impl LaneCarver<'_> {
    /// Brings a puzzle to its next doubt, replacing it when it is finished. False if none is left.
    fn advance(&mut self, ticket: usize, stop: &mut Stop) -> Result<bool, Stopped> {
        let unfinished = &mut self.in_hand[ticket];
        loop {
            if let Some(doubt) = unfinished.attempt.carving.next_doubt() {
                unfinished.doubt = doubt;
                return Ok(true);
            }
            if let Some(puzzle) = unfinished.attempt.accept_or_restart(self.batch.progress, stop)? {
                self.finished.push((unfinished.number, puzzle));
                let Some(next) = self.batch.claim(stop)? else { return Ok(false) };
                *unfinished = next;
            }
        }
    }
}

impl Feed for LaneCarver<'_> {
    fn next_puzzle(&mut self, stop: &mut Stop) -> Result<Option<LanePuzzle<'_>>, Stopped> {
        let ticket = loop {
            if let Some(ticket) = self.ready.pop() {
                if self.advance(ticket, stop)? {
                    break ticket;
                }
            } else if self.in_hand.len() < self.batch.share
                && let Some(unfinished) = self.batch.claim(stop)?
            {
                self.ready.push(self.in_hand.len());
                self.in_hand.push(unfinished);
            } else {
                return Ok(None);
            }
        };
        let Unfinished { attempt, doubt, .. } = &self.in_hand[ticket];
        let cells = attempt.carving.draft().cells().first_chunk();
        Ok(cells.map(|cells| LanePuzzle { ticket, cells, forbidden: Some(*doubt) }))
    }

    fn solved(&mut self, ticket: usize, _: &Cells) {
        self.in_hand[ticket].attempt.carving.put_back();
        self.ready.push(ticket);
    }

    fn ambiguous(&mut self, _: usize) {}

    fn unsolvable(&mut self, ticket: usize) {
        self.ready.push(ticket);
    }

    fn lost(&mut self, ticket: usize, stop: &mut Stop) -> Result<(), Stopped> {
        self.ready.push(ticket);
        let unfinished = &mut self.in_hand[ticket];
        unfinished.attempt.carving.settle(unfinished.doubt, stop)
    }
}
