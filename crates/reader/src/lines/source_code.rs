//! Reads the pieces of a line of source code, once it is cut at its brackets.

use super::brackets::Piece;
use super::{Kind, LineReader, listing, lookalike, statements};
use crate::entry::Entry;
use crate::error::{ReadError, ReadFault};
use crate::span::{Span, is_blank_word};
use crate::words::keys::{self, KeyMeaning};
use crate::words::{roles, titles};

impl LineReader {
    /// Reads a line that has brackets, and so many tokens that are whole grids.
    pub(super) fn source_code(&mut self, line: Span, grids: usize) -> Result<Kind, ReadError> {
        let pieces = self.brackets.cut(line)?;
        let has_cells = pieces.iter().any(|it| matches!(it, Piece::Cells(_)));
        if !self.block.is_empty()
            && self.block.is_at_rest()
            && !has_cells
            && self.block.has_whole_grids()
        {
            self.end_runs()?;
        }
        let first = self.parts.len();
        self.pieces(pieces)?;
        let new = &mut self.parts[first..];
        if grids == 1 && new.iter().all(Entry::is_only_givens) {
            new.last_mut().into_iter().for_each(|it| it.entitle(&titles::names_in(line)));
        }
        // A title may have brackets too.
        let is_prose = !has_cells && new.is_empty() && !self.is_in_list() && line.has_letters();
        if is_prose {
            self.title(line.trim(), !self.block.has_whole_grids())?;
        }
        Ok(if is_prose { Kind::Prose } else { Kind::Data })
    }

    pub(super) fn pieces(&mut self, pieces: Vec<Piece>) -> Result<(), ReadError> {
        // The key of a list that may name some rules.
        let mut key = None;
        for piece in pieces {
            match piece {
                Piece::Cells(row) => self.row(row)?,
                Piece::End => self.blank_line()?,
                Piece::Depth(depth) => {
                    self.set_bracket_depth(depth);
                    continue;
                }
                Piece::Text { text, opens_list } => {
                    let kind = |key: String| {
                        keys::names_under(&key, KeyMeaning::of(&key), text.unquoted())
                    };
                    if let Some(names) = key.take().and_then(kind) {
                        self.push(Entry::of_names(names, text.place))?;
                    }
                    self.code(text, opens_list)?;
                    let last = text.split(',').pop().filter(|_| opens_list);
                    key = last.and_then(statements::key_and_value).map(|(key, _)| key);
                    continue;
                }
            }
            key = None;
        }
        Ok(())
    }

    /// Source code between brackets, with any one-line puzzles in it.
    fn code(&mut self, text: Span, opens_list: bool) -> Result<(), ReadError> {
        let (tokens, mut read) = (text.tokens(), 0);
        if let Some(square) = lookalike::square(&tokens, self.shape).filter(|_| tokens.len() > 1) {
            return self.push(square);
        }
        for found in listing::grids_among(&tokens, self.shape) {
            let start = text.offset_of(found.span);
            self.between_grids(text.slice(read..start), false)?;
            read = start + found.span.len();
            self.push(found.entry)?;
        }
        self.between_grids(text.from(read), opens_list)
    }

    /// Source code with no grid, which may hold entries such as `'puzzle': None` or `'type': 'x'`.
    fn between_grids(&mut self, text: Span, opens_list: bool) -> Result<(), ReadError> {
        let items = if text.has_letters() { text.split(',') } else { Vec::new() };
        for (index, &item) in items.iter().enumerate() {
            let Some((key, value)) = statements::key_and_value(item) else { continue };
            let is_last = index + 1 == items.len();
            let is_given = !value.is_empty()
                || item.trim().chars.ends_with(&['\''; 2])
                || item.trim().chars.ends_with(&['"'; 2]);
            if roles::is_puzzle_word(&key) && is_given && is_blank_word(value) {
                self.push(Entry::of_damage(ReadFault::MissingPuzzle, value.place))?;
            } else if let Some(entry) =
                statements::entry(item, opens_list && is_last).filter(|_| is_given || opens_list)
            {
                self.push(entry)?;
            }
        }
        self.read_role(text);
        Ok(())
    }
}
