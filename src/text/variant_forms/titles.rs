//! Titles that name a variant, such as "Sudoku X", and the puzzles that they stand over.

use super::names::{self, is_among};
use crate::text::error::StatedRule;
use crate::text::labels;
use crate::text::span::{Span, Text};

/// These name a variant wherever they stand. Others, such as "diagonal", have everyday meanings.
#[rustfmt::skip]
const SURE_WORDS: &[&str] = &[
    "antiking", "antiknight", "disjointgroup", "nonconsecutive", "sudokux", "windoku", "xsudoku",
];
/// Words that may stand with variants' names, and leave no doubt that those are meant.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "sudoku", "puzzle", "no", "nr", "and", "with", "plus", "daily", "easy", "medium", "hard",
    "expert", "rule", "constraint", "variant",
];
const CLASSIC_WORDS: &[&str] = &["classic", "standard", "normal", "plain", "regular", "usual"];
/// After "X", they make it a technique.
const TECHNIQUES: &[&str] = &["wing", "chain", "cycle"];

/// The variants and rules that some text mentions.
#[derive(Default)]
pub struct Mentions {
    /// Each as one word, with whether it is surely meant as a name.
    pub names: Vec<(String, bool)>,
    /// Whether the text says nothing else.
    pub is_only_names: bool,
    pub says_classic: bool,
}

impl Mentions {
    pub fn of(text: Span) -> Self {
        let words = names::words(&without_sizes_and_links(text));
        let word = |at: usize| words.get(at).map_or("", String::as_str);
        let (mut found, mut at) = (Self { is_only_names: true, ..Self::default() }, 0);
        while at < words.len() {
            let pair = [word(at), word(at + 1)].concat();
            let is_pair = at + 1 < words.len() && names::is_rule_word(&pair);
            let (name, end) = if is_pair { (pair, at + 2) } else { (word(at).into(), at + 1) };
            let is_technique = word(end - 1) == "x" && is_among(word(end), TECHNIQUES);
            let follows_name = !found.names.is_empty() && found.is_only_names;
            if !is_technique && (names::is_rule_word(&name) || name == "x" && follows_name) {
                let is_sure =
                    is_among(&name, SURE_WORDS) || name.contains("sudoku") || word(end) == "sudoku";
                found.names.push((name, is_sure));
            } else if is_among(&name, CLASSIC_WORDS) {
                found.says_classic = true;
            } else {
                found.is_only_names &= is_among(&name, FILLERS);
            }
            at = end;
        }
        let is_denied = !found.names.is_empty() && is_denied(text, &words);
        // In "Diagonal Jigsaw Sudoku by Ann", the first name is as sure as the second.
        let has_sure = found.is_only_names || found.names.iter().any(|(_, is_sure)| *is_sure);
        found.names.iter_mut().for_each(|(_, is_sure)| *is_sure = has_sure && !is_denied);
        found
    }

    /// The one rule in a key that is set to true. `diagonal+` and `main_diagonal` name half of one.
    pub fn in_flag(key: &str) -> Self {
        let mut words = names::words(key);
        words.retain(|word| !is_among(word, &["is", "has", "use", "rule", "constraint"]));
        Self { names: vec![(words.concat(), !key.ends_with(['+', '-']))], ..Self::default() }
    }

    /// Those that a title surely states. "Killer" is also a grade of difficulty.
    pub fn in_title(text: Span) -> Vec<String> {
        let names = Self::of(text).names.into_iter().filter(|(_, is_sure)| *is_sure);
        names.map(|(name, _)| name).filter(|name| !names::is_killer(name)).collect()
    }

    /// What a title states about the puzzle beside it.
    pub fn rule_in(title: Span) -> Option<StatedRule> {
        let names_variant = has_long_word(title) && !Self::in_title(title).is_empty();
        names_variant.then(|| StatedRule::Title(title.trim().excerpt()))
    }
}

/// Dismisses hashes and short titles quickly, since a list may have one for each puzzle.
fn has_long_word(text: Span) -> bool {
    text.runs(char::is_alphabetic).any(|word| word.len() >= 4)
}

/// As in "not a jigsaw", "no diagonal", "windoku: false" and "diagonal symmetry".
fn is_denied(text: Span, words: &[String]) -> bool {
    let is_numbered = text.chars.iter().any(char::is_ascii_digit);
    let denies = |word: &String| {
        ["not", "without", "false", "off", "symmetry", "symmetric"].contains(&word.as_str())
            || word == "no" && !is_numbered
    };
    words.iter().any(denies)
}

/// The "x" of "9x9" is no name, and a site's name says little of one puzzle.
fn without_sizes_and_links(text: Span) -> String {
    let is_link = |word: &Span| word.starts_with("www.") || word.text().contains("://");
    let words = text.slice(0..text.len().min(1000)).words().filter(|word| !is_link(word));
    let mut kept: Vec<_> =
        words.flat_map(|word| word.chars.iter().chain(&[' '])).copied().collect();
    for at in 0..kept.len() {
        match kept[at..] {
            ['0'..='9', 'x' | 'X', '0'..='9', ..] => kept[at + 1] = ' ',
            ['0'..='9', ' ', 'x' | 'X', ' ', '0'..='9', ..] => kept[at + 2] = ' ',
            _ => {}
        }
    }
    kept.into_iter().collect()
}

/// Whether a line is a table's header, whose names state nothing by themselves.
fn is_header(line: Span) -> bool {
    let mut fields = line.runs(|it| !",;\t|".contains(it)).filter(|it| !it.is_blank());
    let is_name = |it: Span| !it.starts_with(" ") || labels::is_puzzle_word(&it.unquoted().text());
    fields.next().is_some() && fields.any(|field| line.starts_with("|") || is_name(field))
}

/// The title that names a variant, for as long as puzzles stand under it.
///
/// Titles nest: if others stood between it and its first puzzle, as many may stand above each later
/// one. One more takes its place, and so does any that names a kind of puzzle.
#[derive(Default)]
pub struct Heading {
    title: Option<Text>,
    is_comment: bool,
    /// The titles since it, or since the last puzzle.
    run: usize,
    /// How many stood between it and its first puzzle, once that has come.
    subtitles: Option<usize>,
}

impl Heading {
    /// Takes a line of prose, and returns whether it names a variant.
    pub fn read(&mut self, line: Span, is_comment: bool) -> bool {
        if !self.is_in_force() && !has_long_word(line)
            || is_header(line)
            || !line.has_letters()
            || labels::is_solution_name(&line.text())
        {
            return false;
        }
        let (mentions, line) = (Mentions::of(line), line.trim());
        let names_variant = !mentions.names.is_empty() && !Mentions::in_title(line).is_empty();
        if names_variant {
            let title = match self.title.take().filter(|_| self.subtitles.is_none()) {
                Some(mut above) if above.span().len() < 500 => {
                    above.push_str(&format!(", {}", line.text()));
                    above
                }
                _ => line.into(),
            };
            *self = Self { title: Some(title), is_comment, ..Self::default() };
        } else if self.is_comment || !is_comment {
            self.run += 1;
            let names_kind = mentions.says_classic || mentions.names.iter().any(|it| it.1);
            self.title
                .take_if(|_| self.subtitles.is_some_and(|most| self.run > most || names_kind));
        }
        names_variant
    }

    #[inline]
    pub fn is_in_force(&self) -> bool {
        self.title.is_some()
    }

    /// Notes that a puzzle has come, and returns the title over it.
    pub fn over_puzzle(&mut self) -> Option<&Text> {
        self.subtitles.get_or_insert(std::mem::take(&mut self.run));
        self.title.as_ref()
    }
}
