//! Lists pasted from source code, JSON or a console.
//!
//! No language is parsed. Brackets of any kind just cut the text into pieces, as line ends do, and
//! a piece that was wrapped over several lines is joined again.

use sudoku::grid::Shape;

use super::{LineReader, Row, listing, lookalike, statements};
use crate::entry::Entry;
use crate::error::{Limit, ReadFault};
use crate::span::{Span, is_blank_word, is_bracket, is_opener, is_quote};
use crate::words::{KeyMeaning, Role, roles, titles};

/// A line longer than this holds more than a grid, so it is not kept to be joined to the next.
const LONGEST_WRAPPED: usize = 1 << 13;

impl LineReader {
    /// Reads a line that has brackets, and so many tokens that are whole grids.
    pub(super) fn source_code(&mut self, line: Span, grids: usize) {
        let (first, rows, mut rest) = (self.parts.len(), self.block.len(), line);
        while let Some(at) = rest.position(is_bracket) {
            let (piece, opens, ends_record) =
                (rest.slice(0..at), is_opener(rest.chars[at]), rest.chars[at] == '}');
            rest = rest.from(at + 1);
            let next = rest.chars.iter().find(|it| !it.is_whitespace());
            self.piece(piece, opens && !next.is_some_and(|it| ")]}".contains(*it)));
            if !opens && !self.is_in_list() {
                // The end of a list of lists, or of a record, past which no rule reaches.
                self.blank_line();
                self.gap.has_title |= ends_record;
            }
            self.close_list();
            self.open_list = opens.then(Vec::new);
            self.brackets = self.brackets.saturating_add_signed(if opens { 1 } else { -1 });
            if self.brackets > Limit::Depth.most() {
                return self.push(Entry::of_fatal(Limit::Depth.error(rest.place)));
            }
        }
        self.piece(rest, false);
        self.follows_prose = false;
        match &mut self.parts[first..] {
            new @ [.., _] if grids == 1 && new.iter().all(Entry::is_only_givens) => {
                new[new.len() - 1].entitle(&titles::names_in(line));
            }
            // A title may have brackets too.
            [] if self.block.len() == rows && self.open_list.is_none() && line.has_letters() => {
                self.title(line.trim(), !self.block.has_whole_grids());
            }
            _ => {}
        }
    }

    /// Cells, or else code with any one-line puzzles in it. A list that is not empty may follow.
    fn piece(&mut self, text: Span, opens_list: bool) {
        let (items, tokens, shape) = (items_in(text), text.tokens(), self.shape);
        let found = listing::grids_among(&tokens, shape);
        let is_word = |it: &Span| {
            it.len() > 2 && it.slice(0..2).all(char::is_alphabetic) && !is_blank_word(*it)
        };
        let row = || row_of(&items, shape).filter(Row::is_sure_or_joined);
        let is_cells = found.is_empty() && (!items.iter().any(is_word) || row().is_some());
        let fits = |kept| is_cells && kept <= shape.cell_count() && text.len() <= LONGEST_WRAPPED;
        if items.is_empty() {
            return;
        } else if let Some(list) = self.open_list.as_mut().filter(|it| fits(it.len())) {
            return list.push(text.into());
        }
        self.close_list();
        if let Some(row) = is_cells.then(row).flatten() {
            return self.row(row);
        } else if let Some(grid) = lookalike::square(&tokens, shape).filter(|_| tokens.len() > 1) {
            return self.push(grid);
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

    /// Ends the open list, and reads what it held.
    pub(super) fn close_list(&mut self) {
        let (lines, shape) = (self.open_list.take().unwrap_or_default(), self.shape);
        let items: Vec<_> = lines.iter().map(|line| items_in(line.span())).collect();
        let (size, count) = (shape.size(), items.iter().map(Vec::len).sum::<usize>());
        // Where the lines are the rows, each must be whole in itself.
        let are_rows = items.len() == size && count > 2 * size || count > 2 * shape.cell_count();
        let groups = if are_rows { items } else { vec![items.concat()] };
        groups.iter().filter_map(|items| row_of(items, shape)).for_each(|row| self.row(row));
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
                let is_title = KeyMeaning::of(&key) == KeyMeaning::Title;
                let title = is_title.then(|| statements::own_title(value)).flatten();
                let entry = title.or_else(|| statements::entry(item, !is_given));
                entry.into_iter().for_each(|entry| self.push(entry));
            }
        }
        self.role = Role::after(text).or(self.role);
    }
}

/// The tokens of a list, where `""` or `" "` is an empty one.
fn items_in(list: Span) -> Vec<Span> {
    let is_empty = |item: Span| item.unquoted().is_empty() && item.count(is_quote) == 2;
    let each = list.split(',').into_iter();
    each.flat_map(|it| if is_empty(it) { vec![it.trim().slice(0..0)] } else { it.tokens() })
        .collect()
}

/// Reads a list, unless it is as short as an index or a shape: `[9]`, `(9, 9)`.
fn row_of(items: &[Span], shape: Shape) -> Option<Row> {
    let is_tiny = items.len() < 4 && items.iter().map(|it| it.len()).sum::<usize>() < shape.size();
    if is_tiny { None } else { Row::of_items(items, shape) }
}
