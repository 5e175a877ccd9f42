//! What a forum puts round a puzzle: code fences, borders, titles and remarks.

use std::borrow::Cow;

use super::killer;
use crate::span::Span;

/// What is left of a title, such as its number, is shorter than any row of a puzzle.
const SHORTEST_ROW: usize = 17;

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

/// The part of a line that is a puzzle's. A title or a border has none.
pub fn content(line: Span) -> Option<Span> {
    let line = killer::within(line).unwrap_or(line.trim());
    let is_word = |it: Span| it.len() > 1 && it.slice(0..2).all(char::is_alphabetic);
    let starts_remark = |it: &Span| it.starts_with("#") || is_word(*it);
    let kept = match line.words().find(starts_remark).map(|remark| line.offset_of(remark)) {
        Some(..=SHORTEST_ROW) => return None,
        end => line.slice(0..end.unwrap_or(line.len())).unquoted(),
    };
    kept.has_digits().then_some(kept)
}
