//! What a forum puts round a puzzle: code fences, borders, titles and remarks.

use crate::span::Span;
use crate::variant_forms::killer;

/// What is left of a title, such as its number, is shorter than any row of a puzzle.
const SHORTEST_ROW: usize = 17;

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// A line without `[code]`, `[/code]` and Markdown's fences.
pub fn unfenced(line: &str) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        let is_next =
            |tag: &&str| rest.get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        rest = match ["[code]", "[/code]", "```"].into_iter().find(is_next) {
            Some("```") => rest[3..].trim_start_matches(is_in_word),
            Some(tag) => &rest[tag.len()..],
            None => {
                kept.push(first);
                &rest[first.len_utf8()..]
            }
        };
    }
    kept
}

pub fn is_border(line: Span) -> bool {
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
