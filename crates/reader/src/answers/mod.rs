//! The grid that an answer gives as free text, with prose, tags, Markdown or LaTeX around it.
//!
//! The reader's rule does not suit this: it leaves solutions out, and reports whatever is damaged.

mod rows;

use memchr::memmem;
use sudoku::grid::Grid;

use self::rows::last_grid;

/// What opens and closes a marked answer, the surest first.
const MARKS: [(&str, &str); 7] = [
    ("<answer>", "</answer>"),
    ("<final_answer>", "</final_answer>"),
    ("[answer]", "[/answer]"),
    ("<final>", "</final>"),
    ("\\boxed", "}"),
    ("<solution>", "</solution>"),
    ("<output>", "</output>"),
];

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
    // The end of the surest mark that holds words in place of a grid.
    let mut refusal = None;
    for (opening, closing) in MARKS {
        let (mut limit, is_tag) = (text.len(), closing != "}");
        for at in memmem::rfind_iter(text.as_bytes(), opening) {
            // A mark ends at the next one at the latest, so that no text is searched twice.
            let start = at + opening.len();
            let rest = &text[start..std::mem::replace(&mut limit, at)];
            let length = if is_tag { rest.find(closing) } else { closing_brace(rest) };
            let inner = &rest[..length.unwrap_or(rest.len())];
            let digits = inner.bytes().filter(u8::is_ascii_digit).count();
            let grid = last_grid(inner, puzzle);
            // So many digits are what is left of a grid.
            if grid.is_some() || digits > 2 * puzzle.shape().size() {
                return Some(grid.filter(|_| refusal.is_none_or(|end| end < start)));
            }
            // A box round a digit or a row is working, and an empty or open mark is only spoken of.
            let is_refusal = inner.contains(char::is_alphanumeric) && (is_tag || digits == 0);
            refusal = refusal.or(length.filter(|_| is_refusal).map(|length| start + length));
        }
    }
    // A grid after a refusal shows that the mark was an example of how to answer.
    let grid = last_grid(&text[refusal.unwrap_or(0)..], puzzle);
    (grid.is_some() || refusal.is_some()).then_some(grid)
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        byte == b'}' && depth <= 0
    })
}
