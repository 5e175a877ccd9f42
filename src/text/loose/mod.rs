//! Text with no container: lists, drawn grids and pastes from source code. All guessing is here.

mod block;
mod brackets;
mod listing;
mod row;
mod rule_lines;

use self::block::Block;
use self::brackets::{Brackets, Part};
pub use self::listing::Listing;
pub use self::row::{CellRun, is_rule};
pub use self::rule_lines::in_link;
use self::rule_lines::{DoubleRows, LabelRows};
use super::cells::{plain_cells, to_grid};
use super::error::{Place, ReadError, ReadFault, StatedRule};
use super::labels::{self, Label, LabelledGrid};
use super::lookalike::{Lookalike, is_full, is_spreadsheet_error, lookalikes};
use super::solutions::SolutionFilter;
use super::span::{Span, is_blank_word, is_bracket};
use super::variant_forms::names::AddedRules;
use super::variant_forms::titles::{Heading, Mentions};
use super::variant_forms::{killer, layout, link};
use crate::grid::{Grid, Shape};

/// Sections of an .sdk file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 6] =
    ["state", "pencilmarks", "colours", "colors", "pencilmarkcolours", "pencilmarkcolors"];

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

    fn parts(&mut self, parts: Vec<Part>) -> Result<(), ReadError> {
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

fn is_count(run: &CellRun) -> bool {
    run.cells.as_ref().is_err_and(|error| {
        matches!(*error.fault, ReadFault::RowLength { may_have_lost_zeros: true, .. })
    })
}
