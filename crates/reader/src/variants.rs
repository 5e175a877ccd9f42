//! Entries as variants.

use std::io::Read;

use sudoku::grid::Shape;

use crate::bytes::{Checkpoint, Lines};
use crate::entry::{Arguments, Entry};
use crate::error::{FormFault, Limit, Place, ReadError, ReadFault};
use crate::forms::{killer, link, marks, pasted};
use crate::records::Column;
use crate::routes::Options;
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
    has_found_any: bool,
}

impl<'a> VariantReader<'a> {
    /// Reads nothing until asked for a variant. With `is_partial`, what can be read of a link will do.
    pub fn new(
        source: impl Read + Send + 'a,
        column: Option<Column>,
        is_partial: bool,
        checkpoint: Checkpoint,
    ) -> Self {
        let options = Options { shape: Shape::CLASSIC, column, is_column_alone: false };
        Self {
            entries: Entries::new(source, options, false, checkpoint),
            is_partial,
            has_found_any: false,
        }
    }

    /// Reads a whole text as one variant, among any titles and remarks.
    pub fn only(
        text: &'a [u8],
        is_partial: bool,
        checkpoint: Checkpoint,
    ) -> Result<StatedVariant, ReadError> {
        let lines = filled_lines(text, checkpoint)?;
        let mut reader = Self::new(text, None, is_partial, checkpoint);
        let mut entries = reader.entries.by_ref().collect::<Result<Vec<_>, _>>()?;
        if !entries.iter().all(is_remark) {
            entries.retain(|entry| !is_remark(entry));
        }
        // A link may be given twice.
        let stated = |it: &Entry| (it.grid().cloned(), it.rules().arguments.clone());
        entries.dedup_by(|a, b| {
            a.is_whole && a.rules().stated.is_some() && a.is_intact() && stated(a) == stated(b)
        });
        // With no other variant to part them from, pencil marks may be wrapped anywhere.
        if entries
            .iter()
            .all(|it| may_be_marks(it) || entries.len() > 1 && it.pencil_marks().is_some())
        {
            let marks =
                marks::read(lines.iter().filter_map(|line| pasted::content(line.span())).collect());
            let is_plain = matches!(&entries[..], [only] if only.grid().is_some());
            let marks = marks
                .map_err(|it| if is_plain { FormFault::NoForm { characters: 81 } } else { it });
            entries = vec![Entry::of_form(marks, None, Place::START)];
        }
        let mut found: Vec<_> = entries.into_iter().map(|entry| reader.stated(entry)).collect();
        let several = Err(ReadError::new(None, ReadFault::SeveralVariants));
        Ok(match found.iter().position(|it| it.arguments.is_err()) {
            None if found.len() > 1 => StatedVariant { lines: (1, 1), arguments: several },
            damaged => found.swap_remove(damaged.unwrap_or(0)),
        })
    }

    fn stated(&self, entry: Entry) -> StatedVariant {
        let lines = (entry.start.line, entry.last_line);
        let arguments = entry.into_arguments(self.is_partial);
        StatedVariant {
            lines,
            arguments: arguments.map_err(|error| self.entries.about(lines, error)),
        }
    }
}

impl Iterator for VariantReader<'_> {
    type Item = Result<StatedVariant, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_found_any = std::mem::replace(&mut self.has_found_any, true);
        match self.entries.next() {
            Some(entry) => Some(entry.map(|entry| self.stated(entry))),
            None => (!has_found_any).then(|| Err(self.entries.about_all(ReadFault::NoVariant))),
        }
    }
}

/// The lines of one variant's text that are not blank.
fn filled_lines(text: &[u8], checkpoint: Checkpoint) -> Result<Vec<Text>, ReadError> {
    let (mut source, mut lines, mut bytes) = (Lines::new(Box::new(text)), Vec::new(), 0);
    source.checkpoint = checkpoint;
    while let Some(line) = source.next_line()? {
        bytes += line.bytes.len() + usize::from(bytes > 0);
        Limit::Variant.check(bytes, Place::START)?;
        let text = line.text();
        lines.extend(
            (!text.trim().is_empty()).then(|| Text::new(&pasted::unfenced(&text), line.place)),
        );
    }
    Ok(lines)
}

fn is_remark(entry: &Entry) -> bool {
    let is_prose = |error: &ReadError| matches!(*error.fault, ReadFault::NotAPuzzle(_));
    entry.is_short_link()
        || entry.givens.as_ref().is_some_and(|it| it.as_ref().is_err_and(is_prose))
}

/// Whether an entry may be a piece of some pencil marks.
fn may_be_marks(entry: &Entry) -> bool {
    let is_classic = entry.grid().is_none_or(|grid| grid.shape() == Shape::CLASSIC);
    entry.is_only_givens() && entry.givens.is_some() && !entry.is_whole && is_classic
}
