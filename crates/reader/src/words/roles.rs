//! Words that say whether what follows is a puzzle or its solution.

use super::names::{has_word, is_among};
use crate::span::Span;

#[rustfmt::skip]
const PUZZLE_WORDS: &[&str] = &[
    "puzzle", "quiz", "quizzes", "question", "problem", "board", "grid", "sudoku", "input", "givens",
];
const SOLUTION_WORDS: &[&str] =
    &["solution", "solved", "answer", "output", "expected", "sol", "soln", "ans", "target"];
/// With one of these, as in "no solution", a name tells of a puzzle.
const COUNT_WORDS: &[&str] = &["no", "not", "multiple", "several", "many"];
#[rustfmt::skip]
const HEADING_WORDS: &[&str] = &[
    "easy", "medium", "hard", "expert", "level", "example", "set", "page", "total", "end", "game",
    "day", "time", "seconds", "milliseconds", "layout", "regions",
];

/// What the words before a grid call it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Unmarked,
    Puzzle,
    Solution,
}

impl Role {
    pub fn of(name: &str) -> Self {
        match name {
            _ if has_word(name, SOLUTION_WORDS) && !has_word(name, COUNT_WORDS) => Self::Solution,
            _ if has_word(name, PUZZLE_WORDS) => Self::Puzzle,
            _ => Self::Unmarked,
        }
    }

    /// The role that some text gives to a grid right after it.
    pub fn after(text: Span) -> Self {
        let last_item = text.split(',').pop().filter(|item| item.has_letters());
        last_item.map_or(Self::Unmarked, |item| Self::of(&item.text()))
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::Unmarked { other } else { self }
    }
}

/// Whether the text is a word for a puzzle and nothing else.
pub fn is_puzzle_word(text: &str) -> bool {
    is_among(&text.to_lowercase(), PUZZLE_WORDS)
}

/// Whether prose in the middle of a list reads as a heading rather than as a damaged entry.
pub fn is_heading(text: Span) -> bool {
    text.chars.contains(&':')
        || matches!(text.trim().chars, ['<', .., '>'] | ['=', .., '='] | ['*', .., '*'])
        || [PUZZLE_WORDS, SOLUTION_WORDS, HEADING_WORDS].iter().any(|it| has_word(&text.text(), it))
}
