//! What a forum puts round a puzzle: code fences, borders, titles and remarks.

use std::borrow::Cow;

use super::killer;
use crate::span::Span;

/// What is left of a title, such as its number, is shorter than any row of a puzzle.
const SHORTEST_ROW: usize = 17;

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A line with spaces for `[code]`, `[/code]` and Markdown's fences.
pub fn unfenced(line: &str) -> Cow<'_, str> {
    let bare = line.trim();
    if bare.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic)) {
        return "".into();
    }
    let is_near =
        |at: usize| matches!(line.as_bytes()[at..], [b'`', ..] | [_, b'c' | b'C' | b'/', ..]);
    if !memchr::memchr2_iter(b'`', b'[', line.as_bytes()).any(is_near) {
        return line.into();
    }
    let fences = ["[code]", "[/code]", "[CODE]", "[/CODE]", "```"];
    fences.iter().fold(line.to_owned(), |line, it| line.replace(it, &" ".repeat(it.len()))).into()
}

fn is_border(line: Span) -> bool {
    line.position(is_in_word).is_none()
        && line.runs(|character| "-=".contains(character)).any(|stroke| stroke.len() >= 3)
}

/// The part of a line that is a puzzle's. A title or a border has none.
pub fn content(line: Span) -> Option<Span> {
    let line = killer::within(line).unwrap_or(line.trim());
    let starts_remark = |word: &Span| match *word.chars {
        ['#', ..] => true,
        [a, b, ..] => [a, b].iter().all(|&it| is_in_word(it) && !it.is_numeric()),
        _ => false,
    };
    let kept = match line.words().find(starts_remark).map(|remark| line.offset_of(remark)) {
        Some(..=SHORTEST_ROW) => return None,
        end => line.slice(0..end.unwrap_or(line.len())).unquoted(),
    };
    (!kept.is_empty() && !is_border(line)).then_some(kept)
}
