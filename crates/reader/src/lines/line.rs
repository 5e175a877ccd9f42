//! Decides what each line is: a comment, a title, a rule, a row or a whole puzzle.

use std::mem::take;

use sudoku::grid::Shape;
use sudoku::grid::symbols::plain_cells;

use super::lookalike::{self, is_spreadsheet_error};
use super::row::{self, Row, is_ruled_line};
use super::wrapped::Wrapped;
use super::{LineReader, listing, statements};
use crate::bytes::Line;
use crate::entry::Entry;
use crate::error::ReadFault;
use crate::forms::{link, marks};
use crate::span::{Span, is_bracket};
use crate::words::Role;
use crate::words::roles::is_puzzle_word;
use crate::words::titles::{self, Mentions};

/// Sections of an .sdk file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 6] =
    ["state", "pencilmarks", "colours", "colors", "pencilmarkcolours", "pencilmarkcolors"];

impl LineReader {
    /// The quick way through a list of 81 characters a line. Returns false for any other line.
    #[inline]
    pub fn plain_line(&mut self, line: Line) -> bool {
        let is_in_list = self.follows_one_liner && self.shape == Shape::CLASSIC;
        let cells = is_in_list.then(|| plain_cells(line.bytes)).flatten();
        let cells = cells.filter(|cells| !marks::has_own_places(cells));
        cells.map(|cells| self.add(Entry::of_grid(Ok(cells.into()), line.place), true)).is_some()
    }

    pub fn read(&mut self, line: Span) {
        let (bare, shape) = (line.trim(), self.shape);
        self.follows_prose = false;
        if let Some(wrapped) = self.wrapped.as_mut().filter(|it| it.goes_on_with(bare)) {
            wrapped.push(bare);
        } else if let Some(name) = section_name(bare) {
            self.is_skipping_section = PROGRESS_SECTIONS.iter().any(|known| name.is(known));
            self.title(bare, false);
        } else if self.is_skipping_section {
        } else if is_comment(bare, shape) {
            // A Markdown heading looks the same.
            self.title(bare, true);
        } else if is_ruled_line(line, shape) {
            self.role = Role::after(bare).or(self.role);
            self.block.doubt_header(bare);
            if self.under_ruling.replace(line.place.line + 1) == Some(line.place.line) {
                // One frame has ended, and another begins.
                self.blank_line();
            }
        } else if line.is_blank() {
            self.empty_line(line);
        } else if !self.whole_variant(bare) {
            self.free_line(line);
        }
        if self.wrapped.as_ref().is_some_and(Wrapped::is_complete) {
            self.end_runs();
        }
    }

    /// Whether a line that an outline would pass over is a numbered puzzle, or has a title that
    /// starts or ends a variant's.
    pub fn needs(&self, line: Span) -> bool {
        let (bare, names_variant) = (line.trim(), |text| !titles::names_in(text).is_empty());
        if bare.starts_with("#") || bare.starts_with("//") {
            return !is_comment(bare, self.shape)
                || self.heading.is_ended_by(true)
                || names_variant(bare);
        }
        self.heading.is_ended_by(false) && section_name(bare).is_some()
            || names_variant(line.from(line.without_comment().len()))
    }

    /// A line with no cells in it: blank, or only delimiters.
    fn empty_line(&mut self, line: Span) {
        if self.is_in_list() {
            self.source_code(line, 0);
        } else if let Some(row) = Row::of_line(line, self.shape).filter(Row::is_intact) {
            self.row(row);
        } else if line.is("\"\"") && self.follows_one_liner {
            // So a table of one column writes an empty field.
            self.add(Entry::of_damage(ReadFault::MissingPuzzle, line.place), true);
        } else {
            self.blank_line();
        }
    }

    /// Returns false unless a line has a link or a killer line, or the start of one.
    fn whole_variant(&mut self, line: Span) -> bool {
        let mut links = if link::is_source(line) { Vec::new() } else { statements::links(line) };
        // Beside givens, a link that adds no rule says only where they came from.
        links.retain(|it| it.rules().have_data() || !lookalike::has_grid(line, self.shape));
        if matches!(&links[..], [only] if !only.is_intact()) && link::is_cut(line) {
            self.finish();
            self.wrapped = Some(Wrapped::new(line, true, take(&mut self.gap)));
        } else if let Some(is_puzzle) = links.first().map(|it| it.is_whole) {
            links.into_iter().for_each(|link| self.add(link, is_puzzle));
        } else if let Some(start) = Wrapped::killer_in(line) {
            self.finish();
            self.heading.read(line.slice(0..line.offset_of(start)), false);
            self.wrapped = Some(Wrapped::new(start, false, take(&mut self.gap)));
        } else {
            return false;
        }
        true
    }

    fn free_line(&mut self, line: Span) {
        // A row of pencil marks, or of a large grid, may look like a whole grid.
        let is_row = self.shape == Shape::CLASSIC && marks::places_in_row(line).is_some()
            || self.block.is_continued_by(line);
        let tokens = if is_row { Vec::new() } else { line.tokens() };
        let found = listing::grids_among(&tokens, self.shape);
        let may_be_marks = found.iter().all(|it| it.entry.grid().is_none());
        if let Some(marks) = may_be_marks.then(|| statements::pencil_marks(line)).flatten() {
            return self.add(marks, true);
        }
        let mut code = line.without_comment();
        if found.is_empty() && !self.is_in_list() {
            code = row::without_note(code, self.shape);
        }
        // A link may stand in Markdown's brackets.
        let before = found.first().map_or(code, |it| line.slice(0..line.offset_of(tokens[it.at])));
        let is_code = self.is_in_list()
            || before.position(is_bracket).is_some() && !before.text().contains("](");
        let row = (found.is_empty() && !is_code).then(|| Row::of_line(code, self.shape)).flatten();
        let has_cells = !found.is_empty() || row.as_ref().is_some_and(Row::is_intact);
        if !has_cells && self.rule_line(code.trim()) {
            return;
        } else if is_code {
            return self.source_code(code, found.len());
        }
        // A bracket may never be closed.
        self.brackets = 0;
        match row {
            Some(row) => self.row(row),
            None if found.is_empty() => self.prose(line),
            None => {
                self.end_runs();
                self.role = Role::after(before).or(self.role);
                let parts = self.listing.read(line, &tokens, found, self.shape);
                parts.into_iter().for_each(|part| self.add(part, true));
            }
        }
    }

    /// Returns false unless a line with no grid is cages, totals or a rule's name.
    fn rule_line(&mut self, line: Span) -> bool {
        let (shape, is_in_list) = (self.shape, self.is_in_list());
        let mut item = self.cages.cages_in(line, shape).filter(|it| !is_in_list || it.is_intact());
        // A map's rows of dots pass for rows of a grid.
        let may_be_totals = || line.has_letters() || line.contains('=');
        let is_between = self.block.has_whole_grids() || self.block.has_labels() && may_be_totals();
        if item.is_none() && !is_in_list && is_between {
            // The smallest cages before a bare one were taken for damaged rows.
            let cage =
                statements::bare_cage(line, shape).filter(|_| !self.block.is_continued_by(line));
            item = cage.inspect(|_| self.block.drop_damaged_end());
            if !self.block.is_empty() && statements::totals(line, true).is_some() {
                // Only now may the rows above turn out to be a map.
                self.end_runs();
            }
            item = item.or_else(|| statements::totals(line, self.follows_map));
        }
        let Some(mut item) = item else {
            // Source code is cut at its brackets first, but for one pair round a value.
            let is_whole = !is_in_list && line.count(is_bracket) <= 2 && !line.contains('{');
            let entry = is_whole.then(|| statements::entry(line, false)).flatten();
            return entry.map(|it| self.push(it)).is_some();
        };
        if self.cages.is_empty() || is_in_list {
            self.finish();
        }
        item.gap = take(&mut self.gap);
        self.cages.push(item, shape).into_iter().for_each(|done| self.emit(done));
        true
    }

    /// A line that waited among rows, and is none.
    pub(super) fn no_row(&mut self, line: Span) {
        match lookalike::read(line, self.shape) {
            // A puzzle can have one of each digit in the column of its own number.
            Some(_) if marks::places_in_row(line).is_some() && line.count(|it| it > '0') > 9 => {
                self.add(Entry::of_damage(ReadFault::SeveralDigits, line.trim().place), true);
            }
            Some(entry) => self.add(entry, true),
            None => self.prose(line),
        }
    }

    /// A title, a caption with its cells, or else what is left of a line of a list.
    fn prose(&mut self, line: Span) {
        let (bare, code, shape) = (line.trim(), line.without_comment(), self.shape);
        let end = code.chars.iter().rposition(|&it| matches!(it, ':' | '=')).map_or(0, |at| at + 1);
        let (caption, tokens) = (code.slice(0..end), code.from(end).tokens());
        let is_about_cells =
            caption.chars.ends_with(&['=']) || Role::after(caption) != Role::Unmarked;
        let is_long = 2 * (code.len() - end) > shape.cell_count();
        let is_sure = |row: &Row| row.cells.as_ref().is_some_and(|cells| cells.is_ok() || is_long);
        if let Some(row) =
            is_about_cells.then(|| Row::of_items(&tokens, shape)).flatten().filter(is_sure)
        {
            self.title(caption, false);
            return self.row(row);
        } else if let Some(square) = lookalike::square(&tokens, shape) {
            return self.push(square);
        }
        self.end_runs();
        let is_in_list = self.follows_one_liner && !self.gap.is_spaced();
        let names_kind = || !titles::names_in(line).is_empty() || Mentions::of(line).says_classic;
        if is_in_list && self.listing.is_out_of_place(line) && !names_kind() {
            self.add(Entry::of_damage(ReadFault::NotAPuzzle(bare.excerpt()), bare.place), true);
        } else {
            self.listing.is_column |= bare.all(char::is_lowercase) && is_puzzle_word(&bare.text());
            self.title(bare, false);
        }
    }
}

/// Whether a line is a comment, rather than a spreadsheet's `#NUM!` or a puzzle numbered `#12`.
pub fn is_comment(line: Span, shape: Shape) -> bool {
    let line = line.trim();
    let is_numbered_puzzle = || match line.from(1).tokens()[..] {
        [number, next, ..] => {
            number.len() < 10 && number.is_number() && lookalike::read(next, shape).is_some()
        }
        _ => false,
    };
    ["//", "%", "```"].iter().any(|start| line.starts_with(start))
        || line.starts_with("#") && !is_spreadsheet_error(line) && !is_numbered_puzzle()
}

/// The name in a line such as `[State]`.
fn section_name(line: Span) -> Option<Span> {
    let name = matches!(line.chars, ['[', _, _, _, .., ']']).then(|| line.slice(1..line.len() - 1));
    name.filter(|name| name.all(|it| it.is_ascii_alphabetic()))
}
