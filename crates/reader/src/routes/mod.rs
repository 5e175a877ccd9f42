//! Hands each line to the container that it is in, and what that gives to `records` or `lines`.
//!
//! Markup comes off first, then outlines, JSON and a table's delimiters. What is left is plain text.

mod documents;
mod markup;
mod outlines;
mod tables;

use sudoku::grid::Shape;

use self::markup::MarkupRoute;
use self::tables::TableRoute;
use crate::bytes::Line;
use crate::containers::documents::Documents;
use crate::containers::markup::starts_at;
use crate::containers::outline::Outline;
use crate::entry::Entry;
use crate::error::{Place, ReadError, ReadFault};
use crate::forms::pasted;
use crate::lines::LineReader;
use crate::records::{Column, Records, Run, Template};
use crate::span::Span;

/// Turns lines into parts.
#[derive(Default)]
pub struct Router {
    pub shape: Shape,
    markup: Option<MarkupRoute>,
    outline: Option<Outline>,
    /// How many parts there had been when an outline last gave some.
    parts_outlined: u64,
    documents: Documents,
    /// The documents so far, as in JSON Lines. It has the chosen column.
    run: Run,
    tables: TableRoute,
    pub records: Records,
    /// What records have just given.
    found: Vec<Entry>,
    /// Reads what has no container, and keeps all the parts in order.
    pub lines: LineReader,
    /// Whether the last line was in no container, so that the next may go straight to `lines`.
    is_plain: bool,
    /// That of the last line, if it was a record.
    template: Option<Template>,
}

impl Router {
    pub fn new(shape: Shape, column: Option<Column>) -> Self {
        let (lines, run) = (LineReader::new(shape), Run::new(shape, column));
        let mut router = Self { shape, run, lines, ..Self::default() };
        (router.records.shape, router.documents.items_together) = (shape, shape.cell_count());
        router
    }

    /// Returns false unless a line is one plain puzzle, written as the one before it was.
    #[inline]
    pub fn read_quickly(&mut self, line: Line) -> bool {
        match &self.template {
            Some(template) => template.read(line).map(|it| self.lines.add(it, true)).is_some(),
            None => self.is_plain && self.lines.plain_line(line),
        }
    }

    pub fn read(&mut self, place: Place, line: &str) {
        if self.outline.is_some() && line.starts_with('<') {
            self.end_outline(false);
        }
        let is_alone = self.markup.is_none() && !self.is_in_container();
        (self.is_plain, self.template) = (false, None);
        if is_alone && starts_at(line) {
            self.markup = Some(MarkupRoute::default());
        }
        if self.markup.is_some() {
            self.markup_line(Some((place, line)));
        } else {
            self.text_line(place, line);
        }
        self.template.take_if(|_| !is_alone || self.markup.is_some());
        self.is_plain &= !self.is_in_container();
    }

    /// Takes a pause in the text, and returns whether nothing is part-way read. Markup always is,
    /// since a later element may state a rule.
    pub fn pause(&mut self) -> bool {
        self.pause_outline();
        self.lines.is_at_rest() && !self.is_in_container() && self.markup.is_none()
    }

    fn is_in_container(&self) -> bool {
        self.outline.is_some()
            || self.documents.is_open()
            || self.tables.delimited.open_row.is_some()
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) {
        self.markup_line(None);
        self.end_outline(true);
        self.documents.finish();
        self.take_documents();
        self.end_table();
        self.end_run();
        self.lines.finish();
        if self.run.column.is_some() && !self.records.has_met_column {
            let error = self.records.no_such_column.take();
            self.fail(error.unwrap_or_else(|| ReadError::new(None, ReadFault::NotATable)));
        }
    }

    /// Ends the text with an error, after the parts that are complete.
    pub fn fail(&mut self, error: ReadError) {
        self.end_run();
        self.lines.parts.push(Entry::of_fatal(error));
    }

    /// A line with no markup.
    fn text_line(&mut self, place: Place, line: &str) {
        if self.tables.delimited.open_row.is_some() {
            return self.delimited_line(place, line);
        }
        let line = pasted::unfenced(line);
        if !self.outline_line(place, &line) {
            self.json_line(place, &line);
        }
    }

    fn json_line(&mut self, place: Place, line: &str) {
        let is_json = self.documents.read(place, line, !self.lines.is_in_list());
        self.take_documents();
        if !is_json {
            self.delimited_line(place, line);
        }
    }

    /// Some lines that are in no container. With a column to read, only their titles count.
    fn loose(&mut self, text: Span) {
        if self.run.waiting_weight > 0 && !text.is_blank() {
            self.end_run();
        }
        let first = self.lines.parts.len();
        text.lines().for_each(|line| self.lines.read(line));
        let is_cells =
            !self.lines.is_at_rest() || self.lines.parts[first..].iter().any(Entry::is_puzzle);
        let awaits_column = self.run.column.is_some() && !self.records.has_met_column;
        if awaits_column && is_cells && !self.lines.follows_prose {
            self.lines.parts.truncate(first);
            self.fail(ReadError::new(text.place, ReadFault::NotATable));
        }
        self.is_plain = self.run.column.is_none() && !self.tables.has_begun();
    }

    /// Hands on the entries that records have given.
    fn add_found(&mut self, is_one_line: bool) {
        for mut entry in self.found.drain(..) {
            entry.is_whole |= entry.is_puzzle();
            self.lines.add(entry, is_one_line);
        }
    }

    /// Lets go of the documents that were waiting for one with a puzzle.
    fn end_run(&mut self) {
        self.run.finish(self.run.column.is_none(), &mut self.found);
        self.add_found(false);
    }
}

/// Whether a record gave one plain puzzle and no more.
fn is_plain(found: &[Entry]) -> bool {
    matches!(found, [it] if it.is_only_givens() && it.grid().is_some())
}
