//! Words that say whether what follows is a puzzle or its solution.

use super::span::{Span, is_quote};

const PUZZLE_WORDS: [&str; 15] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "problems",
    "board",
    "boards",
    "grid",
    "grids",
    "sudoku",
    "sudokus",
    "input",
];
const SOLUTION_WORDS: [&str; 7] =
    ["solution", "solutions", "solved", "answer", "answers", "output", "expected"];
const HEADING_WORDS: [&str; 10] =
    ["easy", "medium", "hard", "expert", "level", "example", "set", "page", "total", "end"];

/// What the words before a grid call it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    Puzzle,
    /// A caption such as `Output:`, which may or may not be about the next grid.
    Solution,
    /// A key such as `"solution":`, which certainly is.
    SolutionKey,
}

fn has_any(text: Span, words: &[&str]) -> bool {
    text.runs(char::is_alphabetic).any(|word| words.iter().any(|known| word.is(known)))
}

pub fn names_solution(text: Span) -> bool {
    has_any(text, &SOLUTION_WORDS)
}

pub fn names_puzzle(text: Span) -> bool {
    has_any(text, &PUZZLE_WORDS) && !names_solution(text)
}

/// Whether the text is a word for a puzzle and nothing else.
pub fn is_puzzle_word(text: Span) -> bool {
    PUZZLE_WORDS.iter().any(|word| text.unquoted().is(word))
}

/// Whether prose in the middle of a list reads as a heading rather than as a damaged entry.
pub fn is_heading(text: Span) -> bool {
    text.chars.contains(&':')
        || names_solution(text)
        || has_any(text, &PUZZLE_WORDS)
        || has_any(text, &HEADING_WORDS)
}

/// The label that some text gives to a grid right after it, if it gives one.
pub fn label_in(text: Span) -> Option<Label> {
    let last_item = text
        .from(
            text.chars.iter().rposition(|&character| character == ',').map_or(0, |comma| comma + 1),
        )
        .trim();
    if !names_solution(last_item) {
        return names_puzzle(last_item).then_some(Label::Puzzle);
    }
    let is_key = is_quote(last_item.chars[0]) && last_item.chars.contains(&':');
    Some(if is_key { Label::SolutionKey } else { Label::Solution })
}
