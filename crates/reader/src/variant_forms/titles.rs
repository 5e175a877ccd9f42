//! Titles that name a variant, such as "Sudoku X", and the puzzles that they stand over.

use super::names::{self, AddedRules, is_among};
use crate::error::StatedRule;
use crate::labels;
use crate::span::{Span, Text};

/// These name a variant wherever they stand. Others, such as "diagonal", have everyday meanings.
#[rustfmt::skip]
const SURE_WORDS: &[&str] = &[
    "antiking", "antiknight", "disjointgroup", "sudokux", "windoku", "xsudoku",
];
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
/// A line that starts with one of these is about a puzzle, and no title.
#[rustfmt::skip]
const NOTES: &[&str] = &[
    "by", "author", "setter", "source", "rating", "rated", "difficulty", "note", "hint", "time",
];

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
        let (mut found, mut at) = (Self { is_only_names: true, ..Self::default() }, 0);
        while at < words.len() {
            let pair = [word(at), word(at + 1)].concat();
            let is_pair = at + 1 < words.len() && names::is_rule_word(&pair);
            let (name, end) = if is_pair { (pair, at + 2) } else { (word(at).into(), at + 1) };
            let is_other_word = word(end - 1) == "x" && is_among(word(end), AFTER_X);
            // As in "Killer X" and "Sudoku (X)".
            let follows_name = found.is_only_names
                && (!found.names.is_empty() || word(0) == "sudoku" && end == words.len());
            let is_source = at > 0 && SOURCES.contains(&word(at - 1));
            if !is_other_word
                && !is_source
                && (names::is_rule_word(&name) || name == "x" && follows_name)
            {
                let is_sure =
                    is_among(&name, SURE_WORDS) || name.contains("sudoku") || word(end) == "sudoku";
                found.has_plain_name |= word(end) == "sudoku" || !is_among(&name, EVERYDAY_WORDS);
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

    /// The variants in the value of a key such as `type`, where "X" is a name too.
    pub fn in_kind(value: Span) -> Self {
        let mut mentions = Self::of(value);
        mentions.names.extend(value.is("x").then(|| ("x".into(), true)));
        if mentions.names.is_empty() && names::is_misspelt_rule(&value.text()) {
            mentions.names.push((value.excerpt(), false));
        }
        mentions
    }

    /// Whether it surely names some rules, and only those that are added anyway.
    pub fn are_added(&self, added: AddedRules) -> bool {
        !self.names.is_empty()
            && self.names.iter().all(|(name, is_sure)| *is_sure && added.has(name))
    }

    /// The one rule in a key that is set to true. `diagonal+` and `main_diagonal` name half of one.
    pub fn in_flag(key: &str) -> Self {
        let mut words = names::words(key);
        words.retain(|word| !is_among(word, &["is", "has", "use", "rule", "constraint"]));
        Self { names: vec![(words.concat(), !key.ends_with(['+', '-']))], ..Self::default() }
    }

    /// Those that a title surely states. "Killer" is also a grade of difficulty.
    pub fn in_title(text: Span) -> Vec<String> {
        let found = if names::may_name_rule(text.chars, EVERYDAY_WORDS) {
            Self::of(text)
        } else {
            Self::default()
        };
        let names = found.names.into_iter().filter(|(_, is_sure)| *is_sure && found.has_plain_name);
        names.map(|(name, _)| name).filter(|name| !names::is_killer(name)).collect()
    }

    /// Why a title forbids reading its puzzle as a plain one. "Diagonal" alone may be a symmetry.
    pub fn rule_in(title: Span, added: AddedRules) -> Option<StatedRule> {
        let names = Self::in_title(title);
        let is_symmetry = matches!(&names[..], [only] if only.ends_with("diagonal"))
            && names::words(&title.text()).iter().all(|word| word != "sudoku");
        (names.iter().any(|name| !added.has(name)) && !is_symmetry)
            .then(|| StatedRule::Title(title.trim().excerpt()))
    }
}

/// "No" is a denial too, unless it may stand for "number".
fn is_denied(text: Span, words: &[String]) -> bool {
    let is_numbered = text.chars.iter().any(char::is_ascii_digit);
    words.iter().any(|word| is_among(word, DENIALS) || word == "no" && !is_numbered)
}

/// The "x" of "9x9", "X1" or "100 x" is no name, and a site's name says little of one puzzle.
fn telling_part(text: Span) -> String {
    let is_link = |word: &Span| {
        ["www.", "://", ".com", ".org", ".net"].iter().any(|it| word.text().contains(it))
    };
    let words = text.slice(0..text.len().min(1000)).words().filter(|word| !is_link(word));
    let mut kept: Vec<_> =
        words.flat_map(|word| word.chars.iter().chain(&[' '])).copied().collect();
    for at in 0..kept.len() {
        match kept[at..] {
            ['0'..='9' | ' ', 'x' | 'X', '0'..='9', ..] | ['0'..='9', 'x', ' ', ..] => {
                kept[at + 1] = ' '
            }
            ['0'..='9', ' ', 'x', ' ', ..] | ['0'..='9', ' ', 'X', ' ', '0'..='9', ..] => {
                kept[at + 2] = ' '
            }
            _ => {}
        }
    }
    // No name goes on past the end of a phrase.
    String::from_iter(kept).replace(" - ", "(").replace(['(', ',', ':', ';'], " and ")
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
    added: AddedRules,
    title: Option<Text>,
    is_comment: bool,
    /// The titles since it, or since the last puzzle.
    run: usize,
    /// How many stood between it and its first puzzle, once that has come.
    subtitles: Option<usize>,
}

impl Heading {
    /// One that passes over a title whose rules are all `added`.
    pub fn new(added: AddedRules) -> Self {
        Self { added, ..Self::default() }
    }

    /// Takes a line of prose, and returns whether it names a variant.
    pub fn read(&mut self, line: Span, is_comment: bool) -> bool {
        let names_variant = Mentions::in_title(line).iter().any(|name| !self.added.has(name));
        if !self.is_in_force() && !names_variant
            || is_header(line)
            || !line.has_letters()
            || labels::is_solution_name(&line.text())
        {
            return false;
        }
        let line = line.trim();
        if names_variant {
            let title = match self.title.take().filter(|_| self.subtitles.is_none()) {
                Some(mut above) if above.span().len() < 500 => {
                    above.push_str(&format!(", {}", line.text()));
                    above
                }
                _ => line.into(),
            };
            *self = Self { title: Some(title), is_comment, ..Self::new(self.added) };
        } else if self.is_comment || !is_comment {
            let (mentions, words) = (Mentions::of(line), names::words(&line.excerpt()));
            self.run += usize::from(!words.first().is_some_and(|it| is_among(it, NOTES)));
            // "Normal rules" hold in a variant too.
            let is_classic = mentions.says_classic
                && mentions.is_only_names
                && mentions.names.is_empty()
                && !words.iter().any(|it| is_among(it, &["rule"]));
            let names_kind = mentions.says_classic || mentions.names.iter().any(|it| it.1);
            self.title.take_if(|_| {
                self.subtitles.map_or(is_classic, |most| self.run > most || names_kind)
            });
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
