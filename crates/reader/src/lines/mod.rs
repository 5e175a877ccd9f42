//! Text with no container: lists, drawn grids, cages, links and pastes from source code.
//!
//! This file keeps the parts in order, and notes what stands between them. `line` says what each
//! line is.

mod block;
mod cage_list;
mod line;
mod listing;
pub mod lookalike;
mod row;
mod source_code;
mod squares;
pub mod statements;
mod wrapped;

use std::mem::take;

use sudoku::grid::Shape;

use self::block::Block;
use self::cage_list::CageList;
pub use self::line::is_comment;
use self::listing::Listing;
pub use self::row::{Row, is_ruled_line};
use self::wrapped::Wrapped;
use crate::entry::{Entry, Gap, Solutions};
use crate::span::{Span, Text};
use crate::words::{Heading, Role, titles};

/// Turns lines into parts.
#[derive(Default)]
pub struct LineReader {
    shape: Shape,
    /// What has been read and not yet taken.
    pub parts: Vec<Entry>,
    /// How many parts there have been.
    pub count: u64,
    /// Whether the last line was prose, as far as can be told yet.
    pub follows_prose: bool,
    // What is waiting for more lines. A new part of any other kind ends it.
    wrapped: Option<Wrapped>,
    block: Block,
    cages: CageList,
    /// The cells since the last bracket, a line each, if that bracket was an opener.
    open_list: Option<Vec<Text>>,
    brackets: usize,
    heading: Heading,
    listing: Listing,
    /// What has come since the last part or row.
    gap: Gap,
    /// What the next grid has been called.
    pub role: Role,
    pub follows_one_liner: bool,
    /// Whether the last parts were a map of cages, and perhaps its totals or givens.
    follows_map: bool,
    /// The number of the line after the last ruled one.
    under_ruling: Option<u64>,
    is_skipping_section: bool,
}

impl LineReader {
    pub fn new(shape: Shape) -> Self {
        Self { shape, block: Block::new(shape), ..Self::default() }
    }

    /// The entries that `fill` puts into a reader of their own.
    pub fn collect(shape: Shape, fill: impl FnOnce(&mut Self)) -> Vec<Entry> {
        let (mut reader, mut solutions) = (Self::new(shape), Solutions::default());
        // Two puzzles on a line are then the trouble of one field, and not of the whole text.
        reader.listing.count(false);
        fill(&mut reader);
        reader.finish();
        reader.parts.into_iter().for_each(|part| solutions.push(part, shape));
        solutions.finish();
        solutions.grouping.finished.into()
    }

    /// Whether the next line would go on with a list in source code.
    pub fn is_in_list(&self) -> bool {
        self.open_list.is_some()
    }

    /// Whether no grid or rule is part-way read.
    pub fn is_at_rest(&self) -> bool {
        let is_in_rule = self.wrapped.is_some() || !self.cages.is_empty();
        !is_in_rule && !self.is_in_list() && self.block.is_at_rest()
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) {
        if self.is_in_list() {
            self.close_list();
        }
        self.end_runs();
    }

    /// Takes a complete part. Prose right after a line of a list is a damaged one.
    #[inline(always)]
    pub fn add(&mut self, part: Entry, is_one_line: bool) {
        self.finish();
        if is_one_line {
            self.listing.count(self.gap.has_title);
        }
        self.push(part);
        self.follows_one_liner = is_one_line;
    }

    /// What may part two grids, or two bands of one.
    pub fn blank_line(&mut self) {
        if !self.cages.is_empty() || self.block.is_ended_by_blank() {
            self.end_runs();
        }
        self.gap.blank_lines = self.gap.blank_lines.saturating_add(1);
    }

    /// A row, or a whole grid written cell by cell.
    pub fn row(&mut self, mut row: Row) {
        if let Some(whole) = row.whole_grid(self.shape) {
            return self.push(whole);
        } else if self.block.is_ended_by(&row) {
            self.end_runs();
        }
        // A file may open with its number of puzzles.
        let (text, is_first) = (row.text.span().trim(), self.count == 0 && self.block.is_empty());
        let is_count = is_first && text.is_number() && !text.starts_with("0");
        row.is_doubtful |= is_count && !self.gap.has_title && !row.is_intact();
        (row.gap, row.role) = (take(&mut self.gap), take(&mut self.role));
        self.follows_prose = row.cells.is_none();
        self.block.push(row);
    }

    /// Prose, past which no grid goes on. A comment may stand inside one.
    fn title(&mut self, line: Span, is_comment: bool) {
        if !is_comment || self.block.has_whole_grids() {
            self.end_runs();
        }
        self.role = Role::after(line).or(self.role);
        if titles::is_section(line) && !self.gap.has_title {
            self.gap = Gap::default();
        } else if self.heading.read(line, is_comment) || !is_comment {
            self.gap = Gap { has_title: true, ..Gap::default() };
        }
        self.gap.has_comment |= is_comment && self.gap.blank_lines > 0;
        self.follows_one_liner &= is_comment;
        self.follows_prose = !is_comment;
    }

    #[inline(always)]
    fn push(&mut self, mut part: Entry) {
        self.end_runs();
        part.gap = take(&mut self.gap);
        self.emit(part);
    }

    #[inline(always)]
    fn emit(&mut self, mut part: Entry) {
        part.role = part.role.or(take(&mut self.role));
        part.entitle(self.heading.over_puzzle());
        self.follows_map = !part.is_only_givens() && part.rules().cage_map.is_some()
            || self.follows_map && (!part.rules().totals.is_empty() || part.givens.is_some());
        (self.follows_one_liner, self.count) = (false, self.count + 1);
        self.parts.push(part);
    }

    #[inline(always)]
    fn end_runs(&mut self) {
        if self.wrapped.is_some() || !self.cages.is_empty() || !self.block.is_empty() {
            self.end_waiting();
        }
    }

    /// What was waiting began before the latest gap and caption, which are kept for what follows.
    fn end_waiting(&mut self) {
        let (gap, role, is_prose) = (take(&mut self.gap), take(&mut self.role), self.follows_prose);
        for part in self.wrapped.take().into_iter().flat_map(Wrapped::finish) {
            self.listing.count(part.gap.has_title);
            self.emit(part);
            self.follows_one_liner = true;
        }
        self.cages.finish(self.shape).for_each(|part| self.emit(part));
        for (above, outcome) in self.block.end() {
            self.gap = self.gap.max(above);
            match outcome {
                Ok(part) => self.push(part),
                Err(line) => self.no_row(line.span()),
            }
        }
        (self.gap, self.role, self.follows_prose) =
            (self.gap.max(gap), role.or(self.role), is_prose);
    }
}
