//! The grid that an answer gives as free text, with prose, tags, Markdown or LaTeX around it.
//!
//! The reader's rule does not suit this: it leaves solutions out, and reports whatever is damaged.

mod markup;
mod rows;

use sudoku::grid::Grid;

use self::markup::Marked;
use self::rows::last_grid;

/// The cells of a text's answer to a puzzle, which may be too large to be digits.
///
/// The last mark decides. With none, the last full grid that keeps the givens does, or else the last grid.
pub fn answer_in(text: &str, puzzle: &Grid) -> Option<Vec<u8>> {
    let text = text.to_ascii_lowercase();
    // Thinking counts only if no answer follows it.
    let conclusion = text.rsplit_once("</think>").and_then(|(_, after)| decided(after, puzzle));
    conclusion.or_else(|| decided(&text, puzzle))?
}

/// `None` if a text has neither a mark nor a grid.
fn decided(text: &str, puzzle: &Grid) -> Option<Option<Vec<u8>>> {
    let mut refusal: Option<Marked> = None;
    for mark in markup::marks(text) {
        let inner = &text[mark.range.clone()];
        if let Some(grid) = last_grid(inner, puzzle) {
            return Some(
                Some(grid).filter(|_| refusal.is_none_or(|it| it.range.end < mark.range.start)),
            );
        }
        let digits = inner.bytes().filter(u8::is_ascii_digit).count();
        if digits > 2 * puzzle.shape().size() {
            // What is left of a grid.
            return Some(None);
        }
        // A box round a digit or a row is working, and an empty or open mark is only spoken of.
        let is_refusal = mark.is_closed
            && inner.contains(char::is_alphanumeric)
            && (mark.is_tag_pair || digits == 0);
        refusal = refusal.or(is_refusal.then_some(mark));
    }
    match refusal {
        // A grid after it shows that the mark was an example of how to answer.
        Some(mark) => Some(last_grid(&text[mark.range.end..], puzzle)),
        None => last_grid(text, puzzle).map(Some),
    }
}
