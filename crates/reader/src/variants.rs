//! Entries as variants.

use std::io::Read;

use itertools::Itertools;
use sudoku::grid::Shape;

use crate::bytes::{Checkpoint, Lines};
use crate::entry::Entry;
use crate::error::{Limit, Place, ReadError, ReadFault, RuleFault};
use crate::forms::{Arguments, killer, link, marks, pasted};
use crate::records::Column;
use crate::routes::Router;
use crate::span::Text;
use crate::stream::Entries;

/// Whether text is a variant's JSON, a killer line or a link, rather than the name of a file.
pub fn starts_variant(text: &str) -> bool {
    let line = Text::new(text, Place::START);
    let line = line.span().trim();
    line.starts_with("{")
        || line.starts_with("[{")
        || killer::starts_at(line)
        || link::has_code(line)
        || link::without_code(line).is_some()
}

/// What one variant's lines state.
pub struct StatedVariant {
    /// The numbers of its first and last lines.
    pub lines: (u64, u64),
    /// `Variant`'s arguments, or the reason that the lines give none.
    pub arguments: Result<Arguments, ReadError>,
}

/// Yields each variant of a text in order. An error is of the whole text, and ends it.
pub struct VariantReader<'a> {
    entries: Entries<'a>,
    is_partial: bool,
}

impl<'a> VariantReader<'a> {
    /// Reads nothing until asked for a variant. With `is_partial`, what can be read of a link will do.
    pub fn new(
        source: impl Read + Send + 'a,
        column: Option<Column>,
        is_partial: bool,
        checkpoint: Checkpoint,
    ) -> Self {
        let mut entries = Entries::new(source, Router::new(Shape::CLASSIC, column), checkpoint);
        entries.nothing = Some(ReadFault::NoVariant);
        Self { entries, is_partial }
    }

    /// Reads a whole text as one variant, among any titles and remarks.
    pub fn only(text: &'a [u8], partial: bool, check: Checkpoint) -> Result<Arguments, ReadError> {
        let (lines, mut reader) = (lines_of(text, check)?, Self::new(text, None, partial, check));
        reader.entries.nothing = None;
        let mut entries = reader.entries.by_ref().collect::<Result<Vec<_>, _>>()?;
        let is_prose = |it: &ReadError| matches!(*it.fault, ReadFault::NotAPuzzle(_));
        let is_remark = |it: &Entry| it.is_short_link() || it.damage().is_some_and(is_prose);
        if !entries.iter().all(is_remark) {
            entries.retain(|entry| !is_remark(entry));
        }
        // With no other variant to part them from, pencil marks may be wrapped anywhere.
        let is_classic = |it: &Entry| it.grid().is_none_or(|grid| grid.shape() == Shape::CLASSIC);
        // Only `Variant`'s own JSON has a plain puzzle for a variant.
        let is_json = lines.iter().any(|line| line.span().trim().starts_with("{"));
        let is_own =
            |it: &Entry| it.is_whole && (is_json || it.damage().is_some() || entries.len() > 1);
        let is_cells = |it: &Entry| it.is_only_givens() && !is_own(it) && is_classic(it);
        let is_piece = |it: &Entry| entries.len() > 1 && it.pencil_marks().is_some();
        if entries.iter().all(|it| is_cells(it) || is_piece(it)) {
            let rows = lines.iter().filter_map(|line| pasted::content(line.span()));
            let marks = match &entries[..] {
                [only] if only.grid().is_some() => Err(RuleFault::NoForm { characters: 81 }),
                _ => marks::read(rows.collect()),
            };
            entries = vec![Entry::of_form(marks, None, Place::START)];
        }
        let stated = entries.into_iter().map(|entry| reader.stated(entry).arguments);
        let found: Vec<_> = stated.try_collect()?;
        // A link may be given twice.
        let distinct = found.into_iter().dedup_by(|a, b| a == b && !a.others.is_empty());
        distinct.exactly_one().map_err(|_| ReadError::new(None, ReadFault::SeveralVariants))
    }

    fn stated(&self, entry: Entry) -> StatedVariant {
        let lines = (entry.start.line, entry.last_line);
        let arguments = entry.into_arguments(self.is_partial);
        StatedVariant { lines, arguments: arguments.map_err(|it| self.entries.about(lines.0, it)) }
    }
}

impl Iterator for VariantReader<'_> {
    type Item = Result<StatedVariant, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.entries.next()?;
        self.entries.nothing = None;
        Some(next.map(|entry| self.stated(entry)))
    }
}

/// The lines of one variant's text.
fn lines_of(text: &[u8], checkpoint: Checkpoint) -> Result<Vec<Text>, ReadError> {
    let mut source = Lines::new(Box::new(text), checkpoint);
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while let Some(line) = source.next_line()? {
        bytes += line.bytes.len() + usize::from(bytes > 0);
        Limit::Variant.check(bytes, Place::START)?;
        lines.push(Text::new(&pasted::unfenced(&line.text()), line.place));
    }
    Ok(lines)
}
