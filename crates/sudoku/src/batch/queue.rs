//! The hand-over of rows from the thread that reads them to the threads that work on them.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use dlx::parallel::PATIENCE;
use dlx::stop::{Stop, Stopped};

/// The chunks handed over at once, since waking a thread costs as much as a chunk of quick rows.
const CHUNKS_PER_DELIVERY: usize = 4;

struct Waiting<R> {
    chunks: VecDeque<Vec<R>>,
    chunks_taken: usize,
    /// Those in the chunks taken, but for the last.
    rows_done: usize,
    rows_taken: usize,
    closed: bool,
}

/// Rows waiting for a thread.
pub struct Queue<R> {
    waiting: Mutex<Waiting<R>>,
    delivered: Condvar,
}

impl<R> Default for Queue<R> {
    fn default() -> Self {
        let chunks = VecDeque::new();
        let waiting =
            Waiting { chunks, chunks_taken: 0, rows_done: 0, rows_taken: 0, closed: false };
        Self { waiting: Mutex::new(waiting), delivered: Condvar::new() }
    }
}

impl<R> Queue<R> {
    /// About how many rows are done.
    pub fn progress(&self) -> usize {
        self.lock().rows_done
    }

    /// The next chunk and its number, if one is ready.
    fn take(&self) -> Option<(usize, Vec<R>)> {
        let mut waiting = self.lock();
        let chunk = waiting.chunks.pop_front()?;
        waiting.chunks_taken += 1;
        waiting.rows_done = waiting.rows_taken;
        waiting.rows_taken += chunk.len();
        Some((waiting.chunks_taken - 1, chunk))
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

    fn lock(&self) -> MutexGuard<'_, Waiting<R>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The reading end of a [`Queue`].
pub struct Intake<'a, R> {
    queue: &'a Queue<R>,
    chunk_rows: usize,
    full: Vec<Vec<R>>,
    filling: Vec<R>,
}

impl<'a, R> Intake<'a, R> {
    pub(super) fn new(queue: &'a Queue<R>, chunk_rows: usize) -> Self {
        Self { queue, chunk_rows, full: Vec::new(), filling: Vec::with_capacity(chunk_rows) }
    }

    /// Adds the batch's next row.
    #[inline(always)]
    pub fn push(&mut self, row: R) {
        self.filling.push(row);
        if self.filling.len() == self.chunk_rows {
            let next = Vec::with_capacity(self.chunk_rows);
            self.full.push(std::mem::replace(&mut self.filling, next));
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

/// The rows that one thread has taken from a [`Queue`]. Index it by ticket.
pub struct Share<'a, R> {
    queue: &'a Queue<R>,
    chunks: Vec<(usize, Vec<R>)>,
    /// A ticket is a chunk's place in `chunks`, and then a row's place in that chunk.
    tickets: Range<usize>,
}

const ROW_BITS: u32 = 10;

impl<'a, R> Share<'a, R> {
    pub(super) fn new(queue: &'a Queue<R>) -> Self {
        Self { queue, chunks: Vec::new(), tickets: 0..0 }
    }

    /// Takes another row, if one is ready, and returns its ticket.
    #[inline]
    pub fn take(&mut self) -> Option<usize> {
        if self.tickets.is_empty() {
            let (number, chunk) = self.queue.take()?;
            debug_assert!(chunk.len() <= 1 << ROW_BITS);
            let first = self.chunks.len() << ROW_BITS;
            self.tickets = first..first + chunk.len();
            self.chunks.push((number, chunk));
        }
        self.tickets.next()
    }

    pub(super) fn into_chunks(self) -> Vec<(usize, Vec<R>)> {
        self.chunks
    }
}

impl<R> Index<usize> for Share<'_, R> {
    type Output = R;

    #[inline]
    fn index(&self, ticket: usize) -> &R {
        &self.chunks[ticket >> ROW_BITS].1[ticket % (1 << ROW_BITS)]
    }
}

impl<R> IndexMut<usize> for Share<'_, R> {
    #[inline]
    fn index_mut(&mut self, ticket: usize) -> &mut R {
        &mut self.chunks[ticket >> ROW_BITS].1[ticket % (1 << ROW_BITS)]
    }
}
