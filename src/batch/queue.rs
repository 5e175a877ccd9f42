//! The hand-over of rows from the thread that reads them to the threads that solve them.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::row::Row;
use crate::parallel::PATIENCE;
use crate::stop::{Stop, Stopped};

/// The rows that a thread takes at once. With fewer, threads contend for the queue; with more, a
/// small batch of hard puzzles is not shared out.
pub const CHUNK_ROWS: usize = 256;
/// The chunks handed over at once, since waking a thread costs as much as solving a chunk.
const CHUNKS_PER_DELIVERY: usize = 4;

/// Full, but for a batch's last.
pub type Chunk = Vec<Row>;

#[derive(Default)]
struct Waiting {
    chunks: VecDeque<Chunk>,
    taken: usize,
    closed: bool,
}

/// Rows waiting to be solved.
#[derive(Default)]
pub struct Queue {
    waiting: Mutex<Waiting>,
    delivered: Condvar,
}

impl Queue {
    /// About how many rows have been solved.
    pub fn progress(&self) -> usize {
        self.lock().taken.saturating_sub(1) * CHUNK_ROWS
    }

    /// The next chunk and its number, if one is ready.
    pub(super) fn take(&self) -> Option<(usize, Chunk)> {
        let mut waiting = self.lock();
        let chunk = waiting.chunks.pop_front()?;
        waiting.taken += 1;
        Some((waiting.taken - 1, chunk))
    }

    /// Waits for a chunk. Returns false if none will come.
    pub(super) fn wait(&self, stop: &mut Stop) -> Result<bool, Stopped> {
        let mut waiting = self.lock();
        while waiting.chunks.is_empty() && !waiting.closed {
            stop.poll()?;
            waiting = self
                .delivered
                .wait_timeout(waiting, PATIENCE)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        Ok(!waiting.chunks.is_empty())
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The reading end of a [`Queue`].
pub struct Intake<'a> {
    queue: &'a Queue,
    full: Vec<Chunk>,
    filling: Chunk,
}

impl<'a> Intake<'a> {
    pub(super) fn new(queue: &'a Queue) -> Self {
        Self { queue, full: Vec::new(), filling: Vec::with_capacity(CHUNK_ROWS) }
    }

    /// Adds the batch's next row.
    #[inline]
    pub fn push(&mut self, row: Row) {
        self.filling.push(row);
        if self.filling.len() == CHUNK_ROWS {
            self.full.push(std::mem::replace(&mut self.filling, Vec::with_capacity(CHUNK_ROWS)));
            if self.full.len() == CHUNKS_PER_DELIVERY {
                self.deliver(false);
            }
        }
    }

    /// Hands over the full chunks; with `last`, every row.
    pub(super) fn deliver(&mut self, last: bool) {
        if last && !self.filling.is_empty() {
            self.full.push(std::mem::take(&mut self.filling));
        }
        let mut waiting = self.queue.lock();
        waiting.chunks.extend(self.full.drain(..));
        waiting.closed = last;
        drop(waiting);
        self.queue.delivered.notify_all();
    }
}
