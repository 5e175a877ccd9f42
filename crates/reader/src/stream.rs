//! The stream of entries in a stream of bytes.

use std::collections::VecDeque;
use std::io::Read;

use sudoku::grid::{Grid, Shape};

use crate::bytes::{Checkpoint, Lines};
use crate::entry::{Entry, Solutions};
use crate::error::{ReadError, ReadFault};
use crate::routes::Router;
use crate::span::is_misencoded;

const LINES_AT_ONCE: usize = 16;

/// Yields each entry of a text in order. An error is of the whole text, and ends it.
pub struct Entries<'a> {
    lines: Lines<'a>,
    router: Router,
    solutions: Solutions,
    /// Whether givens are let go when their source pauses, though rules for them may yet come.
    pub is_eager: bool,
    /// What it is an error to end with, until there has been a puzzle.
    pub nothing: Option<ReadFault>,
    /// The number of the latest line that was not UTF-8.
    misencoded: Option<u64>,
    is_finished: bool,
}

impl<'a> Entries<'a> {
    pub fn new(source: impl Read + Send + 'a, router: Router, checkpoint: Checkpoint) -> Self {
        let lines = Lines::new(Box::new(source), checkpoint);
        let (solutions, is_eager, nothing, misencoded, is_finished) = Default::default();
        Self { lines, router, solutions, is_eager, nothing, misencoded, is_finished }
    }

    /// An error about the text from some line on, with whether its encoding may be the cause.
    pub fn about(&self, line: u64, error: ReadError) -> ReadError {
        ReadError { is_misencoded: self.misencoded >= Some(line), ..error }
    }

    /// Reads a line, and some more if they are at hand, which is quicker than one for each puzzle.
    fn read_lines(&mut self) -> Result<(), ReadError> {
        for _ in 0..LINES_AT_ONCE {
            let Some(line) = self.lines.next_line()? else {
                self.is_finished = true;
                self.router.finish();
                break;
            };
            if !self.router.read_quickly(line) {
                let text = line.text();
                if (!text.is_ascii() || text.contains('\0')) && text.contains(is_misencoded) {
                    self.misencoded = Some(line.place.line);
                }
                self.router.read(line.place, &text);
            }
            if !self.lines.has_plenty() {
                break;
            }
        }
        Ok(())
    }

    /// The next entry's grid, if that is all of it. This is quicker than moving the entry.
    #[inline]
    pub fn next_if_plain(&mut self, shape: Shape) -> Option<Grid> {
        let first = self.finished().front_mut().filter(|it| it.is_only_givens())?;
        let grid = first.givens.take_if(|it| it.as_ref().is_ok_and(|it| it.shape() == shape))?;
        self.solutions.grouping.finished.pop_front();
        self.nothing = None;
        grid.ok()
    }

    /// The entries that are ready. There are some unless the text has ended.
    #[inline]
    fn finished(&mut self) -> &mut VecDeque<Entry> {
        while self.solutions.grouping.finished.is_empty() && !self.is_finished {
            self.advance();
        }
        &mut self.solutions.grouping.finished
    }

    fn advance(&mut self) {
        self.read_lines().unwrap_or_else(|error| self.router.fail(error));
        let is_paused = self.is_eager && self.lines.may_wait() && self.router.pause();
        let Self { router, solutions, .. } = self;
        router.lines.parts.drain(..).for_each(|part| solutions.push(part, router.shape));
        if self.is_finished {
            solutions.finish();
        } else if is_paused {
            solutions.grouping.release();
        }
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let fatal = match self.finished().pop_front().map(Entry::unless_fatal) {
            Some(Ok(entry)) => return Some(Ok(entry)),
            Some(Err(fatal)) => fatal,
            None => ReadError::new(None, self.nothing.take()?),
        };
        (self.is_finished, self.nothing, self.solutions) = (true, None, Solutions::default());
        let is_about_text = !matches!(*fatal.fault, ReadFault::PastLimit(_) | ReadFault::Gzip(_));
        Some(Err(if is_about_text { self.about(0, fatal) } else { fatal }))
    }
}
