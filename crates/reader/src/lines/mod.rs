//! Text with no container: lists, drawn grids, cages, links and pastes from source code.
//!
//! This file keeps the parts in order, and notes what stands between them. `line` says what each
//! line is.

mod block;
mod brackets;
mod cage_list;
mod line;
mod listing;
pub mod lookalike;
mod row;
mod source_code;
mod squares;
pub mod statements;
mod wrapped;

use std::cmp::Reverse;

use sudoku::grid::Shape;

use self::block::{Block, Outcome};
use self::brackets::Brackets;
use self::cage_list::CageList;
pub use self::line::{Kind, is_comment};
use self::listing::Listing;
pub use self::row::{Row, is_rule};
use self::wrapped::Wrapped;
use crate::entry::{Entry, Gap, Solutions, Spacing};
use crate::error::{ReadError, ReadFault};
use crate::forms::cells::to_grid;
use crate::span::Span;
use crate::words::heading::Heading;
use crate::words::names;
use crate::words::roles::{self, Role};

/// A title of nothing else heads a part of a puzzle, and not the next puzzle.
#[rustfmt::skip]
const SECTION_WORDS: &[&str] = &[
    "cage", "sum", "total", "region", "layout", "shape", "area", "box", "boxes", "map", "given",
    "clue", "rule", "the", "candidate", "label", "cell",
];

/// Turns lines into parts. An error that it returns is fatal.
pub struct LineReader {
    shape: Shape,
    /// What has been read and not yet taken.
    pub parts: Vec<Entry>,
    /// How many parts there have been.
    pub count: u64,
    // What is waiting for more lines. A new part of any other kind ends it.
    wrapped: Option<Wrapped>,
    block: Block,
    cages: CageList,
    brackets: Brackets,
    heading: Heading,
    listing: Listing,
    /// What has come since the last part or row.
    gap: Gap,
    /// How many elements are open, and how many elements and brackets.
    element_depth: usize,
    depth: Reverse<u8>,
    /// What the next grid has been called.
    role: Role,
    follows_one_liner: bool,
    /// Whether the last parts were a map of cages, and perhaps its totals or givens.
    follows_map: bool,
    is_skipping_section: bool,
}

impl LineReader {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            parts: Vec::new(),
            count: 0,
            wrapped: None,
            block: Block::new(shape),
            cages: CageList::default(),
            brackets: Brackets::new(shape),
            heading: Heading::default(),
            listing: Listing::default(),
            gap: Gap::default(),
            element_depth: 0,
            depth: Reverse(0),
            role: Role::Unmarked,
            follows_one_liner: false,
            follows_map: false,
            is_skipping_section: false,
        }
    }

    /// The entries that `fill` puts into a reader of their own.
    pub fn collect(
        shape: Shape,
        fill: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> Result<Vec<Entry>, ReadError> {
        let (mut reader, mut solutions) = (Self::new(shape), Solutions::new(shape));
        // One field's trouble is not the whole text's.
        reader.listing.count(false);
        fill(&mut reader)?;
        reader.finish()?;
        reader.parts.into_iter().try_for_each(|part| solutions.push(part))?;
        solutions.finish()?;
        Ok(solutions.grouping.finished.into())
    }

    /// The entries in a text of any number of lines.
    pub fn read_all(text: Span, shape: Shape) -> Result<Vec<Entry>, ReadError> {
        Self::collect(shape, |reader| text.lines().try_for_each(|line| reader.read(line).map(drop)))
    }

    /// Whether the next line would go on with a list in source code.
    #[inline]
    pub fn is_in_list(&self) -> bool {
        self.brackets.is_open()
    }

    /// Whether no grid or rule is part-way read.
    pub fn is_at_rest(&self) -> bool {
        !self.is_in_list()
            && self.wrapped.is_none()
            && self.cages.is_empty()
            && self.block.is_at_rest()
    }

    /// Reads whatever was waiting for more lines.
    #[inline]
    pub fn finish(&mut self) -> Result<(), ReadError> {
        if self.is_in_list() {
            let pieces = self.brackets.close();
            self.pieces(pieces)?;
        }
        self.end_runs()
    }

    /// Takes a part that a container has given. Prose right after a line of a list is a damaged one.
    #[inline]
    pub fn add(&mut self, part: Entry, is_one_line: bool) -> Result<(), ReadError> {
        self.finish()?;
        if is_one_line { self.push_one_liner(part) } else { self.push(part) }
    }

    /// Says that the next grid is a solution.
    pub fn mark_solution(&mut self) {
        self.role = Role::Solution;
    }

    pub fn set_element_depth(&mut self, depth: usize) {
        self.element_depth = depth;
        self.set_bracket_depth(0);
    }

    fn set_bracket_depth(&mut self, depth: usize) {
        self.depth = Reverse((self.element_depth + depth) as u8);
        self.gap.depth = self.gap.depth.max(self.depth);
    }

    /// What may part two grids, or two bands of one.
    pub fn blank_line(&mut self) -> Result<(), ReadError> {
        if !self.cages.is_empty() || self.block.is_ended_by_blank() {
            self.end_runs()?;
        }
        if let Spacing::BlankLines(count) = &mut self.gap.spacing {
            *count = count.saturating_add(1);
        }
        Ok(())
    }

    /// A row, or a whole grid written cell by cell.
    pub fn row(&mut self, mut row: Row) -> Result<(), ReadError> {
        use ReadFault::{RowLength, SeveralDigits, UnevenGroups};
        let grid = match &row.cells {
            Some(Ok(cells)) if cells.len() > self.shape.size() => Some(to_grid(cells, self.shape)),
            Some(Err(error))
                if !matches!(*error.fault, RowLength { .. } | UnevenGroups | SeveralDigits) =>
            {
                Some(Err(error.clone()))
            }
            _ => None,
        };
        if let Some(grid) = grid {
            let other =
                grid.is_err().then(|| lookalike::square(&row.text.span().tokens(), self.shape));
            return self.push(other.flatten().unwrap_or_else(|| Entry::of_grid(grid, row.place)));
        }
        if self.block.is_empty() {
            self.end_runs()?;
            // A file may open with its number of puzzles.
            let is_first = self.count == 0 && self.gap.spacing < Spacing::Title;
            if is_first
                && !row.is_intact()
                && row.text.span().trim().is_number()
                && !row.text.span().starts_with("0")
            {
                row.is_doubtful = true;
            }
        }
        (row.gap, row.role) = (self.take_gap(), std::mem::take(&mut self.role));
        if self.block.push(row) { self.end_runs() } else { Ok(()) }
    }

    /// Prose, past which no grid goes on.
    fn title(&mut self, line: Span, is_comment: bool) -> Result<(), ReadError> {
        // A comment may stand inside a grid.
        if !is_comment || self.block.has_whole_grids() {
            self.end_runs()?;
        }
        self.read_role(line);
        let words = if line.len() < 20 { names::words(&line.text()) } else { Vec::new() };
        let is_section =
            !words.is_empty() && words.iter().all(|it| names::is_among(it, SECTION_WORDS));
        let names_variant = !is_section && self.heading.read(line, is_comment);
        self.gap.spacing = match self.gap.spacing {
            Spacing::Title => Spacing::Title,
            _ if is_section => Spacing::default(),
            _ if names_variant || !is_comment => Spacing::Title,
            Spacing::BlankLines(1..) => Spacing::Comment,
            same => same,
        };
        self.follows_one_liner &= is_comment;
        Ok(())
    }

    fn read_role(&mut self, text: Span) {
        self.role = roles::role_in(text).unwrap_or(self.role);
    }

    #[inline]
    fn take_gap(&mut self) -> Gap {
        std::mem::replace(&mut self.gap, Gap { depth: self.depth, spacing: Spacing::default() })
    }

    #[inline(always)]
    fn push_one_liner(&mut self, part: Entry) -> Result<(), ReadError> {
        self.end_runs()?;
        self.listing.count(self.gap.spacing == Spacing::Title);
        self.push(part)?;
        self.follows_one_liner = true;
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, mut part: Entry) -> Result<(), ReadError> {
        self.end_runs()?;
        part.gap = self.take_gap();
        self.emit(part);
        Ok(())
    }

    #[inline(always)]
    fn emit(&mut self, mut part: Entry) {
        let role = std::mem::take(&mut self.role);
        if part.role == Role::Unmarked {
            part.role = role;
        }
        part.entitle(self.heading.over_puzzle());
        self.follows_map = !part.is_only_givens() && part.rules().cage_map.is_some()
            || self.follows_map && (!part.rules().totals.is_empty() || part.givens.is_some());
        (self.follows_one_liner, self.count) = (false, self.count + 1);
        self.parts.push(part);
    }

    #[inline(always)]
    fn end_runs(&mut self) -> Result<(), ReadError> {
        let is_waiting = self.wrapped.is_some() || !self.cages.is_empty() || !self.block.is_empty();
        if is_waiting { self.end_waiting() } else { Ok(()) }
    }

    /// What was waiting began before the latest gap and caption, which are kept for what follows.
    fn end_waiting(&mut self) -> Result<(), ReadError> {
        let (gap, role) = (self.take_gap(), std::mem::take(&mut self.role));
        for part in self.wrapped.take().into_iter().flat_map(Wrapped::finish) {
            self.listing.count(part.gap.spacing == Spacing::Title);
            self.emit(part);
            self.follows_one_liner = true;
        }
        self.cages.finish(self.shape).for_each(|part| self.emit(part));
        for outcome in self.block.end() {
            match outcome {
                Outcome::Part(mut part) => {
                    part.gap = part.gap.and(self.take_gap());
                    self.emit(part);
                }
                Outcome::Line(text, above) => {
                    self.gap = self.gap.and(above);
                    self.no_row(text.span())?;
                }
            }
        }
        self.gap = self.gap.and(gap);
        self.role = if role == Role::Unmarked { self.role } else { role };
        Ok(())
    }
}
