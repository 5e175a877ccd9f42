//! Decides what each line is: a comment, a title, a variant's rule, a row or a whole puzzle.

use sudoku::grid::{Grid, Shape};

use super::brackets::Part;
use super::row::{self, CellRun, is_rule};
use super::{Loose, Previous, rule_lines};
use crate::cells::plain_cells;
use crate::error::{ReadError, ReadFault, StatedRule};
use crate::labels::{self, Label};
use crate::lookalike::{Lookalike, is_full, is_spreadsheet_error, lookalikes};
use crate::solutions::SolutionFilter;
use crate::span::{Span, is_bracket};
use crate::variant_forms::names::AddedRules;
use crate::variant_forms::{killer, layout, link};

/// Sections of an .sdk file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 6] =
    ["state", "pencilmarks", "colours", "colors", "pencilmarkcolours", "pencilmarkcolors"];

impl Loose {
    /// The puzzles that `fill` puts into a reader of their own.
    pub fn collect(
        shape: Shape,
        fill: impl FnOnce(&mut Self) -> Result<(), ReadError>,
    ) -> Vec<Result<Grid, ReadError>> {
        let (mut loose, mut puzzles) =
            (Self::new(shape, false, AddedRules::default()), SolutionFilter::<Vec<_>>::new(shape));
        let failure = fill(&mut loose).and_then(|()| loose.finish()).err();
        loose.take_found().for_each(|found| puzzles.push(found));
        puzzles.finish();
        let as_damage =
            |error: ReadError| Err(ReadError::new(error.place, ReadFault::BrokenRecord));
        puzzles.passed.into_iter().chain(failure.map(as_damage)).collect()
    }

    /// The puzzles in a piece of text of any number of lines.
    pub fn read_all(text: Span, shape: Shape) -> Vec<Result<Grid, ReadError>> {
        Self::collect(shape, |loose| text.lines().try_for_each(|line| loose.read(line)))
    }

    /// The quick way through a list of 81 characters a line. Returns false for any other line.
    #[inline]
    pub fn plain_line(&mut self, bytes: &[u8]) -> bool {
        let is_in_list = self.previous == Previous::OneLinePuzzle && self.shape == Shape::CLASSIC;
        let cells = is_in_list.then(|| plain_cells(bytes)).flatten();
        let cells = cells.filter(|cells| layout::of_digits(cells, Shape::CLASSIC).is_none());
        cells.map(|cells| self.one_liner(Ok(cells.into()))).is_some()
    }

    pub fn read(&mut self, line: Span) -> Result<(), ReadError> {
        let trimmed = line.trim();
        if let Some(name) = section_name(trimmed) {
            self.is_skipping_section = PROGRESS_SECTIONS.iter().any(|known| name.is(known));
            self.title(trimmed);
        } else if self.is_skipping_section {
        } else if is_comment(trimmed, self.shape) {
            // A Markdown heading looks the same.
            self.read_label(trimmed);
            self.read_heading(trimmed, true);
        } else if killer::within(trimmed).is_some() {
            self.add(vec![(
                Label::Puzzle,
                Err(ReadError::new(trimmed.place, ReadFault::KillerLine)),
            )]);
        } else if is_rule(line, self.shape) {
            self.read_label(trimmed);
            if trimmed.starts_with("|") {
                self.block.doubt_header();
            }
        } else if line.is_blank() {
            self.empty_line(line)?;
        } else {
            self.free_line(line)?;
        }
        Ok(())
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let parts = self.brackets.close();
        self.parts(parts)?;
        self.brackets.reset_depth();
        self.block.end(&mut self.found);
        Ok(())
    }

    /// A line with no cells in it: blank, or only delimiters.
    fn empty_line(&mut self, line: Span) -> Result<(), ReadError> {
        let is_row =
            |run: &CellRun| run.cells.as_ref().is_ok_and(|it| it.len() == self.shape.size());
        if self.brackets.is_open() {
            let parts = self.brackets.cut(line)?;
            self.parts(parts)?;
        } else if let Some(run) = CellRun::from_line(line, self.shape).filter(is_row)
            && !self.wants_table
        {
            self.cells(run)?;
        } else {
            self.gap();
        }
        if self.previous == Previous::OneLinePuzzle {
            self.previous = Previous::Other;
        }
        Ok(())
    }

    fn free_line(&mut self, line: Span) -> Result<(), ReadError> {
        let found = lookalikes(&line.tokens(), self.shape);
        if found.iter().all(|it| it.grid.is_err()) && link::has_code(line) && !link::is_source(line)
        {
            self.one_liner(Err(ReadError::new(line.trim().place, ReadFault::VariantLink)));
            return Ok(());
        }
        let mut code = line.without_comment();
        if self.read_rule(code, &found) {
            return Ok(());
        }
        if found.is_empty() && !self.brackets.is_open() {
            code = row::without_note(code, self.shape);
        }
        let first_grid = found.first().map_or(line.len(), |first| line.offset_of(first.span));
        if self.brackets.is_open() || code.position(is_bracket).is_some_and(|at| at < first_grid) {
            let parts = self.brackets.cut(code)?;
            let has_cells = parts.iter().any(|part| matches!(part, Part::Cells(_)));
            self.previous = Previous::Other;
            if !has_cells && !self.brackets.is_open() && found.is_empty() {
                self.gap();
                self.read_heading(line, false);
                self.previous = Previous::Prose;
            }
            if let Some((place, layout)) =
                (!has_cells).then(|| self.label_rows.push(code, self.shape)).flatten()
            {
                self.lone_rule(place, layout);
            }
            return self.parts(parts);
        }
        self.brackets.reset_depth();
        if !found.is_empty() {
            self.read_label(line.slice(0..first_grid));
            self.listing.choose(line, found)?.into_iter().for_each(|grid| self.one_liner(grid));
        } else if let Some(run) = CellRun::from_line(code, self.shape) {
            self.cells(run)?;
        } else if let Some((caption, run)) = self.captioned_cells(code) {
            self.title(caption);
            self.cells(run)?;
        } else if self.previous == Previous::OneLinePuzzle
            && self.listing.is_out_of_place(line)
            && !self.label_rows.takes(line, self.shape)
        {
            let text = line.trim();
            self.one_liner(Err(ReadError::new(text.place, ReadFault::NotAPuzzle(text.excerpt()))));
        } else {
            self.title(line);
        }
        Ok(())
    }

    /// Returns false unless a line states a variant's rule. Any puzzles on it are refused.
    fn read_rule(&mut self, code: Span, found: &[Lookalike]) -> bool {
        let (place, shape) = (code.trim().place, self.shape);
        if let Some(rule) = rule_lines::beside(code, found, shape, self.added) {
            let puzzles = found.iter().filter(|it| it.grid.as_ref().is_ok_and(|it| !is_full(it)));
            for _ in 0..puzzles.count().max(1) {
                self.one_liner(Err(ReadError::new(place, ReadFault::Rule(rule.clone()))));
            }
            return true;
        }
        if !found.is_empty() {
            return false;
        }
        if let Some((place, layout)) = self.double_rows.push(code, shape) {
            self.block.drop_damaged_end();
            self.add(vec![(Label::Puzzle, Err(ReadError::new(place, ReadFault::Rule(layout))))]);
            return true;
        }
        let between_grids = self.is_outside_lists() && self.block.has_whole_grids();
        if let Some(rule) = rule_lines::alone(code, between_grids, shape, self.added) {
            if matches!(rule, StatedRule::Cage) {
                // The smallest cages before it were taken for damaged rows.
                self.block.drop_damaged_end();
            }
            self.lone_rule(place, rule);
            return true;
        }
        // A cage of a cell or two is known only by the cages before it.
        self.previous == Previous::Cage
            && !code.has_letters()
            && code.len() < 3 * shape.size()
            && !CellRun::is_intact(code, shape)
    }

    /// Splits a line such as `Input: 5 3 . . 7 . . . .` into its caption and its cells.
    fn captioned_cells<'a>(&self, line: Span<'a>) -> Option<(Span<'a>, CellRun)> {
        let end = line.chars.iter().rposition(|&character| matches!(character, ':' | '='))? + 1;
        let caption = line.slice(0..end);
        let run = CellRun::from_tokens(&line.from(end).tokens(), self.shape)?;
        let is_about_cells = caption.chars[end - 1] == '=' || labels::label_in(caption).is_some();
        let is_substantial = run.cells.is_ok() || line.len() - end > self.shape.cell_count() / 2;
        (is_about_cells && is_substantial).then_some((caption, run))
    }
}

/// Whether a line is a comment, rather than a spreadsheet's `#NUM!` or a puzzle numbered `#12`.
pub fn is_comment(line: Span, shape: Shape) -> bool {
    let line = line.trim();
    let is_numbered_puzzle = || match line.from(1).tokens()[..] {
        [number, ref rest @ ..] if number.len() < 10 && number.is_number() => {
            rest.first().is_some_and(|&next| !lookalikes(&[next], shape).is_empty())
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
