//! Formats that mark where their puzzles are: OpenSudoku's XML and the sections of an .sdk file.

use super::span::{Span, is_quote};

/// Sections of an .sdk file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 6] =
    ["state", "pencilmarks", "colours", "colors", "pencilmarkcolours", "pencilmarkcolors"];

/// For a line such as `[State]`, whether its section is to be skipped.
pub fn section(line: Span) -> Option<bool> {
    let &['[', ref name @ .., ']'] = line.chars else { return None };
    let is_word = name.len() > 2 && name.iter().all(char::is_ascii_alphabetic);
    is_word.then(|| PROGRESS_SECTIONS.iter().any(|known| line.slice(1..line.len() - 1).is(known)))
}

/// A scan of XML for `data` attributes.
#[derive(Default)]
pub struct Xml {
    in_comment: bool,
}

impl Xml {
    pub fn starts_at(line: Span) -> bool {
        ["<?xml", "<opensudoku", "<game"].iter().any(|start| line.starts_with(start))
    }

    /// The values of the `data` attributes in a line.
    pub fn data<'a>(&mut self, line: Span<'a>) -> Vec<Span<'a>> {
        let mut values = Vec::new();
        for at in 0..line.len() {
            let rest = line.from(at);
            if rest.starts_with(if self.in_comment { "-->" } else { "<!--" }) {
                self.in_comment = !self.in_comment;
            } else if !self.in_comment
                && rest.starts_with("data")
                && (at == 0 || line.chars[at - 1].is_whitespace())
            {
                values.extend(quoted_value(rest.from("data".len())));
            }
        }
        values
    }
}

/// The value in text that starts `="value"`. One with no closing quote runs to the end of the line.
fn quoted_value(text: Span) -> Option<Span> {
    let text = text.from(text.position(|character| character != ' ')?);
    let text = text.starts_with("=").then(|| text.from(1))?;
    let text = text.from(text.position(|character| character != ' ')?);
    let value = is_quote(text.chars[0]).then(|| text.from(1))?;
    Some(value.slice(0..value.position(is_quote).unwrap_or(value.len())))
}
