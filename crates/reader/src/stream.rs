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
/// Of the lines that are remembered as not UTF-8.
const MOST_MISENCODED: usize = 1 << 16;

/// Yields each entry of a text in order. An error is of the whole text, and ends it.
pub struct Entries<'a> {
    lines: Lines<'a>,
    router: Router,
    solutions: Solutions,
    /// Whether givens are let go when their source pauses, though rules for them may yet come.
    pub is_eager: bool,
    /// What it is an error to end with, until there has been a puzzle.
    pub nothing: Option<ReadFault>,
    /// The numbers of the latest lines that were not UTF-8.
    misencoded: VecDeque<u64>,
    is_finished: bool,
}

impl<'a> Entries<'a> {
    pub fn new(source: impl Read + Send + 'a, router: Router, checkpoint: Checkpoint) -> Self {
        let lines = Lines::new(Box::new(source), checkpoint);
        let (solutions, is_eager, nothing, misencoded, is_finished) = Default::default();
        Self { lines, router, solutions, is_eager, nothing, misencoded, is_finished }
    }

    /// An error about some lines, with whether their encoding may be its cause.
    pub fn about(&self, (first, last): (u64, u64), mut error: ReadError) -> ReadError {
        let next = self.misencoded.get(self.misencoded.partition_point(|&line| line < first));
        error.is_misencoded = next.is_some_and(|&line| line <= last);
        error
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
                    self.misencoded.drain(..self.misencoded.len().saturating_sub(MOST_MISENCODED));
                    self.misencoded.push_back(line.place.line);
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
        self.solutions.enclosing.grouping.finished.pop_front();
        self.nothing = None;
        grid.ok()
    }

    /// The entries that are ready. There are some unless the text has ended.
    #[inline]
    fn finished(&mut self) -> &mut VecDeque<Entry> {
        while self.solutions.enclosing.grouping.finished.is_empty() && !self.is_finished {
            self.advance();
        }
        &mut self.solutions.enclosing.grouping.finished
    }

    fn advance(&mut self) {
        self.read_lines().unwrap_or_else(|error| self.router.fail(error));
        let Self { router, solutions, .. } = self;
        router.lines.parts.drain(..).for_each(|part| solutions.push(part, router.shape));
        if self.is_finished {
            solutions.finish();
        } else if self.is_eager && self.lines.may_wait() && router.is_at_rest() {
            solutions.enclosing.release();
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
        Some(Err(if is_about_text { self.about((0, u64::MAX), fatal) } else { fatal }))
    }
}
