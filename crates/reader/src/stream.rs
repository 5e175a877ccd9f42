//! The stream of entries in a stream of bytes.

use std::collections::VecDeque;
use std::io::Read;

use crate::bytes::{Checkpoint, Lines};
use crate::entry::{Entry, Solutions};
use crate::error::{ReadError, ReadFault};
use crate::routes::{Options, Router};
use crate::span::is_misencoded;

const LINES_AT_ONCE: usize = 16;
/// Of the lines that are remembered as not UTF-8.
const MOST_MISENCODED: usize = 1 << 16;

/// Yields each entry of a text in order. An error is of the whole text, and ends it.
pub struct Entries<'a> {
    lines: Lines<'a>,
    router: Router,
    solutions: Solutions,
    /// Whether givens are let go when their source pauses, though rules for them may yet come.
    is_eager: bool,
    /// The numbers of the latest lines that were not UTF-8.
    misencoded: VecDeque<u64>,
    is_finished: bool,
    /// Held back until the entries before it have been taken.
    fatal: Option<ReadError>,
}

impl<'a> Entries<'a> {
    pub fn new(
        source: impl Read + Send + 'a,
        options: Options,
        is_eager: bool,
        checkpoint: Checkpoint,
    ) -> Self {
        let mut lines = Lines::new(Box::new(source));
        lines.checkpoint = checkpoint;
        let (solutions, router) = (Solutions::new(options.shape), Router::new(options));
        Self {
            lines,
            router,
            solutions,
            is_eager,
            misencoded: VecDeque::new(),
            is_finished: false,
            fatal: None,
        }
    }

    /// An error about some lines, with whether their encoding may be its cause.
    pub fn about(&self, lines: (u64, u64), mut error: ReadError) -> ReadError {
        let next = self.misencoded.get(self.misencoded.partition_point(|&line| line < lines.0));
        error.is_misencoded = next.is_some_and(|&line| line <= lines.1);
        error
    }

    /// An error about all that has been read.
    pub fn about_all(&self, fault: ReadFault) -> ReadError {
        self.about((0, u64::MAX), ReadError::new(None, fault))
    }

    /// Reads a line, and some more if they are at hand, which is quicker than one for each puzzle.
    fn read_lines(&mut self) -> Result<(), ReadError> {
        for _ in 0..LINES_AT_ONCE {
            let Some(line) = self.lines.next_line()? else {
                self.is_finished = true;
                return self.router.finish();
            };
            if !self.router.plain_line(line)? {
                let text = line.text();
                let may_be_misencoded = !text.is_ascii() || memchr::memchr(0, line.bytes).is_some();
                if may_be_misencoded && text.contains(is_misencoded) {
                    self.misencoded.drain(..self.misencoded.len().saturating_sub(MOST_MISENCODED));
                    self.misencoded.push_back(line.place.line);
                }
                self.router.read(line.place, &text)?;
            }
            if !self.lines.has_plenty() {
                break;
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<(), ReadError> {
        let outcome = self.read_lines();
        if outcome.is_err() {
            self.router.end_run()?;
        }
        self.router.lines.parts.drain(..).try_for_each(|part| self.solutions.push(part))?;
        if self.is_finished && outcome.is_ok() {
            self.solutions.finish()?;
        } else if self.is_eager && self.lines.may_wait() && self.router.is_at_rest() {
            self.solutions.grouping.release();
        }
        outcome
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(entry) = self.solutions.grouping.finished.pop_front() {
                return Some(Ok(entry));
            } else if self.is_finished {
                return self.fatal.take().map(Err);
            } else if let Err(error) = self.advance() {
                let is_about_names =
                    matches!(*error.fault, ReadFault::NoSuchColumn { .. } | ReadFault::NotATable);
                let error = if is_about_names { self.about((0, u64::MAX), error) } else { error };
                self.solutions.grouping.release();
                (self.is_finished, self.fatal) = (true, Some(error));
            }
        }
    }
}
