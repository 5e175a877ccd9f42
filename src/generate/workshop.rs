//! Carving many 9x9 puzzles side by side, with a doubt about each in a lane.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::attempt::Attempt;
use super::{Recipe, Tally};
use crate::grid::{Cells, Grid};
use crate::random::Random;
use crate::simd::Level;
use crate::solve::lanes::{self, Feed, Task};
use crate::stop::{Stop, Stopped};

/// Puzzles to make, shared by all the threads.
pub struct Order<'a> {
    pub recipe: Recipe,
    pub random: &'a Random,
    pub count: usize,
    /// The most that one thread has in hand, so that some are left for the others.
    pub share: usize,
    pub claimed: AtomicUsize,
    pub tally: &'a Tally,
}

/// A puzzle, with its place in the order.
type Numbered = (usize, Grid);

impl Order<'_> {
    /// Makes puzzles until all are claimed.
    pub fn work(&self, level: Level, stop: &mut Stop) -> Result<Vec<Numbered>, Stopped> {
        let mut workshop =
            Workshop { order: self, pieces: Vec::new(), ready: Vec::new(), finished: Vec::new() };
        lanes::solve_all(&mut workshop, false, level, stop)?;
        Ok(workshop.finished)
    }

    fn claim(&self, stop: &mut Stop) -> Result<Option<Piece>, Stopped> {
        let number = self.claimed.fetch_add(1, Ordering::Relaxed);
        if number >= self.count {
            return Ok(None);
        }
        let attempt = Attempt::new(self.recipe, self.random.fork(number as u64), stop)?;
        Ok(Some(Piece { number, attempt, doubt: (0, 0) }))
    }
}

/// A puzzle in hand.
struct Piece {
    number: usize,
    attempt: Attempt,
    doubt: (usize, u8),
}

/// One thread's puzzles. A ticket is a place in `pieces`.
struct Workshop<'a> {
    order: &'a Order<'a>,
    pieces: Vec<Piece>,
    /// The tickets that are not in a lane.
    ready: Vec<usize>,
    finished: Vec<Numbered>,
}

impl Workshop<'_> {
    /// Brings a piece to its next doubt, replacing it when it is finished. False if none is left.
    fn advance(&mut self, ticket: usize, stop: &mut Stop) -> Result<bool, Stopped> {
        let piece = &mut self.pieces[ticket];
        loop {
            if let Some(doubt) = piece.attempt.carving.next_doubt() {
                piece.doubt = doubt;
                return Ok(true);
            }
            if let Some(puzzle) = piece.attempt.accept_or_restart(self.order.tally, stop)? {
                self.finished.push((piece.number, puzzle));
                let Some(next) = self.order.claim(stop)? else { return Ok(false) };
                *piece = next;
            }
        }
    }
}

impl Feed for Workshop<'_> {
    fn next_puzzle(&mut self, stop: &mut Stop) -> Result<Option<Task<'_>>, Stopped> {
        let ticket = loop {
            if let Some(ticket) = self.ready.pop() {
                if self.advance(ticket, stop)? {
                    break ticket;
                }
            } else if self.pieces.len() < self.order.share
                && let Some(piece) = self.order.claim(stop)?
            {
                self.ready.push(self.pieces.len());
                self.pieces.push(piece);
            } else {
                return Ok(None);
            }
        };
        let Piece { attempt, doubt, .. } = &self.pieces[ticket];
        let cells = attempt.carving.draft().cells().first_chunk();
        Ok(cells.map(|cells| Task { ticket, cells, forbidden: Some(*doubt) }))
    }

    fn solved(&mut self, ticket: usize, _: &Cells) {
        self.pieces[ticket].attempt.carving.put_back();
        self.ready.push(ticket);
    }

    fn ambiguous(&mut self, _: usize) {}

    fn unsolvable(&mut self, ticket: usize) {
        self.ready.push(ticket);
    }

    fn lost(&mut self, ticket: usize, stop: &mut Stop) -> Result<(), Stopped> {
        self.ready.push(ticket);
        let piece = &mut self.pieces[ticket];
        piece.attempt.carving.settle(piece.doubt, stop)
    }
}
