//! Text with no container: lists, drawn grids and pastes from source code. All guessing is here.
//!
//! This file gathers the rows, titles and rules that `line` and the containers find.

mod block;
mod brackets;
mod line;
mod listing;
mod row;
mod rule_lines;
mod source_code;

use sudoku::grid::{Grid, Shape};

use self::block::Block;
use self::brackets::Brackets;
pub use self::line::is_comment;
pub use self::listing::Listing;
pub use self::row::{CellRun, is_rule};
pub use self::rule_lines::in_link;
use self::rule_lines::{DoubleRows, LabelRows};
use super::cells::to_grid;
use super::error::{Place, ReadError, ReadFault, StatedRule};
use super::labels::{self, Label, LabelledGrid};
use super::lookalike::is_full;
use super::span::Span;
use super::variant_forms::names::AddedRules;
use super::variant_forms::titles::{Heading, Mentions};

/// What kind of line came last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Nothing,
    Prose,
    OneLinePuzzle,
    Cage,
    Other,
}

/// Turns lines into grids and damaged ones. An error that it returns is fatal.
pub struct Loose {
    shape: Shape,
    /// Whether a column was asked for, which a grid of several lines cannot give.
    wants_table: bool,
    added: AddedRules,
    /// What has been read and not yet taken.
    pub found: Vec<LabelledGrid>,
    block: Block,
    brackets: Brackets,
    listing: Listing,
    label_rows: LabelRows,
    double_rows: DoubleRows,
    heading: Heading,
    /// How many of those found are known to stand under no variant's title, or are refused for it.
    checked: usize,
    is_skipping_section: bool,
    previous: Previous,
    /// What the next grid has been called.
    label: Label,
}

impl Loose {
    pub fn new(shape: Shape, wants_table: bool, added: AddedRules) -> Self {
        Self {
            shape,
            wants_table,
            added,
            found: Vec::new(),
            block: Block::new(shape),
            brackets: Brackets::new(shape),
            listing: Listing::default(),
            label_rows: LabelRows::default(),
            double_rows: DoubleRows::default(),
            heading: Heading::new(added),
            checked: 0,
            is_skipping_section: false,
            previous: Previous::Nothing,
            label: Label::Unmarked,
        }
    }

    #[inline]
    pub fn take_found(&mut self) -> impl Iterator<Item = LabelledGrid> {
        self.refuse_titled();
        self.checked = 0;
        self.found.drain(..)
    }

    /// Refuses the latest puzzles, if the title over them names a variant.
    #[inline]
    fn refuse_titled(&mut self) {
        let start = std::mem::replace(&mut self.checked, self.found.len());
        if !self.heading.is_in_force() {
            return;
        }
        for (label, grid) in &mut self.found[start..] {
            let is_puzzle = grid.as_ref().is_ok_and(|it| *label != Label::Solution || !is_full(it));
            if let Some(title) = self.heading.over_puzzle().filter(|_| is_puzzle)
                && let Some(rule) = Mentions::rule_in(title.span(), self.added)
            {
                *grid = Err(ReadError::new(title.span().place, ReadFault::Rule(rule)));
            }
        }
    }

    fn read_heading(&mut self, line: Span, is_comment: bool) {
        if self.block.has_whole_grids() {
            self.block.end(&mut self.found);
        }
        self.refuse_titled();
        self.heading.read(line, is_comment);
    }

    pub fn is_outside_lists(&self) -> bool {
        !self.brackets.is_open()
    }

    /// Whether no grid is part-way read.
    pub fn is_at_rest(&self) -> bool {
        self.is_outside_lists() && self.block.is_empty()
    }

    pub fn has_whole_grids(&self) -> bool {
        self.block.has_whole_grids()
    }

    pub fn follows_prose(&self) -> bool {
        self.previous == Previous::Prose
    }

    /// Takes grids that a container has read.
    pub fn add(&mut self, grids: Vec<LabelledGrid>) {
        for (label, grid) in grids {
            self.mark(label);
            self.whole_grid(grid);
            self.previous = Previous::Other;
        }
    }

    /// Says what the next grid is called, unless `label` is no mark.
    pub fn mark(&mut self, label: Label) {
        if label != Label::Unmarked {
            self.label = label;
        }
    }

    /// Prose, past which no grid goes on.
    pub fn title(&mut self, line: Span) {
        self.block.end(&mut self.found);
        self.read_label(line);
        self.read_heading(line, false);
        self.previous = Previous::Prose;
        if let Some((place, layout)) = self.label_rows.push(line, self.shape) {
            self.lone_rule(place, layout);
        }
    }

    /// Takes a rule that belongs to the puzzle before it or after it.
    pub fn lone_rule(&mut self, place: Place, rule: StatedRule) {
        self.previous =
            if matches!(rule, StatedRule::Cage) { Previous::Cage } else { Previous::Other };
        self.block.end(&mut self.found);
        self.found
            .push((Label::Unmarked, Err(ReadError::new(place, ReadFault::LoneRule(rule, None)))));
    }

    /// What may part two grids, or two bands of one.
    pub fn gap(&mut self) {
        self.block.gap(&mut self.found);
    }

    /// A row, or a whole grid written cell by cell.
    pub fn cells(&mut self, mut run: CellRun) -> Result<(), ReadError> {
        if self.wants_table {
            return Err(ReadError::new(run.place, ReadFault::NotATable));
        }
        let is_about_row = |fault: &ReadFault| {
            matches!(
                fault,
                ReadFault::RowLength { .. } | ReadFault::UnevenGroups | ReadFault::PencilMarks
            )
        };
        match run.cells {
            Ok(cells) if cells.len() > self.shape.size() => {
                self.whole_grid(to_grid(&cells, self.shape))
            }
            Err(error) if !is_about_row(&error.fault) => self.whole_grid(Err(error)),
            _ => {
                // A file may open with its number of puzzles.
                run.is_doubtful |= self.previous == Previous::Nothing && is_count(&run);
                self.block.push(run, std::mem::take(&mut self.label), &mut self.found);
            }
        }
        self.previous = Previous::Other;
        Ok(())
    }

    #[inline]
    fn one_liner(&mut self, grid: Result<Grid, ReadError>) {
        self.listing.count(self.previous == Previous::Prose);
        self.previous = Previous::OneLinePuzzle;
        self.whole_grid(grid);
    }

    #[inline]
    fn whole_grid(&mut self, grid: Result<Grid, ReadError>) {
        self.block.end(&mut self.found);
        self.found.push((std::mem::take(&mut self.label), grid));
    }

    fn read_label(&mut self, text: Span) {
        self.mark(labels::label_in(text).unwrap_or_default());
    }
}

fn is_count(run: &CellRun) -> bool {
    run.cells.as_ref().is_err_and(|error| {
        matches!(*error.fault, ReadFault::RowLength { may_have_lost_zeros: true, .. })
    })
}
