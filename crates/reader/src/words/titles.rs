//! Titles that name a variant, such as "Sudoku X".

use std::ops::Range;

use super::names::{self, Name, is_among};
use crate::error::{Place, StatedRule};
use crate::span::Span;

/// These need no "Sudoku" to name a variant. Others, such as "diagonal", have everyday meanings.
const SURE_WORDS: &[&str] = &["antiking", "antiknight", "disjointgroup", "windoku"];
/// Even as a whole title these may be a grade, a technique, a pattern, a setter or a numeral.
#[rustfmt::skip]
const EVERYDAY_WORDS: &[&str] = &[
    "argyle", "arrow", "colorsudoku", "coloursudoku", "hyper", "palindrome", "sandwich",
    "skyscraper", "sudokuxv", "whisper", "xv",
];
/// With one of these, as in "not a jigsaw" and "diagonal symmetry", a name states no rule.
#[rustfmt::skip]
const DENIALS: &[&str] = &[
    "not", "without", "false", "off", "symmetry", "symmetric", "pattern", "technique", "strategy",
    "try",
];
/// Words that may stand with variants' names, and leave no doubt that those are meant.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "sudoku", "puzzle", "no", "nr", "and", "with", "plus", "daily", "easy", "medium", "hard",
    "expert", "rule", "constraint", "variant",
];
#[rustfmt::skip]
const CLASSIC_WORDS: &[&str] = &[
    "classic", "classical", "standard", "normal", "plain", "regular", "usual", "traditional",
    "vanilla",
];
/// After "X", they make it part of another word.
const AFTER_X: &[&str] = &["wing", "chain", "cycle", "treme"];
/// After these, a name is that of a program, a site or a method.
const SOURCES: &[&str] = &["by", "from", "algorithm"];
const LINK_PARTS: &[&str] = &["www.", "://", ".com", ".org", ".net"];

/// A title of nothing else heads a part of a puzzle, and not the next puzzle.
#[rustfmt::skip]
const SECTION_WORDS: &[&str] = &[
    "cage", "sum", "total", "region", "layout", "shape", "area", "box", "boxes", "map", "given",
    "clue", "rule", "the", "candidate", "label", "cell",
];

pub fn is_section(line: Span) -> bool {
    let words = if line.len() < 20 { names::words(&line.text()) } else { Vec::new() };
    !words.is_empty() && words.iter().all(|it| is_among(it, SECTION_WORDS))
}

/// The variants and rules that some text mentions.
#[derive(Default)]
pub struct Mentions {
    /// Each as one word, with whether it is surely meant as a name.
    pub names: Vec<(String, bool)>,
    /// Whether the text says nothing else.
    pub is_only_names: bool,
    pub says_classic: bool,
    /// Whether some name is more than an everyday word.
    pub has_plain_name: bool,
}

impl Mentions {
    pub fn of(text: Span) -> Self {
        let words = names::words(&telling_part(text));
        let word = |at: usize| words.get(at).map_or("", String::as_str);
        let mut found = Self { is_only_names: true, ..Self::default() };
        for (name, Range { start, end }) in names::phrases(&words) {
            let is_other_word = word(end - 1) == "x" && is_among(word(end), AFTER_X);
            // As in "Killer X" and "Sudoku (X)".
            let follows_name = found.is_only_names
                && (!found.names.is_empty() || word(0) == "sudoku" && end == words.len());
            let is_source = start > 0 && SOURCES.contains(&word(start - 1));
            let is_name = names::is_rule_word(&name) || name == "x" && follows_name;
            if is_name && !is_other_word && !is_source {
                let has_sudoku = word(end) == "sudoku";
                let is_sure = has_sudoku || name.contains("sudoku") || is_among(&name, SURE_WORDS);
                found.has_plain_name |= has_sudoku || !is_among(&name, EVERYDAY_WORDS);
                found.names.push((name, is_sure));
            } else if is_among(&name, CLASSIC_WORDS) {
                found.says_classic = true;
            } else {
                found.is_only_names &= is_among(&name, FILLERS);
            }
        }
        let is_denied = !found.names.is_empty() && is_denied(text, &words);
        // In "Diagonal Jigsaw Sudoku by Ann", the first name is as sure as the second.
        let has_sure = found.is_only_names || found.names.iter().any(|(_, is_sure)| *is_sure);
        found.names.iter_mut().for_each(|(_, is_sure)| *is_sure = has_sure && !is_denied);
        found
    }

    /// The variants in the value of a key such as `type`, where "X" is a name too.
    pub fn in_kind(value: Span) -> Self {
        let mut mentions = Self::of(value);
        mentions.names.extend(value.is("x").then(|| ("x".into(), true)));
        if mentions.names.is_empty() && names::is_misspelt_rule(&value.text()) {
            mentions.names.push((value.excerpt(), false));
        }
        mentions
    }

    /// The one rule in a key that is set to true. `diagonal+` and `main_diagonal` name half of one.
    pub fn in_flag(key: &str) -> Self {
        let mut words = names::words(key);
        words.retain(|word| !is_among(word, &["is", "has", "use", "rule", "constraint"]));
        Self { names: vec![(words.concat(), !key.ends_with(['+', '-']))], ..Self::default() }
    }

    pub fn into_names(self, place: Place, source: &StatedRule) -> Vec<Name> {
        let name = |(word, is_sure)| Name { word, is_sure, place, source: source.clone() };
        self.names.into_iter().map(name).collect()
    }
}

/// The variants that a title surely names. "Killer" is also a grade of difficulty.
pub fn names_in(title: Span) -> Vec<Name> {
    if !names::may_name_rule(title.chars, EVERYDAY_WORDS) {
        return Vec::new();
    }
    let mut found = Mentions::of(title);
    found.names.retain(|(name, sure)| *sure && found.has_plain_name && !names::is_killer(name));
    found.into_names(title.trim().place, &StatedRule::Title(title.trim().excerpt()))
}

/// "No" is a denial too, unless it may stand for "number".
fn is_denied(text: Span, words: &[String]) -> bool {
    let has_no = words.iter().any(|word| word == "no");
    has_no && !text.has_digits() || words.iter().any(|word| is_among(word, DENIALS))
}

/// The "x" of "9x9", "X1" or "100 x" is no name, and a site's name says little of one puzzle.
fn telling_part(text: Span) -> String {
    let start = text.slice(0..text.len().min(1000)).text();
    let is_link = |word: &str| LINK_PARTS.iter().any(|it| word.contains(it));
    let words = start.split_whitespace().filter(|word| !is_link(word));
    let mut kept: Vec<_> = words.flat_map(|word| word.chars().chain([' '])).collect();
    for at in 0..kept.len() {
        let offset = match kept[at..] {
            ['0'..='9' | ' ', 'x' | 'X', '0'..='9', ..] | ['0'..='9', 'x', ' ', ..] => 1,
            ['0'..='9', ' ', 'x', ' ', ..] | ['0'..='9', ' ', 'X', ' ', '0'..='9', ..] => 2,
            _ => continue,
        };
        kept[at + offset] = ' ';
    }
    // No name goes on past the end of a phrase.
    String::from_iter(kept).replace(" - ", "(").replace(['(', ',', ':', ';'], " and ")
}
