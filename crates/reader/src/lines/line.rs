//! Decides what each line is: a comment, a title, a rule, a row or a whole puzzle.

use sudoku::grid::Shape;

use super::listing::{self, Found};
use super::lookalike::{self, is_spreadsheet_error};
use super::row::{self, Row, is_rule};
use super::wrapped::Wrapped;
use super::{LineReader, statements};
use crate::bytes::Line;
use crate::entry::Entry;
use crate::error::{ReadError, ReadFault};
use crate::forms::cells::plain_cells;
use crate::forms::{link, marks};
use crate::span::{Span, is_bracket};
use crate::words::{roles, titles};

/// Sections of an .sdk file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 6] =
    ["state", "pencilmarks", "colours", "colors", "pencilmarkcolours", "pencilmarkcolors"];

/// What a line was, as far as a table that may follow it cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A blank line, a ruled one or a comment.
    Pause,
    Prose,
    Data,
}

impl LineReader {
    /// The quick way through a list of 81 characters a line. Returns false for any other line.
    #[inline]
    pub fn plain_line(&mut self, line: Line) -> Result<bool, ReadError> {
        let is_in_list =
            self.follows_one_liner && self.block.is_empty() && self.shape == Shape::CLASSIC;
        match is_in_list.then(|| plain_cells(line.bytes)).flatten() {
            Some(cells) if !marks::has_own_places(&cells) && !self.is_in_list() => {
                self.push_one_liner(Entry::of_grid(Ok(cells.into()), line.place)).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    pub fn read(&mut self, line: Span) -> Result<Kind, ReadError> {
        let (bare, shape) = (line.trim(), self.shape);
        if let Some(wrapped) = self.wrapped.as_mut().filter(|it| it.goes_on_with(bare)) {
            wrapped.push(bare);
        } else if let Some(name) = section_name(bare) {
            self.is_skipping_section = PROGRESS_SECTIONS.iter().any(|known| name.is(known));
            return self.title(bare, false).map(|()| Kind::Prose);
        } else if self.is_skipping_section {
            return Ok(Kind::Pause);
        } else if is_comment(bare, shape) {
            // A Markdown heading looks the same.
            return self.title(bare, true).map(|()| Kind::Pause);
        } else if is_rule(line, shape) {
            self.read_role(bare);
            if bare.starts_with("|") {
                self.block.doubt_header();
            }
            return Ok(Kind::Pause);
        } else if line.is_blank() {
            return self.empty_line(line).map(|()| Kind::Pause);
        } else if !self.whole_variant(bare)? {
            return self.free_line(line);
        }
        if self.wrapped.as_ref().is_some_and(Wrapped::is_complete) {
            self.end_runs()?;
        }
        Ok(Kind::Data)
    }

    /// A line with no cells in it: blank, or only delimiters.
    fn empty_line(&mut self, line: Span) -> Result<(), ReadError> {
        let is_row = |row: &Row| row.good_cells().is_some_and(|it| it.len() == self.shape.size());
        if self.is_in_list() {
            let pieces = self.brackets.cut(line)?;
            self.pieces(pieces)
        } else if let Some(row) = Row::of_line(line, self.shape).filter(is_row) {
            self.row(row)
        } else if line.is("\"\"") && self.follows_one_liner {
            // So a table of one column writes an empty field.
            self.push_one_liner(Entry::of_damage(ReadFault::MissingPuzzle, line.place))
        } else {
            self.blank_line()
        }
    }

    /// Returns false unless a line has a link or a killer line, or the start of one.
    fn whole_variant(&mut self, line: Span) -> Result<bool, ReadError> {
        let mut links = if link::is_source(line) { Vec::new() } else { statements::links(line) };
        // Beside givens, a link that adds no rule says only where they came from.
        if !links.is_empty()
            && listing::grids_among(&line.tokens(), self.shape)
                .iter()
                .any(|it| it.entry.grid().is_some())
        {
            links.retain(|it| it.rules().have_data());
        }
        if matches!(&links[..], [only] if !only.is_intact()) && link::is_cut(line) {
            self.finish()?;
            self.wrapped = Some(Wrapped::link(line, self.take_gap()));
        } else if !links.is_empty() {
            links.into_iter().try_for_each(|link| {
                let is_puzzle = link.is_whole;
                self.add(link, is_puzzle)
            })?;
        } else if let Some(start) = Wrapped::killer_in(line) {
            self.finish()?;
            self.heading.read(line.slice(0..line.offset_of(start)), false);
            self.wrapped = Some(Wrapped::killer(start, self.take_gap()));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn free_line(&mut self, line: Span) -> Result<Kind, ReadError> {
        let shape = self.shape;
        // A row of pencil marks, or of a large grid, may look like a whole grid.
        let is_row = shape == Shape::CLASSIC && marks::places_in_row(line).is_some()
            || line.trim().len() <= Shape::MAX_SIZE && self.block.is_continued_by(line);
        let found = if is_row { Vec::new() } else { listing::grids_among(&line.tokens(), shape) };
        if found.iter().all(|it| it.entry.grid().is_none())
            && let Some(marks) = statements::pencil_marks(line)
        {
            return self.add(marks, true).map(|()| Kind::Data);
        }
        let mut code = line.without_comment();
        if found.is_empty() && !self.is_in_list() {
            code = row::without_note(code, shape);
        }
        // A link may stand in Markdown's brackets.
        let before = line.slice(0..found.first().map_or(code.len(), |it| line.offset_of(it.span)));
        let is_code = self.is_in_list()
            || before.position(is_bracket).is_some() && !before.text().contains("](");
        let row = (found.is_empty() && !is_code).then(|| Row::of_line(code, shape)).flatten();
        if found.is_empty()
            && !row.as_ref().is_some_and(Row::is_intact)
            && self.rule_line(code, is_code)?
        {
            return Ok(Kind::Data);
        } else if is_code {
            return self.source_code(code, found.len());
        }
        self.brackets.reset_depth();
        self.set_bracket_depth(0);
        match row {
            Some(row) => {
                let kind = if row.cells.is_some() { Kind::Data } else { Kind::Prose };
                self.row(row).map(|()| kind)
            }
            None if found.is_empty() => self.prose(line),
            None => self.listed(line, found).map(|()| Kind::Data),
        }
    }

    /// Returns false unless a line with no grid is cages, totals or a rule's name.
    fn rule_line(&mut self, line: Span, is_code: bool) -> Result<bool, ReadError> {
        let (line, shape) = (line.trim(), self.shape);
        let is_between_grids = !self.is_in_list() && self.block.has_whole_grids();
        if self.cages.is_bare() && !line.has_letters() && line.len() < 3 * shape.size() {
            return Ok(true);
        }
        let mut item =
            self.cages.cages_in(line, shape).filter(|it| !self.is_in_list() || it.is_intact());
        if item.is_none() && is_between_grids {
            item = statements::bare_cage(line, shape);
            if item.is_some() {
                // The smallest cages before it were taken for damaged rows.
                self.block.drop_damaged_end();
            } else if statements::totals(line, true).is_some() {
                // Only now may the rows above turn out to be a map.
                if !self.block.is_empty() {
                    self.end_runs()?;
                }
                item = statements::totals(line, self.follows_map);
            }
        }
        if let Some(mut item) = item {
            if self.cages.is_empty() || self.is_in_list() {
                self.finish()?;
            }
            item.gap = self.take_gap();
            self.cages.push(item, shape)?.into_iter().for_each(|full| self.emit(full));
            return Ok(true);
        }
        let entry = statements::entry(line, false);
        // In source code, only a line that is nothing more can be taken whole.
        let entry = entry.filter(|it| {
            !is_code
                || it.rules().names.is_some()
                    && !line.contains('{')
                    && line.chars.iter().filter(|&&it| is_bracket(it)).count() == 2
        });
        entry.map_or(Ok(false), |entry| self.push(entry).map(|()| true))
    }

    fn listed(&mut self, line: Span, found: Vec<Found>) -> Result<(), ReadError> {
        self.end_runs()?;
        self.read_role(line.slice(0..line.offset_of(found[0].span)));
        let parts = self.listing.read(line, found, self.shape)?;
        parts.into_iter().try_for_each(|part| self.push_one_liner(part))
    }

    /// A line that waited among rows, and is none.
    pub(super) fn no_row(&mut self, line: Span) -> Result<(), ReadError> {
        match listing::grids_among(&line.tokens(), self.shape) {
            _ if marks::places_in_row(line).is_some()
                && line.chars.iter().filter(|it| matches!(it, '1'..='9')).count() > 9 =>
            {
                self.push_one_liner(Entry::of_damage(ReadFault::SeveralDigits, line.trim().place))
            }
            found if found.is_empty() => self.prose(line).map(drop),
            found => self.listed(line, found),
        }
    }

    /// A title, a caption with its cells, or else what is left of a line of a list.
    fn prose(&mut self, line: Span) -> Result<Kind, ReadError> {
        let (bare, code) = (line.trim(), line.without_comment());
        let end = code.chars.iter().rposition(|&it| matches!(it, ':' | '=')).map_or(0, |at| at + 1);
        let (caption, tokens) = (code.slice(0..end), code.from(end).tokens());
        let is_about_cells = caption.chars.ends_with(&['=']) || roles::role_in(caption).is_some();
        let is_substantial = |row: &Row| match &row.cells {
            Some(cells) => cells.is_ok() || code.len() - end > self.shape.cell_count() / 2,
            None => false,
        };
        let row = is_about_cells.then(|| Row::of_items(&tokens, self.shape)).flatten();
        if let Some(row) = row.filter(is_substantial) {
            self.title(caption, false)?;
            return self.row(row).map(|()| Kind::Data);
        }
        if let Some(square) = lookalike::square(&tokens, self.shape) {
            return self.push(square).map(|()| Kind::Data);
        }
        self.end_runs()?;
        let is_damage = self.follows_one_liner
            && self.gap.is_unspaced()
            && self.listing.is_out_of_place(line)
            && titles::names_in(line).is_empty();
        if is_damage {
            let damage = Entry::of_damage(ReadFault::NotAPuzzle(bare.excerpt()), bare.place);
            return self.push_one_liner(damage).map(|()| Kind::Data);
        }
        self.title(bare, false).map(|()| Kind::Prose)
    }
}

/// Whether a line is a comment, rather than a spreadsheet's `#NUM!` or a puzzle numbered `#12`.
pub fn is_comment(line: Span, shape: Shape) -> bool {
    let line = line.from(line.position(|it| !it.is_whitespace()).unwrap_or(0));
    let is_numbered_puzzle = || match line.from(1).tokens()[..] {
        [number, next, ..] if number.len() < 10 && number.is_number() => {
            lookalike::read(next, shape).is_some()
        }
        _ => false,
    };
    ["//", "%", "```"].iter().any(|start| line.starts_with(start))
        || line.starts_with("#") && !is_spreadsheet_error(line) && !is_numbered_puzzle()
}

/// The name in a line such as `[State]`.
fn section_name(line: Span) -> Option<Span> {
    let ['[', name @ .., ']'] = line.chars else { return None };
    (name.len() > 2 && name.iter().all(char::is_ascii_alphabetic))
        .then(|| line.slice(1..line.len() - 1))
}
