//! How deep a line stands among elements, indented blocks and brackets, and the key that it is under.
//!
//! YAML and TOML are read as any other lines. Their nesting still shows which puzzle has a rule.

use std::cmp::Reverse;

use super::{LineReader, lookalike, statements};
use crate::entry::Entry;
use crate::error::Place;
use crate::span::{Span, is_bracket};
use crate::words::{KeyMeaning, keys, names};

/// A longer item of a list is a sentence, and no name.
const MOST_WORDS: usize = 4;

#[derive(Default)]
pub struct Nesting {
    elements: usize,
    /// How many of TOML's tables are open.
    tables: usize,
    indent: usize,
    pub brackets: usize,
    /// Whether the text is a field of a record. A title there reaches no further than the record.
    pub is_field: bool,
    key: Option<OpenKey>,
}

/// The innermost key that is about rules, while its value is read.
struct OpenKey {
    name: String,
    place: Place,
    depth: usize,
    /// Whether it names a clue, as `cages` does, rather than holds names, as `rules` does.
    is_clue: bool,
    has_stated: bool,
}

impl Nesting {
    pub fn depth(&self) -> usize {
        self.elements + self.tables + self.indent + self.brackets
    }

    pub fn level(&self) -> Reverse<u8> {
        Reverse(u8::try_from(1 + self.depth()).unwrap_or(u8::MAX))
    }

    /// Notes the key of whatever comes next at a greater depth.
    pub fn open_key(&mut self, name: &str, place: Place) {
        let (meaning, depth) = (KeyMeaning::of(name), self.depth());
        let has_data = |it: &String| it.contains("cage") || names::is_unread(it);
        let is_clue = meaning == KeyMeaning::Rule && names::variants_in(name).iter().any(has_data);
        if is_clue || meaning == KeyMeaning::Kind {
            self.key =
                Some(OpenKey { name: name.into(), place, depth, is_clue, has_stated: false });
        }
    }
}

impl LineReader {
    pub(super) fn nest(&mut self, change: impl FnOnce(&mut Nesting)) {
        change(&mut self.nesting);
        let depth = self.nesting.depth();
        self.nesting.key.take_if(|key| depth <= key.depth);
        self.gap.depth = self.gap.depth.max(self.nesting.level());
    }

    pub fn set_element_depth(&mut self, elements: usize) {
        self.nest(|it| *it = Nesting { elements, key: it.key.take(), ..Nesting::default() });
    }

    /// Takes the depth that a line's heading, indentation and dash show. Returns whether the line
    /// is a number in the data of a rule, which would pass for a damaged row.
    pub(super) fn follow_outline(&mut self, line: Span) -> bool {
        let (bare, indent) = (line.trim(), line.offset_of(line.trim()));
        self.nesting.is_field &= self.nesting.elements > 0;
        if bare.is_empty() || self.nesting.elements + self.nesting.brackets > 0 {
            return false;
        }
        self.follow_document(line);
        if let Some(path) = table_path(bare) {
            self.nest(|it| *it = Nesting { tables: path.len() - 1, ..Nesting::default() });
            path.last().into_iter().for_each(|it| self.nesting.open_key(&it.text(), it.place));
            self.nest(|it| it.tables += 1);
            self.enter_value();
            return false;
        }
        let is_item = bare.starts_with("- ");
        let content = bare.from(bare.position(|it| it != '-' && it != ' ').unwrap_or(0));
        let is_word = content.chars[0].is_alphabetic();
        let is_number = content.len() < 3 && content.is_number() && self.nesting.key.is_some();
        let key = is_word.then(|| statements::key_and_value(content)).flatten();
        // A dash ends the item before it. Rows may be indented, or start with a dash, and open nothing.
        let start = indent + usize::from(is_item);
        let is_value = || is_word || is_number || lookalike::has_grid(content, self.shape);
        if !(key.is_some() || is_item && is_value()) {
            self.nest(|it| it.indent = it.indent.min(start));
            return false;
        }
        self.nest(|it| it.indent = start);
        self.nesting.indent = line.offset_of(content);
        self.enter_value();
        match key {
            Some((key, value)) if value.is_empty() => self.nesting.open_key(&key, content.place),
            _ => self.nesting.is_field = key.is_some() && self.nesting.depth() > 0,
        }
        is_number && self.nesting.key.as_ref().is_some_and(|it| it.has_stated)
    }

    /// Notes that the open key has a list or a record, which is a rule's data if it names one.
    pub fn enter_value(&mut self) {
        let key = self.nesting.key.as_ref().filter(|it| it.is_clue && !it.has_stated);
        self.state(key.and_then(|it| statements::heading_of_clues(&it.name, it.place)));
    }

    /// Returns false unless some text names a variant, in a list under a key such as `rules`.
    pub fn item_of_list(&mut self, text: Span) -> bool {
        let Some(key) = self.nesting.key.as_ref().filter(|it| !it.is_clue) else { return false };
        let text = text.trim_by(|it| !it.is_alphanumeric());
        let is_name = (self.is_in_list() || text.tokens().len() <= MOST_WORDS)
            && text.has_letters()
            && statements::key_and_value(text).is_none()
            && !lookalike::has_grid(text, self.shape);
        let names = is_name.then(|| keys::names_under(&key.name, KeyMeaning::Kind, text)).flatten();
        self.state(names.filter(|it| !it.is_empty()).map(|it| Entry::of_names(it, text.place)))
    }

    /// Takes what the open key's value states, if anything.
    fn state(&mut self, rule: Option<Entry>) -> bool {
        self.nesting.key.iter_mut().for_each(|it| it.has_stated |= rule.is_some());
        rule.map(|it| self.push(it)).is_some()
    }
}

/// The names in a heading such as `[[puzzles.cages]]`.
fn table_path(line: Span) -> Option<Vec<Span>> {
    let is_heading = line.starts_with("[") && line.chars.ends_with(&[']']);
    let path = is_heading.then(|| line.runs(|it| !is_bracket(it)).next())??;
    let is_path = path.len() + line.count(is_bracket) == line.len()
        && path.chars[0].is_alphabetic()
        && path.all(|it| it.is_alphanumeric() || "._-".contains(it));
    is_path.then(|| path.split('.'))
}
