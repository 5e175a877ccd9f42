//! Reads a line of source code, a piece between brackets at a time.

use super::{LineReader, Row, brackets, listing, lookalike, statements};
use crate::entry::Entry;
use crate::error::{Limit, ReadFault};
use crate::span::{Span, is_blank_word, is_bracket, is_opener};
use crate::words::{KeyMeaning, Role, keys, roles, titles};

impl LineReader {
    /// Reads a line that has brackets, and so many tokens that are whole grids.
    pub(super) fn source_code(&mut self, line: Span, grids: usize) {
        let (first, rows, mut rest, mut key) = (self.parts.len(), self.block.len(), line, None);
        while let Some(at) = rest.position(is_bracket) {
            let (piece, opens) = (rest.slice(0..at), is_opener(rest.chars[at]));
            rest = rest.from(at + 1);
            let next = rest.chars.iter().find(|it| !it.is_whitespace());
            // A list under a key such as `rules` may name some.
            let kind =
                |key: String| keys::names_under(&key, KeyMeaning::of(&key), piece.unquoted());
            let names = key.take().filter(|_| piece.has_letters()).and_then(kind);
            names.into_iter().for_each(|names| self.push(Entry::of_names(names, piece.place)));
            self.piece(piece, opens && !next.is_some_and(|it| ")]}".contains(*it)));
            key = piece.split(',').pop().and_then(statements::key_and_value).map(|it| it.0);
            if !opens && !self.is_in_list() {
                // The end of a list of lists.
                self.blank_line();
            }
            self.brackets.close(self.shape).into_iter().for_each(|row| self.row(row));
            self.brackets.pass(opens);
            if self.brackets.depth > Limit::Depth.most() {
                return self.push(Entry::of_fatal(Limit::Depth.error(rest.place)));
            }
            self.set_bracket_depth(self.brackets.depth);
        }
        self.piece(rest, false);
        self.follows_prose = false;
        match &mut self.parts[first..] {
            new @ [.., _] if grids == 1 && new.iter().all(Entry::is_only_givens) => {
                new[new.len() - 1].entitle(&titles::names_in(line));
            }
            // A title may have brackets too.
            [] if self.block.len() == rows && !self.brackets.is_open() && line.has_letters() => {
                self.title(line.trim(), !self.block.has_whole_grids());
            }
            _ => {}
        }
    }

    /// Cells, or else code with any one-line puzzles in it. A list that is not empty may follow.
    fn piece(&mut self, text: Span, opens_list: bool) {
        let (items, tokens, shape) = (text.list_tokens(), text.tokens(), self.shape);
        let found = listing::grids_among(&tokens, shape);
        let is_word = |it: &Span| {
            it.len() > 2 && it.slice(0..2).all(char::is_alphabetic) && !is_blank_word(*it)
        };
        let row = || brackets::row(&items, shape).filter(Row::is_sure_or_joined);
        let is_cells = found.is_empty() && (!items.iter().any(is_word) || row().is_some());
        if items.is_empty() || is_cells && self.brackets.keep(text, shape) {
            return;
        }
        self.brackets.close(shape).into_iter().for_each(|row| self.row(row));
        if let Some(row) = is_cells.then(row).flatten() {
            return self.row(row);
        } else if let Some(square) = lookalike::square(&tokens, shape).filter(|_| tokens.len() > 1)
        {
            return self.push(square);
        }
        let mut read = 0;
        for held in found {
            let start = text.offset_of(tokens[held.at]).max(read);
            self.between_grids(text.slice(read..start), false);
            read = text.offset_of(tokens[held.at]) + tokens[held.at].len();
            self.push(held.entry);
        }
        self.between_grids(text.from(read), opens_list);
    }

    /// Source code with no grid, which may hold entries such as `'puzzle': None` or `'type': 'x'`.
    fn between_grids(&mut self, text: Span, opens_list: bool) {
        for item in text.split(',') {
            let Some((key, value)) = statements::key_and_value(item) else { continue };
            let is_given =
                !value.is_empty() || matches!(item.trim().chars, [.., '\'', '\''] | [.., '"', '"']);
            if is_given && roles::is_puzzle_word(&key) && is_blank_word(value) {
                self.push(Entry::of_damage(ReadFault::MissingPuzzle, value.place));
            } else if is_given || opens_list {
                statements::entry(item, !is_given).into_iter().for_each(|entry| self.push(entry));
            }
        }
        self.role = Role::after(text).or(self.role);
    }
}
