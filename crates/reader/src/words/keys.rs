//! What a key, a column's name or a link's parameter says about the rules of a puzzle.

use super::names::{self, Name, has_word, is_among, is_rule_word, variants_in, words};
use super::roles::{Role, is_puzzle_word};
use super::titles::Mentions;
use crate::error::StatedRule;
use crate::span::{Span, is_blank_word};

/// The names of `Variant`'s arguments.
pub const ARGUMENTS: [&str; 8] =
    ["givens", "rules", "regions", "extra_regions", "cages", "clues", "candidates", "box"];

/// Words that may stand with a rule's name in a key, as in `is_diagonal` and `kropki_dots`.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "is", "has", "use", "sudoku", "rule", "constraint", "clue", "line", "dot", "cell", "sum",
    "total", "list", "map", "layout", "region", "german", "black", "white", "main", "positive",
    "negative",
];
/// Keys whose values say what kind of puzzle this is.
#[rustfmt::skip]
const KIND_WORDS: &[&str] = &[
    "type", "variant", "variation", "kind", "mode", "rule", "ruleset", "constraint", "clue",
];
const NEGATIVES: [&str; 11] = ["~", "false", "no", "n", "off", "0", "0.0", "-", "[]", "{}", "()"];

/// Keys whose lists, records and flags say nothing of the rules, unless they name one.
#[rustfmt::skip]
const NOTE_WORDS: &[&str] = &[
    "meta", "metadata", "info", "tag", "author", "source", "rating", "stat", "step", "hint",
    "unique", "index", "column", "schema", "note", "comment", "technique", "symmetry", "difficulty",
];
/// Keys of a record within a record, which describes the same puzzle.
const DETAIL_WORDS: &[&str] = &["meta", "metadata", "info", "option", "setting", "config", "extra"];

/// All that a key says of its member.
#[derive(Clone, Copy)]
pub struct Key {
    pub meaning: KeyMeaning,
    pub role: Role,
    /// The argument of `Variant` that it is.
    pub argument: Option<&'static str>,
    /// Whether it is a word for a puzzle and nothing else.
    pub is_puzzle_word: bool,
    pub is_note: bool,
    pub holds_details: bool,
}

/// The same few keys come in every record, so the first are kept.
#[derive(Default)]
pub struct Keys(Vec<(String, Key)>);

impl Keys {
    pub fn of(&mut self, name: &str) -> Key {
        if let Some(&(_, key)) = self.0.iter().find(|(known, _)| known == name) {
            return key;
        }
        let (meaning, role) = (KeyMeaning::of(name), Role::of(name));
        let argument = ARGUMENTS.into_iter().find(|&it| it == name);
        let (is_puzzle_word, is_note) = (is_puzzle_word(name), has_word(name, NOTE_WORDS));
        let holds_details = meaning == KeyMeaning::Kind || has_word(name, DETAIL_WORDS);
        let key = Key { meaning, role, argument, is_puzzle_word, is_note, holds_details };
        self.0.extend((self.0.len() < 64).then(|| (name.into(), key)));
        key
    }
}

/// What a key, or a column's name, says of the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyMeaning {
    /// It is a rule, unless it is empty or false.
    Rule,
    /// It may name a variant.
    Kind,
    /// It may name a variant, as a title does.
    Title,
    /// It may be a layout, though a damaged one.
    Layout,
    /// A rule, if the value lists cells.
    Clue,
    Nothing,
}

/// Whether a value says that its key's rule does not apply.
pub fn is_negative(value: Span) -> bool {
    is_blank_word(value) || NEGATIVES.iter().any(|it| value.is(it))
}

/// Keys that are a rule only if their value names cells.
#[rustfmt::skip]
pub const CLUE_WORDS: &[&str] = &[
    "line", "dot", "odd", "even", "minimum", "maximum", "clone", "difference", "ratio", "quadruple",
    "region", "group", "window", "sum", "consecutive",
];

impl KeyMeaning {
    pub fn of(key: &str) -> Self {
        let words = words(key);
        let telling: Vec<_> =
            words.iter().map(String::as_str).filter(|word| !is_among(word, FILLERS)).collect();
        let is_told = is_rule_word(&telling.concat()) || telling.iter().all(|it| is_rule_word(it));
        let names_rule = is_rule_word(&words.concat()) || !telling.is_empty() && is_told;
        match words.last() {
            _ if names_rule => Self::Rule,
            Some(last) if is_among(last, KIND_WORDS) && !words[0].starts_with("symmetr") => {
                Self::Kind
            }
            Some(last) if is_among(last, &["title", "name", "category"]) => Self::Title,
            Some(last) if is_among(last, &["layout", "region"]) => Self::Layout,
            Some(last) if is_among(last, CLUE_WORDS) => Self::Clue,
            _ => Self::Nothing,
        }
    }
}

/// Whether a key is one slip from the name of an argument or a rule, as `cage` and `diagonl` are.
pub fn is_misspelt(key: &str) -> bool {
    let is_near = |known: &&str| known.len() > 3 && strsim::osa_distance(known, key) == 1;
    key.len() < 20 && (ARGUMENTS.iter().any(is_near) || names::is_misspelt_rule(key))
}

/// The variants that a value names, if its key is about that. A classic puzzle has none.
pub fn names_under(key: &str, meaning: KeyMeaning, value: Span) -> Option<Vec<Name>> {
    let is_true = ["true", "yes", "y", "on", "1", "1.0"].iter().any(|it| value.is(it));
    // `Killer: 1` is a title.
    let is_numbered = value.is("1") && key.eq_ignore_ascii_case("killer");
    let (mentions, source) = match meaning {
        KeyMeaning::Rule if is_negative(value) => return Some(Vec::new()),
        KeyMeaning::Rule if is_true && !is_numbered => {
            (Mentions::in_flag(key), StatedRule::Key(key.into()))
        }
        KeyMeaning::Kind => {
            let mut mentions = Mentions::in_kind(value);
            // A `type` may be a grade or a source, but a `variant` is one, though it is not known here.
            let is_unknown = mentions.names.is_empty()
                && !(mentions.says_classic || mentions.is_only_names || is_negative(value))
                && words(key).last().is_some_and(|it| is_among(it, &["variant"]));
            mentions.names.extend(is_unknown.then(|| (value.excerpt(), false)));
            (mentions.says_classic || !mentions.names.is_empty()).then_some(())?;
            (mentions, StatedRule::Kind(value.excerpt()))
        }
        _ => return None,
    };
    Some(mentions.into_names(value.place, &source))
}

/// The variants that a link names in its address or its parameters, if a puzzle in one starts here.
pub fn names_in_link(line: Span, start: usize) -> Option<Vec<Name>> {
    let is_part = |it: char| !it.is_whitespace() && !",;|\"'<>".contains(it);
    let from = line.chars[..start].iter().rposition(|&it| !is_part(it)).map_or(0, |at| at + 1);
    line.slice(from..start).find('/')?;
    let text = line.from(from).runs(is_part).next()?.text();
    // A site's name says little of one puzzle on it.
    let address = text.split_once("://").map_or(&*text, |it| it.1);
    let (_, path) = address.split_once('/').filter(|it| it.0.contains('.'))?;
    let parts = path.split(['?', '&', ';', '#']).filter_map(|part| match part.split_once('=') {
        Some((_, value)) if NEGATIVES.contains(&value) || value.is_empty() => None,
        Some((key, value)) if KeyMeaning::of(key) == KeyMeaning::Kind => Some(value),
        _ => Some(part),
    });
    let words: Vec<_> = parts.flat_map(variants_in).collect();
    let source = StatedRule::Address(words.join(" "));
    let name =
        |word| Name { word, is_sure: true, place: line.trim().place, source: source.clone() };
    Some(words.into_iter().map(name).collect())
}
