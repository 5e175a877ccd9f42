//! Words that say whether what follows is a puzzle or its solution.

use crate::span::Span;

const PUZZLE_WORDS: &str = "puzzle puzzles quiz quizzes question questions problem problems \
                            board boards grid grids sudoku sudokus input givens";
const SOLUTION_WORDS: &str = "solution solutions solved answer answers output outputs expected \
                              sol sols soln ans target targets";
const HEADING_WORDS: &str = "easy medium hard expert level example set page total end game day \
                             time seconds milliseconds layout regions";

/// What the words before a grid call it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Unmarked,
    Puzzle,
    Solution,
}

fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Words part at anything but a letter, and before a capital as in `solvedGrid`.
fn has_any(text: &str, words: &str) -> bool {
    let parts = text.split(|character: char| !character.is_alphabetic());
    parts.filter(|part| part.len() > 2).any(|part| {
        let capital = part.char_indices().skip(1).find(|(_, letter)| letter.is_uppercase());
        let (first, second) = part.split_at(capital.map_or(0, |(at, _)| at));
        [part, first, second].into_iter().any(|word| is_one_of(word, words))
    })
}

impl Role {
    pub fn of(name: &str) -> Self {
        match name {
            _ if has_any(name, SOLUTION_WORDS) => Self::Solution,
            _ if has_any(name, PUZZLE_WORDS) => Self::Puzzle,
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
    is_one_of(text, PUZZLE_WORDS)
}

/// Whether prose in the middle of a list reads as a heading rather than as a damaged entry.
pub fn is_heading(text: Span) -> bool {
    text.chars.contains(&':')
        || matches!(text.trim().chars, ['<', .., '>'] | ['=', .., '='] | ['*', .., '*'])
        || [PUZZLE_WORDS, SOLUTION_WORDS, HEADING_WORDS].iter().any(|it| has_any(&text.text(), it))
}
