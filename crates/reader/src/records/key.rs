//! All that a member's key says of it. The same few keys come in every record, so they are kept.

use crate::error::Place;
use crate::span::Text;
use crate::words::keys::{ARGUMENTS, KeyMeaning};
use crate::words::names::has_word;
use crate::words::roles::{is_puzzle_name, is_puzzle_word, is_solution_name};
use crate::words::titles;

const MOST_KEPT: usize = 64;
/// Keys whose lists, records and flags say nothing of the rules, unless they name one.
#[rustfmt::skip]
const NOTE_WORDS: &[&str] = &[
    "meta", "metadata", "info", "tag", "author", "source", "rating", "stat", "step", "hint",
    "unique", "index", "column", "schema", "note", "comment", "technique",
];
/// Keys of a record within a record, which describes the same puzzle.
const DETAIL_WORDS: &[&str] = &["meta", "metadata", "info", "option", "setting", "config", "extra"];

#[derive(Clone, Copy)]
pub struct Key {
    pub meaning: KeyMeaning,
    /// The argument of `Variant` that it is.
    pub argument: Option<&'static str>,
    /// Whether it has a word for a puzzle, and whether it is nothing else.
    pub names_puzzle: bool,
    pub is_puzzle_word: bool,
    pub names_solution: bool,
    /// Whether it names a variant, as a title may.
    pub is_title: bool,
    pub is_note: bool,
    pub holds_details: bool,
}

#[derive(Default)]
pub struct Keys(Vec<(String, Key)>);

impl Keys {
    pub fn of(&mut self, name: &str) -> Key {
        if let Some(&(_, key)) = self.0.iter().find(|(known, _)| known == name) {
            return key;
        }
        let meaning = KeyMeaning::of(name);
        let key = Key {
            meaning,
            argument: ARGUMENTS.into_iter().find(|&it| it == name),
            names_puzzle: is_puzzle_name(name),
            is_puzzle_word: is_puzzle_word(name),
            names_solution: is_solution_name(name),
            is_title: !titles::names_in(Text::new(name, Place::START).span()).is_empty(),
            is_note: has_word(name, NOTE_WORDS),
            holds_details: meaning == KeyMeaning::Kind || has_word(name, DETAIL_WORDS),
        };
        if self.0.len() < MOST_KEPT {
            self.0.push((name.into(), key));
        }
        key
    }
}
