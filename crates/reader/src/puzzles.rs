//! Entries as plain puzzles. This is the one place that refuses a puzzle for having more rules.

use std::io::Read;

use sudoku::grid::{Grid, Shape};

use crate::bytes::Checkpoint;
use crate::entry::Entry;
use crate::error::{Place, ReadError, ReadFault, StatedRule};
use crate::forms::value::Value;
use crate::records::Column;
use crate::routes::Options;
use crate::stream::Entries;
use crate::words::names::AddedRules;

/// What a hint can be given for.
pub enum Position {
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
    has_found_any: bool,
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
        let options = Options { shape, column, is_column_alone: true };
        Self {
            entries: Entries::new(source, options, true, checkpoint),
            shape,
            added,
            has_found_any: false,
        }
    }

    /// The puzzle of a text that must hold exactly one.
    pub fn only(mut self) -> Result<Grid, ReadError> {
        let first = self
            .next_entry()
            .unwrap_or_else(|| Err(ReadError::new(None, ReadFault::NoPuzzle(self.shape))))?;
        // Here a board with many clashes is likelier than a layout with no givens.
        let rules = first.rules();
        let digits = rules.layout.as_ref().or(rules.cage_map.as_ref()).and_then(|it| it.to_grid());
        let digits = digits.filter(|it| first.givens.is_none() && it.shape() == self.shape);
        let grid = digits.map_or_else(|| self.plain(first), Ok)?;
        match self.next().transpose()? {
            None => Ok(grid),
            Some(_) => Err(ReadError::new(None, ReadFault::SeveralPuzzles)),
        }
    }

    /// As `next`, but pencil marks are a position too, and no rule.
    pub fn next_position(&mut self) -> Option<Result<Position, ReadError>> {
        Some(self.next_entry()?.and_then(|entry| match entry.pencil_marks() {
            Some(cells) => Ok(Position::Marks(cells.to_vec())),
            None => self.plain(entry).map(Position::Puzzle),
        }))
    }

    #[inline]
    fn next_entry(&mut self) -> Option<Result<Entry, ReadError>> {
        // A remark may only look like a rule.
        let is_remark =
            |it: &Entry| !it.is_puzzle() && !it.rules().are_stated() && !it.is_short_link();
        let next = self.entries.find(|it| !it.as_ref().is_ok_and(is_remark));
        let has_found_any = std::mem::replace(&mut self.has_found_any, true);
        next.or_else(|| {
            (!has_found_any).then(|| Err(self.entries.about_all(ReadFault::NoPuzzle(self.shape))))
        })
    }

    #[inline]
    fn plain(&self, mut entry: Entry) -> Result<Grid, ReadError> {
        let is_plain =
            entry.is_only_givens() && entry.grid().is_some_and(|it| it.shape() == self.shape);
        if let Some(Ok(grid)) = entry.givens.take_if(|_| is_plain) {
            return Ok(grid);
        }
        let (start, lines) = (entry.start, (entry.start.line, entry.last_line));
        self.checked(entry).map_err(|mut error| {
            error.place.get_or_insert(start);
            self.entries.about(lines, error)
        })
    }

    fn checked(&self, mut entry: Entry) -> Result<Grid, ReadError> {
        if let Some((place, rule)) = self.first_rule(&entry) {
            let is_variant = entry.into_arguments(true).is_ok();
            return Err(ReadError::new(place, ReadFault::HasRule { rule, is_variant }));
        }
        let start = entry.start;
        let missing = || ReadError::new(start, ReadFault::MissingPuzzle);
        let grid = entry
            .givens
            .take()
            .unwrap_or_else(|| Err(entry.rules().fault.clone().unwrap_or_else(missing)))?;
        if grid.shape().size() != self.shape.size() {
            let (found, shape) = (grid.cells().len(), self.shape);
            return Err(ReadError::new(
                entry.start,
                ReadFault::CellCount { found, shape, may_have_lost_zeros: false },
            ));
        }
        Ok(Grid::from_checked(self.shape, grid.cells()))
    }

    /// The first sign of a rule that the caller does not add. A title is none beside damaged givens.
    fn first_rule(&self, entry: &Entry) -> Option<(Place, StatedRule)> {
        let rules = entry.rules();
        let counts = !matches!(entry.givens, Some(Err(_)));
        let named = rules.all_names().find(|name| counts && !self.added.has(name));
        let named = named.map(|name| (name.place, name.source.clone()));
        [named, rules.stated.clone()].into_iter().flatten().min_by_key(|(place, _)| place.line)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Grid, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.and_then(|entry| self.plain(entry)))
    }
}
