//! The reader of variants: it cuts a text into passages, and reads each by its form.

mod passage;
mod pasted;

use std::io::Read;

use self::passage::Passage;
pub use self::passage::starts_variant;
use super::bytes::{Checkpoint, Lines};
use super::error::{ReadError, ReadFault, VariantFault};
use super::variant_forms::Value;

/// What one variant's lines state.
pub struct StatedVariant {
    /// The numbers of its first and last lines.
    pub lines: (u64, u64),
    /// A record of `Variant`'s arguments, or the reason that the lines give none.
    pub arguments: Result<Value, VariantFault>,
}

/// Yields each variant of a text in order. An error is of the whole text, and ends it.
pub struct VariantReader<'a> {
    lines: Lines<'a>,
    key: Option<String>,
    passage: Passage,
    has_found_any: bool,
    is_finished: bool,
}

impl<'a> VariantReader<'a> {
    /// With a `key`, each variant is that member of a JSON record.
    pub fn new(source: impl Read + Send + 'a, key: Option<String>, checkpoint: Checkpoint) -> Self {
        let mut lines = Lines::new(Box::new(source));
        lines.checkpoint = checkpoint;
        Self { lines, key, passage: Passage::default(), has_found_any: false, is_finished: false }
    }

    /// Reads the whole text as one variant, among any titles and remarks.
    pub fn only(self) -> Result<StatedVariant, ReadError> {
        Ok(Passage::whole(self.lines)?.read(None))
    }

    /// Prose is a passage too, lest a damaged line pass for a title.
    fn next_passage(&mut self) -> Result<Option<Passage>, ReadError> {
        while self.passage.is_open() {
            let Some(line) = self.lines.next_line()? else { break };
            let next = Passage::of(line);
            if next.is_comment() {
                continue;
            }
            if self.passage.is_ended_by(&next) {
                return Ok(Some(std::mem::replace(&mut self.passage, next)));
            }
            self.passage.append(next)?;
        }
        match std::mem::take(&mut self.passage) {
            passage if !passage.is_empty() => Ok(Some(passage)),
            _ if self.has_found_any => Ok(None),
            _ => Err(ReadError::new(None, ReadFault::NoVariant)),
        }
    }
}

impl Iterator for VariantReader<'_> {
    type Item = Result<StatedVariant, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let passage = if self.is_finished { None } else { self.next_passage().transpose() };
        self.is_finished = !matches!(passage, Some(Ok(_)));
        self.has_found_any = true;
        Some(passage?.map(|passage| passage.read(self.key.as_deref())))
    }
}
