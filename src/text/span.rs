//! Pieces of a line that remember where they are, and the ways to cut them up.

use std::ops::Range;

use super::error::Place;

/// Some characters of one line.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub chars: &'a [char],
    pub place: Place,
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
    matches!(
        character,
        ' ' | '\t' | '\x0B' | '\x0C' | ',' | ';' | '|' | '!' | ':' | '=' | '/' | '\\' | '<' | '>'
    ) || is_quote(character)
        || is_bracket(character)
}

impl<'a> Span<'a> {
    pub fn len(self) -> usize {
        self.chars.len()
    }

    pub fn is_empty(self) -> bool {
        self.chars.is_empty()
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        let place = Place { column: self.place.column + range.start, ..self.place };
        Self { chars: &self.chars[range], place }
    }

    pub fn from(self, start: usize) -> Self {
        self.slice(start..self.len())
    }

    /// Where a part of this span starts in it.
    pub fn offset_of(self, part: Span) -> usize {
        part.place.column - self.place.column
    }

    pub fn position(self, wanted: impl Fn(char) -> bool) -> Option<usize> {
        self.chars.iter().position(|&character| wanted(character))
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

    fn trim_by(self, unwanted: impl Fn(char) -> bool) -> Self {
        let end = self
            .chars
            .iter()
            .rposition(|&character| !unwanted(character))
            .map_or(0, |last| last + 1);
        self.slice(self.position(|character| !unwanted(character)).unwrap_or(0)..end)
    }

    pub fn text(self) -> String {
        self.chars.iter().collect()
    }

    /// The text, cut short for a message.
    pub fn excerpt(self) -> String {
        const LONGEST: usize = 30;
        if self.len() > LONGEST { self.slice(0..LONGEST).text() + "…" } else { self.text() }
    }

    /// Without a comment that starts outside double quotes.
    pub fn without_comment(self) -> Self {
        let mut quoted = false;
        let comment = (1..self.len()).find(|&at| {
            quoted ^= self.chars[at - 1] == '"';
            let rest = self.from(at);
            !quoted
                && self.chars[at - 1].is_whitespace()
                && (rest.starts_with("#") || rest.starts_with("//"))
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

    /// The tokens of a list in source code, where `""` or `" "` is an empty token.
    pub fn list_tokens(self) -> Vec<Span<'a>> {
        let mut tokens = Vec::new();
        for item in self.fields(',') {
            let item = item.trim();
            match item.chars {
                &[open, close] | &[open, ' ', close] if is_quote(open) && is_quote(close) => {
                    tokens.push(item.slice(0..0))
                }
                _ => tokens.extend(item.tokens()),
            }
        }
        tokens
    }

    /// The fields between delimiters outside double quotes. A space stands for any run of white
    /// space.
    pub fn fields(self, delimiter: char) -> Vec<Span<'a>> {
        if delimiter == ' ' {
            return self.runs(|character| !character.is_whitespace()).collect();
        }
        self.fields_by(&[delimiter])
    }

    /// The fields between any of some delimiters, outside double quotes.
    pub fn fields_by(self, delimiters: &[char]) -> Vec<Span<'a>> {
        let (mut fields, mut start, mut quoted) = (Vec::new(), 0, false);
        // In a field that does not start with one, a quote is just a character, such as inches.
        let mut first = None;
        for (at, &character) in self.chars.iter().enumerate() {
            first = first.or((character != ' ').then_some(character));
            if character == '"' && first == Some('"') {
                quoted = !quoted;
            } else if !quoted && delimiters.contains(&character) {
                fields.push(self.slice(start..at));
                (start, first) = (at + 1, None);
            }
        }
        fields.push(self.from(start));
        fields
    }
}
