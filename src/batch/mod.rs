//! Many 9x9 puzzles, solved on several threads while they are still being read.

mod queue;
mod row;

use self::queue::Chunk;
pub use self::queue::{CHUNK_ROWS, Intake, Queue};
pub use self::row::{Row, Status};
use crate::grid::Cells;
use crate::parallel;
use crate::simd::Level;
use crate::solve::lanes::{self, Feed};
use crate::stop::{Stop, Stopped};

/// How to solve a batch.
#[derive(Clone, Copy)]
pub struct Options {
    /// Whether to look for a second solution of each puzzle.
    pub unique: bool,
    /// The number of threads, the caller's included.
    pub threads: usize,
    /// The vector instructions to use.
    pub level: Level,
}

/// Solved rows, in the order they were read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    chunks: Vec<Chunk>,
}

impl Batch {
    /// Solves the rows that `read` pushes. It is called, on this thread, until it returns false.
    /// `queue` must be new; the caller holds it so as to watch the progress.
    pub fn solve(
        queue: &Queue,
        Options { unique, threads, level }: Options,
        stop: &mut Stop,
        mut read: impl FnMut(&mut Intake) -> Result<bool, Stopped>,
    ) -> Result<Self, Stopped> {
        let lead = |stop: &mut Stop| {
            let (mut intake, mut worker) = (Intake::new(queue), Worker::new(queue));
            loop {
                let more = read(&mut intake)?;
                intake.deliver(!more);
                lanes::solve_all(&mut worker, unique, level, stop)?;
                if !more {
                    return Ok(worker.chunks);
                }
                stop.poll()?;
            }
        };
        let help = |stop: &mut Stop| {
            let mut worker = Worker::new(queue);
            while queue.wait(stop)? {
                lanes::solve_all(&mut worker, unique, level, stop)?;
            }
            Ok(worker.chunks)
        };
        Ok(Self { chunks: parallel::in_order(parallel::with_helpers(threads, stop, lead, help)?) })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |last| (self.chunks.len() - 1) * CHUNK_ROWS + last.len())
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// One row.
    pub fn get(&self, index: usize) -> Option<&Row> {
        self.chunks.get(index / CHUNK_ROWS)?.get(index % CHUNK_ROWS)
    }

    /// Every row, in order.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.chunks.iter().flatten()
    }

    /// Reads rows written by [`Row::to_bytes`], or returns `None` if one is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let read_chunk = |chunk: &[u8]| chunk.chunks(Row::BYTES).map(Row::from_bytes).collect();
        Some(Self {
            chunks: bytes.chunks(CHUNK_ROWS * Row::BYTES).map(read_chunk).collect::<Option<_>>()?,
        })
    }
}

/// One thread's share of a batch. A ticket counts rows from the start of its first chunk.
struct Worker<'a> {
    queue: &'a Queue,
    chunks: Vec<(usize, Chunk)>,
    tickets: std::ops::Range<usize>,
}

impl<'a> Worker<'a> {
    fn new(queue: &'a Queue) -> Self {
        Self { queue, chunks: Vec::new(), tickets: 0..0 }
    }

    fn row(&mut self, ticket: usize) -> &mut Row {
        &mut self.chunks[ticket / CHUNK_ROWS].1[ticket % CHUNK_ROWS]
    }
}

impl Feed for Worker<'_> {
    fn next_puzzle(&mut self) -> Option<(usize, &Cells)> {
        loop {
            match self.tickets.next() {
                Some(ticket) if self.row(ticket).status() == Status::Malformed => {}
                Some(ticket) => return Some((ticket, self.row(ticket).unsolved_cells())),
                None => {
                    let (number, chunk) = self.queue.take()?;
                    let first = self.chunks.len() * CHUNK_ROWS;
                    self.tickets = first..first + chunk.len();
                    self.chunks.push((number, chunk));
                }
            }
        }
    }

    fn givens(&mut self, ticket: usize) -> Cells {
        self.row(ticket).givens()
    }

    fn solved(&mut self, ticket: usize, solution: &Cells) {
        self.row(ticket).set_solution(solution);
    }

    fn ambiguous(&mut self, ticket: usize) {
        self.row(ticket).set_ambiguous();
    }

    fn unsolvable(&mut self, ticket: usize) {
        self.row(ticket).set_unsolvable();
    }
}
