//! The stream of puzzles in a stream of bytes.

use std::io::Read;

use sudoku::grid::{Grid, Shape};

use super::bytes::{Checkpoint, Lines};
use super::containers::{Column, Dispatcher};
use super::error::{ReadError, ReadFault};
use super::lone_rules::LoneRuleFilter;
use super::solutions::SolutionFilter;
use super::variant_forms::names::AddedRules;

const LINES_AT_ONCE: usize = 16;

/// Yields each puzzle of a text in order, or the reason it is damaged. It ends after a
/// [fatal](ReadError::is_fatal) error.
pub struct Reader<'a> {
    shape: Shape,
    lines: Lines<'a>,
    dispatcher: Dispatcher,
    puzzles: SolutionFilter<LoneRuleFilter>,
    has_found_any: bool,
    is_finished: bool,
    /// Held back until the puzzles before it have been taken.
    fatal: Option<ReadError>,
}

impl<'a> Reader<'a> {
    /// Reads nothing until asked for a puzzle.
    pub fn new(source: impl Read + Send + 'a, shape: Shape, column: Option<Column>) -> Self {
        Self::adding(source, shape, column, AddedRules::default())
    }

    /// As [`Self::new`], for a caller who adds some rules. No puzzle is refused for stating those.
    pub fn adding(
        source: impl Read + Send + 'a,
        shape: Shape,
        column: Option<Column>,
        added: AddedRules,
    ) -> Self {
        Self {
            shape,
            lines: Lines::new(Box::new(source)),
            dispatcher: Dispatcher::new(shape, column, added),
            puzzles: SolutionFilter::new(shape),
            has_found_any: false,
            is_finished: false,
            fatal: None,
        }
    }

    /// Calls `checkpoint` before each piece of text is read, and ends with its error if it fails.
    /// The source alone would not do: a little gzip can unpack to a great deal of text.
    pub fn with_checkpoint(mut self, checkpoint: Checkpoint) -> Self {
        self.lines.checkpoint = checkpoint;
        self
    }

    /// The puzzle of a text that must hold exactly one.
    pub fn only(mut self) -> Result<Grid, ReadError> {
        let none = ReadError::new(None, ReadFault::NoPuzzle(self.shape));
        let first = self.next().unwrap_or(Err(none))?;
        match self.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(ReadError::new(None, ReadFault::SeveralPuzzles)),
        }
    }

    /// Reads a line, and some more if they are at hand, which is quicker than one for each puzzle.
    fn read_lines(&mut self) -> Result<(), ReadError> {
        for _ in 0..LINES_AT_ONCE {
            let Some(line) = self.lines.next_line()? else {
                self.is_finished = true;
                return self.dispatcher.finish();
            };
            self.dispatcher.read(line)?;
            if !self.lines.has_plenty() {
                break;
            }
        }
        Ok(())
    }

    fn advance(&mut self) {
        let outcome = self.read_lines();
        for found in self.dispatcher.take_found() {
            self.has_found_any = true;
            self.puzzles.push(found);
        }
        if self.is_finished || outcome.is_err() {
            self.is_finished = true;
            self.puzzles.finish();
            self.puzzles.passed.finish();
            let none = || ReadError::new(None, ReadFault::NoPuzzle(self.shape));
            self.fatal = outcome.err().or_else(|| (!self.has_found_any).then(none));
        } else if self.lines.may_wait() && self.dispatcher.is_at_rest() {
            self.puzzles.passed.release();
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Grid, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.puzzles.passed.pop() {
                None if self.is_finished => return self.fatal.take().map(Err),
                None => self.advance(),
                next => return next,
            }
        }
    }
}
