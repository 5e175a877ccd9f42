//! Pieces of a line that remember where they are, and the ways to cut them up.

use std::ops::Range;

use crate::error::Place;

/// Some characters of a text: of one line, but for a quoted field.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub chars: &'a [char],
    pub place: Place,
    /// Whether a line feed in it starts a line of the file, as one in a JSON string does not.
    has_breaks: bool,
}

/// A [`Span`] that is kept.
#[derive(Clone)]
pub struct Text {
    chars: Vec<char>,
    place: Place,
    has_breaks: bool,
}

impl Text {
    /// Text that stands on one line of the file.
    pub fn new(text: &str, place: Place) -> Self {
        let mut new = Self { chars: Vec::new(), place, has_breaks: false };
        new.push_str(text);
        new
    }

    /// Becomes a copy of other text, in the memory that it has.
    pub fn set(&mut self, text: Span) {
        self.chars.clear();
        self.chars.extend(text.chars);
        (self.place, self.has_breaks) = (text.place, text.has_breaks);
    }

    pub fn span(&self) -> Span<'_> {
        Span { chars: &self.chars, place: self.place, has_breaks: self.has_breaks }
    }

    /// Takes more of the file, which may go on over several lines.
    pub fn push_lines(&mut self, text: &str) {
        self.push_str(text);
        self.has_breaks = true;
    }

    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.chars.extend(text.bytes().map(char::from));
        } else {
            self.chars.extend(text.chars().map(plain));
        }
    }
}

impl From<Span<'_>> for Text {
    fn from(Span { chars, place, has_breaks }: Span) -> Self {
        Self { chars: chars.to_vec(), place, has_breaks }
    }
}

/// The plain character that one looks like. It is one for one, so that columns stay true.
pub fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '“' | '”' | '„' | '″' | '«' | '»' => '"',
        '‘' | '’' | '‚' | '′' => '\'',
        '·' | '•' | '∙' | '⋅' | '・' | '。' => '.',
        '、' => ',',
        '–' | '—' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => '|',
        '─'..='╿' => '=',
        '\u{200B}'..='\u{200F}' | '\u{FEFF}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

/// Whether a character stands for bytes that were not UTF-8. UTF-16 with no mark gives the NULs.
pub fn is_misencoded(character: char) -> bool {
    matches!(character, '\0' | char::REPLACEMENT_CHARACTER)
}

/// Words for nothing. The first is an empty field.
pub const BLANK_WORDS: [&str; 9] =
    ["", "None", "null", "nil", "NaN", "NA", "<NA>", "np.nan", "pd.NA"];

/// Whether a token is empty, or some language's word for nothing.
pub fn is_blank_word(token: Span) -> bool {
    BLANK_WORDS.iter().any(|word| token.is(word))
}

pub fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`')
}

pub fn is_opener(character: char) -> bool {
    matches!(character, '[' | '{' | '(')
}

pub fn is_bracket(character: char) -> bool {
    is_opener(character) || matches!(character, ']' | '}' | ')')
}

fn is_separator(character: char) -> bool {
    matches!(character, '\t'..='\x0C' | ' ' | '!' | ',' | '/' | ':'..='>' | '|' | '\\')
        || is_quote(character)
        || is_bracket(character)
}

impl<'a> Span<'a> {
    pub fn new(chars: &'a [char], place: Place) -> Self {
        Self { chars, place, has_breaks: false }
    }

    pub fn len(self) -> usize {
        self.chars.len()
    }

    pub fn is_empty(self) -> bool {
        self.chars.is_empty()
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        let mut place = Place { column: self.place.column + range.start, ..self.place };
        if self.has_breaks {
            let before = &self.chars[..range.start];
            if let Some(last) = before.iter().rposition(|&character| character == '\n') {
                let breaks = before.iter().filter(|&&character| character == '\n').count();
                place = Place { line: place.line + breaks as u64, column: range.start - last };
            }
        }
        Self { chars: &self.chars[range], place, ..self }
    }

    pub fn from(self, start: usize) -> Self {
        self.slice(start..self.len())
    }

    /// Where a part of this starts in it. Columns would not tell, since it may have several lines.
    pub fn offset_of(self, part: Span) -> usize {
        (part.chars.as_ptr().addr() - self.chars.as_ptr().addr()) / size_of::<char>()
    }

    pub fn position(self, wanted: impl Fn(char) -> bool) -> Option<usize> {
        self.chars.iter().position(|&character| wanted(character))
    }

    pub fn find(self, wanted: char) -> Option<usize> {
        // A test with no early exit becomes vector code.
        let has = |chunk: &[char; 16]| chunk.iter().fold(false, |has, &it| has | (it == wanted));
        let start = 16 * self.chars.as_chunks().0.iter().take_while(|it| !has(it)).count();
        self.chars[start..].iter().position(|&it| it == wanted).map(|at| start + at)
    }

    pub fn count(self, wanted: impl Fn(char) -> bool) -> usize {
        self.chars.iter().filter(|&&character| wanted(character)).count()
    }

    pub fn all(self, wanted: impl Fn(char) -> bool) -> bool {
        self.chars.iter().all(|&character| wanted(character))
    }

    pub fn contains(self, wanted: char) -> bool {
        self.find(wanted).is_some()
    }

    /// Whether this starts with some ASCII text, in either letter case.
    pub fn starts_with(self, prefix: &str) -> bool {
        self.len() >= prefix.len()
            && self.chars.iter().zip(prefix.chars()).all(|(a, b)| a.eq_ignore_ascii_case(&b))
    }

    /// Whether this is some ASCII text, in either letter case.
    pub fn is(self, text: &str) -> bool {
        self.len() == text.len() && self.starts_with(text)
    }

    pub fn trim(self) -> Self {
        self.trim_by(char::is_whitespace)
    }

    /// Without surrounding white space and quotes.
    pub fn unquoted(self) -> Self {
        self.trim_by(|character| character.is_whitespace() || is_quote(character))
    }

    pub fn trim_by(self, unwanted: impl Fn(char) -> bool) -> Self {
        let end = self.chars.iter().rposition(|&it| !unwanted(it)).map_or(0, |last| last + 1);
        self.slice(self.position(|character| !unwanted(character)).unwrap_or(0)..end)
    }

    /// Whether it is one digit or more, and nothing else.
    pub fn is_number(self) -> bool {
        !self.is_empty() && self.chars.iter().all(char::is_ascii_digit)
    }

    pub fn has_letters(self) -> bool {
        self.chars.iter().any(|character| character.is_alphabetic())
    }

    pub fn has_digits(self) -> bool {
        self.chars.iter().any(char::is_ascii_digit)
    }

    /// Whether there is nothing but white space, quotes and delimiters.
    pub fn is_blank(self) -> bool {
        self.chars.iter().all(|&character| is_separator(character) && !is_bracket(character))
    }

    pub fn text(self) -> String {
        self.chars.iter().collect()
    }

    /// The text, cut short for a message.
    pub fn excerpt(self) -> String {
        const LONGEST: usize = 30;
        if self.len() > LONGEST { self.slice(0..LONGEST).text() + "…" } else { self.text() }
    }

    /// Without a comment that starts outside quotes.
    pub fn without_comment(self) -> Self {
        if !self.contains('#') && !self.contains('/') {
            return self;
        }
        let mut quote = None;
        let comment = (1..self.len()).find(|&at| {
            let (before, last) = (at.checked_sub(2).map(|it| self.chars[it]), self.chars[at - 1]);
            // An apostrophe opens nothing.
            let opens = last == '"' || last == '\'' && !before.is_some_and(char::is_alphanumeric);
            quote = quote.map_or(opens.then_some(last), |open| (open != last).then_some(open));
            quote.is_none()
                && last.is_whitespace()
                && matches!(self.chars[at..], ['#', ..] | ['/', '/', ..])
        });
        self.slice(0..comment.unwrap_or(self.len()))
    }

    /// The longest runs of characters that `is_part` accepts.
    pub fn runs(self, is_part: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = Span<'a>> {
        let mut rest = self;
        std::iter::from_fn(move || {
            rest = rest.from(rest.position(is_part)?);
            let length = rest.position(|character| !is_part(character)).unwrap_or(rest.len());
            let run = rest.slice(0..length);
            rest = rest.from(length);
            Some(run)
        })
    }

    /// What stands between white space, punctuation, quotes and brackets.
    pub fn tokens(self) -> Vec<Span<'a>> {
        self.runs(|character| !is_separator(character)).collect()
    }

    /// What stands between white space.
    pub fn words(self) -> impl Iterator<Item = Span<'a>> {
        self.runs(|character| !character.is_whitespace())
    }

    /// What stands between delimiters, with no regard to quotes.
    pub fn split(self, delimiter: char) -> Vec<Span<'a>> {
        let (mut parts, mut rest) = (Vec::new(), self);
        while let Some(end) = rest.find(delimiter) {
            parts.push(rest.slice(0..end));
            rest = rest.from(end + 1);
        }
        parts.push(rest);
        parts
    }

    pub fn lines(self) -> impl Iterator<Item = Span<'a>> {
        self.split('\n').into_iter()
    }
}
