//! Reads the parts of a line of source code, once it is cut at its brackets.

use super::Loose;
use super::brackets::Part;
use crate::error::{ReadError, ReadFault};
use crate::labels;
use crate::lookalike::lookalikes;
use crate::span::{Span, is_blank_word};

impl Loose {
    pub(super) fn parts(&mut self, parts: Vec<Part>) -> Result<(), ReadError> {
        for part in parts {
            match part {
                Part::Cells(run) => self.cells(run)?,
                Part::Gap => self.gap(),
                Part::Text(text) => self.code(text),
            }
        }
        Ok(())
    }

    /// Source code between brackets, with any one-line puzzles in it.
    fn code(&mut self, text: Span) {
        let (tokens, mut read) = (text.tokens(), 0);
        for found in lookalikes(&tokens, self.shape) {
            let start = text.offset_of(found.span);
            self.between_grids(text.slice(read..start));
            read = start + found.span.len();
            self.whole_grid(found.grid);
        }
        self.between_grids(text.from(read));
    }

    /// Source code with no grid, which may hold an entry such as `'puzzle': None`.
    fn between_grids(&mut self, text: Span) {
        for entry in text.split(',') {
            if let [key, value] = entry.split(':')[..]
                && labels::is_puzzle_word(&key.unquoted().text())
                && value.trim().len() > 1
                && is_blank_word(value.unquoted())
            {
                self.whole_grid(Err(ReadError::new(value.trim().place, ReadFault::MissingPuzzle)));
            }
        }
        self.read_label(text);
    }
}
