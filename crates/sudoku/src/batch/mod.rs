//! Work on many rows, done on several threads while the rows are still being read.
//!
//! Intake, threads, order, progress and stopping are written here once. A [`Job`] says only what to
//! do to its rows.

pub mod each;
mod queue;
pub mod solving;
pub mod tasks;

use dlx::parallel;
use dlx::stop::{Stop, Stopped};

pub use self::queue::{Intake, Queue, Share};

/// Something to do to every row. A row's outcome must not depend on the other rows.
pub trait Job: Sync {
    /// A row's input, with room for its outcome.
    type Row: Send;

    /// The rows that a thread takes at once. With too few, threads contend for the queue; with too
    /// many, a small batch of slow rows is not shared out.
    const CHUNK_ROWS: usize;

    /// Takes rows from `share` and finishes them, until it has no more ready.
    fn work(&self, share: &mut Share<Self::Row>, stop: &mut Stop) -> Result<(), Stopped>;
}

/// Does a job on the rows that `read` pushes. That is called, on this thread, until it returns
/// false. `queue` must be new; the caller holds it so as to watch the progress.
pub fn run<J: Job>(
    job: &J,
    queue: &Queue<J::Row>,
    threads: usize,
    stop: &mut Stop,
    mut read: impl FnMut(&mut Intake<J::Row>) -> Result<bool, Stopped>,
) -> Result<Rows<J::Row>, Stopped> {
    let lead = |stop: &mut Stop| {
        let mut intake = Intake::new(queue, J::CHUNK_ROWS);
        let mut share = Share::new(queue);
        loop {
            let more = read(&mut intake)?;
            intake.deliver(!more);
            job.work(&mut share, stop)?;
            if !more {
                return Ok(share.into_chunks());
            }
            stop.poll()?;
        }
    };
    let help = |stop: &mut Stop| {
        let mut share = Share::new(queue);
        while queue.wait(stop)? {
            job.work(&mut share, stop)?;
        }
        Ok(share.into_chunks())
    };
    Ok(Rows { chunks: parallel::in_order(parallel::with_helpers(threads, stop, lead, help)?) })
}

/// Finished rows, in the order they were read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rows<R> {
    /// All of one length, but for the last. None is empty.
    chunks: Vec<Vec<R>>,
}

impl<R> Rows<R> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        let Some((last, full)) = self.chunks.split_last() else { return 0 };
        full.len() * self.chunks[0].len() + last.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// One row.
    pub fn get(&self, index: usize) -> Option<&R> {
        let length = self.chunks.first()?.len();
        self.chunks.get(index / length)?.get(index % length)
    }

    /// Every row, in order.
    pub fn iter(&self) -> impl Iterator<Item = &R> {
        self.chunks.iter().flatten()
    }
}

impl<R> FromIterator<R> for Rows<R> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let rows = Vec::from_iter(rows);
        Self { chunks: if rows.is_empty() { Vec::new() } else { vec![rows] } }
    }
}
