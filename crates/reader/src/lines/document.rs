//! The outermost record of XML, YAML or TOML, which a line `---` or the end of the text closes.
//!
//! Plain lists have `key: value` lines too, as titles. Only its end shows that they were a record.

use super::{LineReader, is_comment};
use crate::entry::{Entry, Gap};
use crate::error::Place;
use crate::span::Span;

pub struct Document {
    first_line: u64,
    puzzles: usize,
}

impl Document {
    /// Returns whether a part stands in it. Rows from above it may end only now.
    pub fn takes(&mut self, part: &Entry) -> bool {
        let is_inside = part.start.line >= self.first_line;
        self.puzzles += usize::from(is_inside && (part.givens.is_some() || part.is_whole));
        is_inside
    }
}

impl LineReader {
    /// Takes a line that is not blank. At the margin, anything but a key shows that it is plain text.
    pub(super) fn follow_document(&mut self, line: Span) {
        let first = line.chars[0];
        if first.is_whitespace() || self.document.is_none() && !first.is_alphabetic() {
            return;
        }
        let code = line.without_comment().trim();
        if code.is("---") || code.is("...") {
            self.end_document();
        } else if !code.starts_with("- ") && !is_comment(code, self.shape) {
            let sign = code.position(|it| it == ':' || it == '=').filter(|_| first.is_alphabetic());
            let is_key = sign.is_some_and(|at| code.chars.get(at + 1).is_none_or(|&it| it == ' '));
            self.set_in_document(is_key, line.place);
        }
    }

    pub fn set_in_document(&mut self, is_inside: bool, place: Place) {
        let new = Document { first_line: place.line, puzzles: 0 };
        self.document = is_inside.then(|| self.document.take().unwrap_or(new));
    }

    /// The names in a title that has come after the document's puzzles.
    pub fn late_title(&self) -> Option<Entry> {
        let document = self.document.as_ref().filter(|it| it.puzzles > 0)?;
        let names = self.heading.unused();
        let mut title = Entry::of_names(names.to_vec(), names.first()?.place);
        if document.puzzles > 1 {
            title.follow_list();
            title.is_whole = true;
        }
        Some(title)
    }

    /// Reads whatever was waiting. A document's title is for its own puzzles, if it has any.
    pub fn end_document(&mut self) {
        self.finish();
        self.late_title().into_iter().for_each(|title| self.push(title));
        if let Some(ended) = self.document.take().filter(|it| it.puzzles > 0) {
            self.heading.end_from(ended.first_line);
        }
        self.gap.depth = Gap::OUTSIDE;
    }
}
