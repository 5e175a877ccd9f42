//! Jobs that work on one row at a time.

use dlx::stop::{Stop, Stopped};

use super::{Job, Share};

/// A function of one row. It becomes a [`Job`] by being one.
pub trait Task: Sync {
    /// What a row holds at first.
    type Input: Send;
    /// What it holds afterwards.
    type Output: Send;
    /// What a thread keeps from one row to the next.
    type Scratch: Default;

    /// See [`Job::CHUNK_ROWS`].
    const CHUNK_ROWS: usize;

    /// Works on one row.
    fn run(
        input: &Self::Input,
        scratch: &mut Self::Scratch,
        stop: &mut Stop,
    ) -> Result<Self::Output, Stopped>;
}

/// A row of a [`Task`]. Its output takes the place of its input.
pub enum Slot<T: Task> {
    /// Not yet worked on.
    Waiting(T::Input),
    /// Finished.
    Done(T::Output),
}

impl<T: Task> Slot<T> {
    /// The output of a finished row.
    pub fn output(&self) -> Option<&T::Output> {
        match self {
            Self::Waiting(_) => None,
            Self::Done(output) => Some(output),
        }
    }
}

impl<T: Task> Job for T {
    type Row = Slot<T>;

    const CHUNK_ROWS: usize = <T as Task>::CHUNK_ROWS;

    fn work(&self, share: &mut Share<Slot<T>>, stop: &mut Stop) -> Result<(), Stopped> {
        let mut scratch = T::Scratch::default();
        while let Some(ticket) = share.take() {
            stop.spend(16)?;
            if let Slot::Waiting(input) = &share[ticket] {
                share[ticket] = Slot::Done(T::run(input, &mut scratch, stop)?);
            }
        }
        Ok(())
    }
}
