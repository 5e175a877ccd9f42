//! Entries as plain puzzles. This is the one place that refuses a puzzle for having more rules.

use std::io::Read;

use sudoku::grid::{Grid, Shape};

use crate::bytes::Checkpoint;
use crate::entry::Entry;
use crate::error::{ReadError, ReadFault};
use crate::forms::Value;
use crate::records::Column;
use crate::routes::Router;
use crate::stream::Entries;
use crate::words::names::AddedRules;

/// What a hint can be given for.
pub enum PuzzleOrMarks {
    /// A plain puzzle.
    Puzzle(Grid),
    /// The candidates of each cell, as they are written.
    Marks(Vec<Value>),
}

/// Yields each puzzle of a text in order, or the reason that it is damaged or has more rules. It
/// ends after a [fatal](ReadError::is_fatal) error.
pub struct Reader<'a> {
    entries: Entries<'a>,
    shape: Shape,
    added: AddedRules,
}

impl<'a> Reader<'a> {
    /// Reads nothing until asked for a puzzle. None is refused for stating the `added` rules.
    ///
    /// Calls `checkpoint` before each piece of text is read, and ends with its error if it fails.
    /// The source alone would not do: a little gzip can unpack to a great deal of text.
    pub fn new(
        source: impl Read + Send + 'a,
        shape: Shape,
        column: Option<Column>,
        added: AddedRules,
        checkpoint: Checkpoint,
    ) -> Self {
        let mut router = Router::new(shape, column);
        router.records.is_column_alone = true;
        let mut entries = Entries::new(source, router, checkpoint);
        (entries.is_eager, entries.nothing) = (true, Some(ReadFault::NoPuzzle(shape)));
        Self { entries, shape, added }
    }

    /// The puzzle of a text that must hold exactly one.
    pub fn only(mut self) -> Result<Grid, ReadError> {
        let first =
            self.next_entry().unwrap_or(Err(ReadError::new(None, ReadFault::MissingPuzzle)))?;
        // Here a board with many clashes is likelier than a layout with no givens.
        let labels = first.rules().layout.as_ref().filter(|_| first.givens.is_none());
        let digits = labels.and_then(|it| it.to_grid(self.shape));
        let grid = digits.map_or_else(|| self.plain(first), Ok)?;
        let more = self.next().transpose()?;
        more.map_or(Ok(grid), |_| Err(ReadError::new(None, ReadFault::SeveralPuzzles)))
    }

    /// As `next`, but pencil marks are a position too, and no rule.
    pub fn next_position(&mut self) -> Option<Result<PuzzleOrMarks, ReadError>> {
        Some(self.next_entry()?.and_then(|entry| match entry.pencil_marks() {
            Some(cells) => Ok(PuzzleOrMarks::Marks(cells.to_vec())),
            None => self.plain(entry).map(PuzzleOrMarks::Puzzle),
        }))
    }

    fn next_entry(&mut self) -> Option<Result<Entry, ReadError>> {
        // A remark may only look like a rule.
        let counts = |it: &Entry| it.is_puzzle() || it.rules().are_stated() || it.is_short_link();
        self.entries
            .find(|it| it.as_ref().map_or(true, counts))
            .inspect(|_| self.entries.nothing = None)
    }

    fn plain(&self, entry: Entry) -> Result<Grid, ReadError> {
        let (start, rules) = (entry.start, entry.rules());
        // A title is no sign beside damaged givens.
        let sign = rules.first_sign(|name| entry.damage().is_none() && !self.added.has(name));
        let mut error = match (sign, &entry.givens) {
            (Some((place, rule)), _) => {
                let is_variant = entry.into_arguments(true).is_ok();
                ReadError::new(place, ReadFault::HasRule { rule, is_variant })
            }
            (_, Some(Ok(grid))) => {
                let fault = ReadFault::cell_count(grid.cells().len(), self.shape);
                return Grid::new(self.shape, grid.cells())
                    .ok_or_else(|| ReadError::new(start, fault));
            }
            (_, Some(Err(error))) => error.clone(),
            _ => rules.fault.clone().unwrap_or(ReadError::new(start, ReadFault::MissingPuzzle)),
        };
        error.place.get_or_insert(start);
        Err(self.entries.about(start.line, error))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Grid, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let quick = self.entries.next_if_plain(self.shape).map(Ok);
        quick.or_else(|| Some(self.next_entry()?.and_then(|entry| self.plain(entry))))
    }
}
