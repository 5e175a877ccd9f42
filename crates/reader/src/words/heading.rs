//! How far a title that names a variant reaches.

use super::names::{self, Name, is_among};
use super::roles::{self, Role};
use super::titles::{self, Mentions};
use crate::span::Span;

/// A line that starts with one of these is about a puzzle, and no title.
const NOTES: &[&str] =
    &["by", "author", "setter", "source", "rating", "rated", "difficulty", "note", "hint", "time"];

/// Whether a line is a table's header, whose names state nothing by themselves.
fn is_header(line: Span) -> bool {
    let mut fields = line.runs(|it| !",;\t|".contains(it)).filter(|it| !it.is_blank());
    let is_name = |it: Span| !it.starts_with(" ") || roles::is_puzzle_word(&it.unquoted().text());
    fields.next().is_some() && fields.any(|field| line.starts_with("|") || is_name(field))
}

/// The title that names a variant, for as long as puzzles stand under it.
///
/// Titles nest: if others stood between it and its first puzzle, as many may stand above each later
/// one. One more takes its place, and so does any that names a kind of puzzle.
#[derive(Default)]
pub struct Heading {
    names: Vec<Name>,
    is_comment: bool,
    /// The titles since it, or since the last puzzle.
    run: usize,
    /// How many stood between it and its first puzzle, once that has come.
    subtitles: Option<usize>,
}

impl Heading {
    /// Takes a line of prose, and returns whether it names a variant.
    pub fn read(&mut self, line: Span, is_comment: bool) -> bool {
        let mut names = titles::names_in(line);
        let names_variant = !names.is_empty();
        if self.names.is_empty() && !names_variant
            || is_header(line)
            || !line.has_letters()
            || Role::of(&line.text()) == Role::Solution
        {
            return false;
        }
        if names_variant {
            // A title may take several lines.
            if self.subtitles.is_none() {
                self.names.retain(|old| names.iter().all(|new| new.word != old.word));
                names.splice(..0, self.names.drain(..));
            }
            *self = Self { names, is_comment, ..Self::default() };
        } else if self.is_comment || !is_comment {
            let (mentions, words) = (Mentions::of(line), names::words(&line.trim().excerpt()));
            self.run += usize::from(!words.first().is_some_and(|it| is_among(it, NOTES)));
            // "Normal rules" hold in a variant too.
            let is_classic = mentions.says_classic
                && mentions.is_only_names
                && mentions.names.is_empty()
                && !words.iter().any(|it| is_among(it, &["rule"]));
            let names_kind = mentions.says_classic || mentions.names.iter().any(|it| it.1);
            if self.subtitles.map_or(is_classic, |most| self.run > most || names_kind) {
                self.names.clear();
            }
        }
        names_variant
    }

    /// Whether a title, or else a comment, would end a variant's name.
    pub fn is_ended_by(&self, is_comment: bool) -> bool {
        !self.names.is_empty() && (self.is_comment || !is_comment)
    }

    /// Notes that a puzzle has come, and returns the names in the title over it.
    #[inline]
    pub fn over_puzzle(&mut self) -> &[Name] {
        self.subtitles.get_or_insert(std::mem::take(&mut self.run));
        &self.names
    }
}
