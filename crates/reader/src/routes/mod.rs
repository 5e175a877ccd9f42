//! Hands each line to the container that it is in, and what that gives to `records` or `lines`.
//!
//! Markup comes off first, then JSON, then a table's delimiters. What is left is a line of text.

mod documents;
mod markup;
mod tables;

use sudoku::grid::Shape;

use self::markup::MarkupRoute;
use self::tables::TableRoute;
use crate::bytes::Line;
use crate::containers::json::Documents;
use crate::containers::markup::starts_at;
use crate::entry::Entry;
use crate::error::{Place, ReadError, ReadFault};
use crate::forms::pasted;
use crate::lines::{Kind, LineReader};
use crate::records::{Column, Records, Run};
use crate::span::{Span, Text};

/// What the caller asked for.
pub struct Options {
    pub shape: Shape,
    pub column: Option<Column>,
    /// Whether the rules beside that column are to be passed over.
    pub is_column_alone: bool,
}

/// Turns lines into parts. An error that it returns is fatal.
pub struct Router {
    shape: Shape,
    column: Option<Column>,
    markup: Option<MarkupRoute>,
    documents: Documents,
    /// The documents so far, as in JSON Lines.
    run: Run,
    tables: TableRoute,
    records: Records,
    /// Reads what has no container, and keeps all the parts in order.
    pub lines: LineReader,
    /// Whether the last line was in no container.
    is_plain: bool,
    /// Memory for a line's characters, and for a record's entries.
    spare: Option<Text>,
    found: Vec<Entry>,
}

impl Router {
    pub fn new(Options { shape, column, is_column_alone }: Options) -> Self {
        Self {
            shape,
            column,
            markup: None,
            documents: Documents::new(shape.cell_count()),
            run: Run::default(),
            tables: TableRoute::default(),
            records: Records::new(shape, is_column_alone),
            lines: LineReader::new(shape),
            is_plain: false,
            spare: None,
            found: Vec::new(),
        }
    }

    /// The quick way, for the commonest line. Returns false for any other.
    #[inline]
    pub fn plain_line(&mut self, line: Line) -> Result<bool, ReadError> {
        if self.is_plain { self.lines.plain_line(line) } else { Ok(false) }
    }

    pub fn read(&mut self, place: Place, line: &str) -> Result<(), ReadError> {
        self.is_plain = false;
        if self.markup.is_none() && !self.is_in_container() && starts_at(line) {
            self.markup = Some(MarkupRoute::new(self.column.as_ref()));
        }
        match self.markup {
            Some(_) => self.markup_line(place, line),
            None => self.text_line(place, line),
        }
    }

    /// Whether no grid or rule is part-way read.
    pub fn is_at_rest(&self) -> bool {
        self.lines.is_at_rest() && !self.is_in_container()
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.end_markup()?;
        self.documents.finish();
        self.take_documents()?;
        self.end_table()?;
        self.end_run()?;
        self.lines.finish()?;
        if self.column.is_some() && !self.records.has_met_column {
            let no_table = || ReadError::new(None, ReadFault::NotATable);
            return Err(self.records.no_such_column.take().unwrap_or_else(no_table));
        }
        Ok(())
    }

    fn is_in_container(&self) -> bool {
        self.documents.is_open() || self.tables.is_in_quotes()
    }

    /// A line with no markup.
    fn text_line(&mut self, place: Place, line: &str) -> Result<(), ReadError> {
        if self.tables.is_in_quotes() {
            return self.delimited_line(place, line);
        }
        let line = if self.documents.is_open() && !line.starts_with(['`', '[']) {
            line.into()
        } else {
            pasted::unfenced(line)
        };
        let is_json = self.documents.read(place, &line, !self.lines.is_in_list())?;
        self.take_documents()?;
        if is_json { Ok(()) } else { self.delimited_line(place, &line) }
    }

    /// Some lines that are in no container.
    fn loose(&mut self, text: Span) -> Result<Kind, ReadError> {
        if self.run.is_waiting() && !text.is_blank() {
            self.end_run()?;
        }
        let first = self.lines.parts.len();
        let kind = text.lines().try_fold(Kind::Pause, |_, line| self.lines.read(line))?;
        if self.column.is_some() {
            // Titles and rules still count.
            self.lines.finish()?;
            let is_good = |it: &Entry| it.grid().is_some() || it.is_whole && it.is_intact();
            let has_puzzle = self.lines.parts[first..].iter().any(is_good)
                || kind == Kind::Data
                    && text.len() > self.shape.size()
                    && !text.has_letters()
                    && text.has_digits();
            self.lines.parts.extract_if(first.., |it| it.is_puzzle()).for_each(drop);
            if has_puzzle {
                return Err(ReadError::new(text.place, ReadFault::NotATable));
            }
        }
        self.is_plain = self.markup.is_none() && self.column.is_none() && !self.tables.has_begun();
        Ok(kind)
    }

    /// Hands on the entries that records have given.
    fn add_found(&mut self, is_one_line: bool) -> Result<(), ReadError> {
        self.found.drain(..).try_for_each(|mut entry| {
            entry.is_whole |= entry.is_puzzle();
            self.lines.add(entry, is_one_line)
        })
    }

    /// Lets go of the documents that were waiting for one with a puzzle.
    pub fn end_run(&mut self) -> Result<(), ReadError> {
        self.run.finish(self.column.is_none(), &mut self.found);
        self.add_found(false)
    }
}
