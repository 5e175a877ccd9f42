//! The words that name a variant or one of its rules, in a key, a title, a value or a link.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::error::{Place, StatedRule};

/// Each is singular, and written as one word.
#[rustfmt::skip]
const RULE_WORDS: &[&str] = &[
    "antidiagonal", "antiking", "antiknight", "argyle", "arrow", "betweenline", "cage", "colorsudoku",
    "coloursudoku", "diagonal", "disjoint", "disjointgroup", "evencell", "evenodd", "extraregion",
    "greaterthan", "hyper", "inequality", "irregular", "jigsaw", "killer", "killercage",
    "kingsmove", "knightsmove", "kropki", "littlekiller", "littlekillersum", "nonconsecutive",
    "nonomino", "oddcell", "oddeven", "palindrome", "regionsumline", "renban", "sandwich",
    "sandwichsum", "skyscraper", "squiggly", "sudokux", "thermo", "thermometer", "whisper",
    "windoku", "xsudoku", "xsum", "xv",
];
/// The names in `Variant`'s rules, each with the words that say all that there is to it.
const WHOLE_RULES: [(&str, &[&str]); 6] = [
    ("diagonal", &["diagonal", "x"]),
    ("windoku", &["windoku", "hyper"]),
    ("disjoint-groups", &["disjoint", "disjointgroup"]),
    ("anti-knight", &["antiknight", "knightsmove"]),
    ("anti-king", &["antiking", "kingsmove"]),
    ("nonconsecutive", &["nonconsecutive"]),
];

/// A variant or rule that the text names, and how it does.
#[derive(Clone)]
pub struct Name {
    pub word: String,
    /// Whether the word is surely meant as a name, and says all that is meant.
    pub is_sure: bool,
    pub place: Place,
    pub source: StatedRule,
}

pub fn is_among(word: &str, known: &[&str]) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    known.iter().any(|&known| known == word || known == singular)
}

/// In lower case. Words part at anything but a letter, and at a capital as in `antiKnight`.
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<_> = text.chars().take(1000).collect();
    let runs = letters.split(|it| !it.is_alphabetic());
    let words = runs.flat_map(|run| run.chunk_by(|a, b| a.is_uppercase() || !b.is_uppercase()));
    words.map(|word| word.iter().map(char::to_ascii_lowercase).collect()).collect()
}

/// As [`is_among`], with or without "sudoku" at either end.
fn names_any(word: &str, known: &[&str]) -> bool {
    let bare = word.strip_prefix("sudoku").or(word.strip_suffix("sudoku"));
    [Some(word), bare].into_iter().flatten().any(|word| is_among(word, known))
}

/// Whether any of a text's words is among some.
pub fn has_word(text: &str, known: &[&str]) -> bool {
    words(text).iter().any(|word| is_among(word, known))
}

pub fn is_rule_word(word: &str) -> bool {
    names_any(word, RULE_WORDS)
}

/// Whether all of a text is one slip from a rule's name, as "Diagnoal Sudoku" is.
pub fn is_misspelt_rule(text: &str) -> bool {
    let word: String = words(text).into_iter().filter(|word| word != "sudoku").collect();
    // Short names, and other first letters, are one slip from everyday words such as "filler".
    let mut alike = RULE_WORDS.iter().filter(|it| it.len() > 5 && word.starts_with(&it[..1]));
    alike.any(|it| it.len().abs_diff(word.len()) <= 1 && strsim::osa_distance(it, &word) == 1)
        && !is_rule_word(&word)
}

pub fn is_killer(word: &str) -> bool {
    names_any(word, &["killer", "cage", "killercage"])
}

pub fn is_jigsaw(word: &str) -> bool {
    names_any(word, &["jigsaw", "irregular", "nonomino", "squiggly"])
}

/// The name in `Variant`'s rules, if a word says all that there is to its rule.
pub fn whole_rule(word: &str) -> Option<&'static str> {
    WHOLE_RULES.into_iter().find(|(_, words)| names_any(word, words)).map(|(rule, _)| rule)
}

/// Whether a word is that of a clue that text gives in no form that is read, such as "thermo".
pub fn is_unread(word: &str) -> bool {
    whole_rule(word).is_none() && !is_killer(word) && !is_jigsaw(word)
}

/// The rules that the caller adds to every puzzle. Text that states only these hides nothing.
#[derive(Clone)]
pub enum AddedRules {
    /// By their names in `Variant`'s rules.
    Named(Vec<String>),
    /// The caller states all of a puzzle's rules.
    Any,
}

impl AddedRules {
    /// For a caller who wants plain puzzles.
    pub const NONE: Self = Self::Named(Vec::new());

    pub(crate) fn has(&self, name: &Name) -> bool {
        let Self::Named(rules) = self else { return true };
        name.is_sure && rules.iter().any(|rule| whole_rule(&name.word) == Some(rule))
    }
}

/// Dismisses most text without cutting it into words, since a list may have a title for each puzzle.
/// The `everyday` words count only beside "Sudoku".
pub fn may_name_rule(text: &[char], everyday: &[&str]) -> bool {
    static NAMES: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(RULE_WORDS).expect("there are few words"));
    let letters = text.iter().take(1000).filter(|it| it.is_ascii_alphabetic());
    let letters: Vec<_> = letters.map(|&it| it.to_ascii_lowercase() as u8).collect();
    let counts = |word| !everyday.contains(word) || letters.windows(6).any(|it| it == b"sudoku");
    NAMES.find_overlapping_iter(&letters).any(|it| counts(&RULE_WORDS[it.pattern()]))
}

/// Some words one by one, but for two that make one name, as "anti" and "knight" do.
pub fn phrases(words: &[String]) -> impl Iterator<Item = (String, Range<usize>)> {
    let phrase = |at: usize| {
        let is_pair = words.get(at..at + 2).is_some_and(|pair| is_rule_word(&pair.concat()));
        let range = at..at + 1 + usize::from(is_pair);
        Some((words.get(range.clone())?.concat(), range))
    };
    std::iter::successors(phrase(0), move |(_, range)| phrase(range.end))
}

/// The variants and rules that some text mentions. A diagonal symmetry is none.
pub fn variants_in(text: &str) -> Vec<String> {
    let words = words(text);
    let is_symmetry = words.iter().any(|it| it.starts_with("symmetr"));
    let is_name = |it: &String| is_rule_word(it) || text.trim().eq_ignore_ascii_case("x");
    phrases(&words).map(|(name, _)| name).filter(|it| !is_symmetry && is_name(it)).collect()
}
