//! The reader of variants.
//!
//! ```text
//!               ┌─ documents ─┐
//!               ├─ table ─────┼─ records ─┐
//! containers ───┼─ elements ──┘           ├─ grouping ─ draft ─ arguments
//!               └─ prose ─────────────────┘
//! ```
//!
//! Everything yields drafts: whole variants, or parts such as a layout or some cages. `prose` reads
//! one line with `statements` and several with `rows`, and leaves plain grids to the plain reader.

mod arguments;
mod containers;
mod documents;
mod draft;
mod elements;
mod grouping;
mod member;
mod pasted;
mod prose;
mod records;
mod rows;
mod statements;
mod table;

use std::collections::VecDeque;
use std::io::Read;

pub use self::arguments::StatedVariant;
use self::containers::Containers;
use self::draft::Draft;
use self::grouping::Grouping;
use super::bytes::{Checkpoint, Lines};
use super::containers::Column;
use super::error::{LinkFault, MAX_LINE_BYTES, Place, ReadError, ReadFault, Stretch, VariantFault};
use super::span::Text;
use super::variant_forms::{killer, link, marks};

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

/// Yields each variant of a text in order. An error is of the whole text, and ends it.
pub struct VariantReader<'a> {
    lines: Lines<'a>,
    containers: Containers,
    grouping: Grouping,
    ready: VecDeque<Draft>,
    has_found_any: bool,
    is_finished: bool,
    /// Held back until the variants before it have been taken.
    fatal: Option<ReadError>,
}

impl<'a> VariantReader<'a> {
    /// Reads nothing until asked for a variant.
    pub fn new(
        source: impl Read + Send + 'a,
        column: Option<Column>,
        checkpoint: Checkpoint,
    ) -> Self {
        let mut lines = Lines::new(Box::new(source));
        lines.checkpoint = checkpoint;
        Self {
            lines,
            containers: Containers::new(column),
            grouping: Grouping::default(),
            ready: VecDeque::new(),
            has_found_any: false,
            is_finished: false,
            fatal: None,
        }
    }

    /// Reads the whole text as one variant, among any titles and remarks.
    pub fn only(mut self) -> Result<StatedVariant, ReadError> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while let Some(line) = self.lines.next_line()? {
            bytes += line.bytes.len() + usize::from(bytes > 0);
            if bytes > MAX_LINE_BYTES {
                return Err(ReadError::new(Place::START, ReadFault::TooLong(Stretch::Variant)));
            }
            let text = line.text();
            self.containers.read(line.place, &text)?;
            lines.extend(
                (!text.trim().is_empty()).then(|| Text::new(&pasted::unfenced(&text), line.place)),
            );
        }
        self.containers.finish()?;
        let mut drafts = Grouping::all(self.containers.prose.parts)?;
        let is_remark = |it: &Draft| match &it.fault {
            Some(VariantFault::Plain(error)) => matches!(*error.fault, ReadFault::NotAPuzzle(_)),
            fault => matches!(fault, Some(VariantFault::Link(LinkFault::Short))),
        };
        if !drafts.iter().all(is_remark) {
            drafts.retain(|draft| !is_remark(draft));
        }
        // A link may be given twice.
        drafts.dedup_by(|a, b| !a.arguments.is_empty() && a.arguments == b.arguments);
        let number = |line: Option<&Text>| line.map_or(1, |line| line.span().place.line);
        let whole = |arguments| StatedVariant {
            lines: (number(lines.first()), number(lines.last())),
            arguments,
        };
        // With no other variant to part them from, pencil marks may be wrapped anywhere.
        let is_alone = drafts.len() == 1;
        if drafts.iter().all(|it| may_be_marks(it) || !is_alone && it.is_only_marks()) {
            let marks =
                marks::read(lines.iter().filter_map(|line| pasted::content(line.span())).collect());
            let is_plain = matches!(&drafts[..], [only] if only.is_plain());
            return Ok(whole(marks.map_err(|it| {
                if is_plain { VariantFault::NoForm { characters: 81 } } else { it }
            })));
        }
        let mut found: Vec<_> = drafts.into_iter().map(Draft::finish).collect();
        Ok(match found.iter().position(|it| it.arguments.is_err()) {
            None if found.len() > 1 => whole(Err(VariantFault::Several)),
            damaged => found.swap_remove(damaged.unwrap_or(0)),
        })
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let outcome = match self.lines.next_line()? {
            Some(line) => self.containers.read(line.place, &line.text()),
            None => {
                self.is_finished = true;
                self.containers.finish()
            }
        };
        self.containers.prose.parts.drain(..).try_for_each(|part| self.grouping.push(part))?;
        if self.is_finished && outcome.is_ok() {
            self.grouping.finish();
        }
        outcome
    }
}

/// Whether a draft may be a piece of some pencil marks.
fn may_be_marks(draft: &Draft) -> bool {
    use VariantFault::{MarkCount, MarkGroup, NoForm, Plain};
    let is_damaged =
        matches!(draft.fault, Some(Plain(_) | NoForm { .. } | MarkCount { .. } | MarkGroup { .. }));
    draft.is_plain() || is_damaged && !draft.has_rule_data()
}

impl Iterator for VariantReader<'_> {
    type Item = Result<StatedVariant, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_finished {
            let outcome = self.read_line();
            self.ready.extend(self.grouping.finished.drain(..));
            self.has_found_any |= !self.ready.is_empty();
            self.is_finished |= outcome.is_err();
            let none = || ReadError::new(None, ReadFault::NoVariant);
            self.fatal =
                outcome.err().or_else(|| (self.is_finished && !self.has_found_any).then(none));
        }
        self.ready
            .pop_front()
            .map(|draft| Ok(draft.finish()))
            .or_else(|| self.fatal.take().map(Err))
    }
}
