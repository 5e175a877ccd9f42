//! How deep a line stands among elements, indented blocks and brackets, and the key that it is under.
//!
//! YAML and TOML are read as any other lines. Their nesting still shows which puzzle has a rule.

use std::cmp::Reverse;

use super::{LineReader, is_comment, lookalike, statements};
use crate::entry::{Entry, Gap};
use crate::error::Place;
use crate::span::{Span, is_bracket};
use crate::words::{KeyMeaning, keys, names};

#[derive(Default)]
pub struct Nesting {
    elements: usize,
    /// How many of TOML's tables are open.
    tables: usize,
    indent: usize,
    pub brackets: usize,
    /// Whether the last line at the margin had a key, as those of an outermost record have.
    follows_key: bool,
    /// Whether the text is a field of a record. A title there reaches no further than the record.
    pub is_field: bool,
    /// The innermost key that is about rules, and its depth, while its value is read.
    key: Option<(String, usize)>,
    /// What that key states, such as `cages` does, if it turns out to have a value.
    clues: Option<Entry>,
}

impl Nesting {
    fn depth(&self) -> usize {
        self.elements + self.tables + self.indent + self.brackets
    }

    pub fn is_in_record(&self) -> bool {
        self.follows_key || self.depth() > 0
    }

    pub fn level(&self) -> Reverse<u8> {
        Reverse(u8::try_from(1 + self.depth()).unwrap_or(u8::MAX))
    }

    /// Notes the key of whatever comes next at a greater depth.
    pub fn open_key(&mut self, name: &str, place: Place) {
        let meaning = KeyMeaning::of(name);
        let has_data = |it: &String| it.contains("cage") || names::is_unread(it);
        let is_clue = meaning == KeyMeaning::Rule && names::variants_in(name).iter().any(has_data);
        if is_clue || meaning == KeyMeaning::Kind {
            self.key = Some((name.into(), self.depth()));
            self.clues = is_clue.then(|| statements::heading_of_clues(name, place)).flatten();
        }
    }
}

impl LineReader {
    pub(super) fn nest(&mut self, change: impl FnOnce(&mut Nesting)) {
        change(&mut self.nesting);
        let depth = self.nesting.depth();
        self.nesting.key.take_if(|(_, own)| depth <= *own);
        self.gap.depth = self.gap.depth.max(self.nesting.level());
    }

    pub fn set_element_depth(&mut self, depth: usize) {
        self.nest(|it| (it.elements, it.brackets, it.is_field) = (depth, 0, false));
    }

    /// Takes the depth that a line's heading, indentation and dash show. Returns whether the line
    /// is a number in the data of a rule, which would pass for a damaged row.
    pub(super) fn follow_outline(&mut self, line: Span) -> bool {
        let (bare, indent, follows_key) =
            (line.trim(), line.offset_of(line.trim()), self.nesting.follows_key);
        let is_end =
            follows_key && line.starts_with("---") && line.without_comment().trim().len() == 3;
        self.nesting.is_field &= self.nesting.elements > 0;
        if self.nesting.elements + self.nesting.brackets > 0
            || bare.is_empty()
            || is_comment(bare, self.shape)
        {
            return false;
        } else if let Some(path) = table_path(bare) {
            self.nest(|it| (it.tables, it.indent) = (path.len() - 1, 0));
            path.last().into_iter().for_each(|it| self.nesting.open_key(&it.text(), it.place));
            self.nest(|it| it.tables += 1);
            return false;
        } else if is_end {
            self.finish();
            self.gap.depth = Gap::OUTSIDE;
        }
        let content = bare.from(bare.position(|it| it != '-' && it != ' ').unwrap_or(0));
        let is_word = content.chars[0].is_alphabetic();
        let is_number = content.len() < 3 && content.is_number() && self.nesting.key.is_some();
        let key = is_word.then(|| statements::key_and_value(content)).flatten();
        // A dash ends the item before it. Rows may be indented, or start with a dash, and open nothing.
        let is_value = || is_word || is_number || lookalike::has_grid(content, self.shape);
        let start = indent + usize::from(bare.starts_with("- "));
        self.nesting.follows_key = key.is_some() || follows_key && (start > 0 || is_end);
        if key.is_none() && !(start > indent && is_value()) {
            self.nest(|it| it.indent = it.indent.min(start));
            return false;
        }
        self.nest(|it| it.indent = start);
        self.nesting.indent = line.offset_of(content);
        self.enter_value();
        match key {
            Some((key, value)) if value.is_empty() => self.nesting.open_key(&key, content.place),
            // At the margin, "Monday: Sudoku X" is a title like any other.
            Some((key, _)) => {
                let is_name =
                    KeyMeaning::of(&key) == KeyMeaning::Title && (follows_key || line.place.line == 1);
                self.nesting.is_field =
                    is_name || content.chars[0].is_lowercase() || self.nesting.depth() > 0;
            }
            None => {}
        }
        is_number
    }

    /// Notes that the open key has a list or a record, which is a rule's data if it names one.
    pub fn enter_value(&mut self) {
        let clues = self.nesting.clues.take().filter(|_| self.nesting.key.is_some());
        clues.into_iter().for_each(|it| self.push(it));
    }

    /// Returns false unless some text names a variant, in a list under a key such as `rules`.
    pub fn item_of_list(&mut self, text: Span) -> bool {
        let Some((key, _)) = &self.nesting.key else { return false };
        let text = text.trim_by(|it| !it.is_alphanumeric());
        let is_name = text.has_letters()
            && statements::key_and_value(text).is_none()
            && !lookalike::has_grid(text, self.shape);
        let names = is_name.then(|| keys::names_under(key, KeyMeaning::of(key), text)).flatten();
        names.map(|names| self.push(Entry::of_names(names, text.place))).is_some()
    }
}

/// The names in a heading such as `[[puzzles.cages]]`.
fn table_path(line: Span) -> Option<Vec<Span>> {
    let path = matches!(line.chars, ['[', .., ']']).then(|| line.trim_by(is_bracket))?;
    let is_path = path.has_letters() && path.all(|it| it.is_alphanumeric() || "._-".contains(it));
    is_path.then(|| path.split('.'))
}
