//! Deciding what each line is, and handing it to the part that reads it.

use super::block::{Block, Found};
use super::brackets::{Brackets, Part};
use super::cells::{plain_cells, read_grid, to_grid};
use super::decode::decode_line;
use super::error::{Fault, Place, ReadError};
use super::labels::{self, Label};
use super::long_row::LongRow;
use super::markup::{self, Xml};
use super::record::{self, Candidate, candidates};
use super::row::{self, Run};
use super::span::{Span, is_bracket};
use super::table::{Column, Table};
use crate::grid::{Grid, Shape};

/// What kind of line came last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Nothing,
    Prose,
    OneLinePuzzle,
    Other,
}

/// Turns lines into grids and errors.
pub struct Parser {
    shape: Shape,
    column: Option<Column>,
    /// What has been read and not yet taken.
    pub found: Vec<Found>,
    block: Block,
    brackets: Brackets,
    table: Option<Table>,
    long_row: Option<LongRow>,
    xml: Option<Xml>,
    skipping_section: bool,
    previous: Previous,
    /// The last line of prose, which may turn out to be a table's header.
    prose: Option<(Place, Vec<char>)>,
    label: Label,
    /// How many one-line puzzles have been read, and how many had prose right above them.
    one_liners: u64,
    titled_one_liners: u64,
    /// Whether lines have held both a puzzle and its solution.
    has_solutions: bool,
    chars: Vec<char>,
}

impl Parser {
    pub fn new(shape: Shape, column: Option<Column>) -> Self {
        Self {
            shape,
            column,
            found: Vec::new(),
            block: Block::new(shape),
            brackets: Brackets::new(shape),
            table: None,
            long_row: None,
            xml: None,
            skipping_section: false,
            previous: Previous::Nothing,
            prose: None,
            label: Label::Puzzle,
            one_liners: 0,
            titled_one_liners: 0,
            has_solutions: false,
            chars: Vec::new(),
        }
    }

    /// Reads one line. An error returned here is fatal; damaged puzzles go to `found`.
    pub fn line(&mut self, place: Place, bytes: &[u8]) -> Result<(), ReadError> {
        let is_in_plain_list =
            self.previous == Previous::OneLinePuzzle && self.table.is_none() && !self.has_solutions;
        if is_in_plain_list
            && self.long_row.is_none()
            && self.shape == Shape::CLASSIC
            && let Some(cells) = plain_cells(bytes)
        {
            self.one_liner(Ok(Grid::from_checked(self.shape, &cells)));
            return Ok(());
        }
        let mut chars = std::mem::take(&mut self.chars);
        decode_line(bytes, &mut chars);
        let line = Span { chars: &chars, place };
        let outcome = match self.long_row.as_mut().map(|row| row.push(line)) {
            Some(true) => Ok(()),
            Some(false) => self.end_long_row(),
            None => self.classify(line, true),
        };
        self.chars = chars;
        outcome
    }

    /// Reads whatever was waiting for more lines.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        self.end_long_row()?;
        let parts = self.brackets.close();
        self.parts(parts)?;
        self.block.end(&mut self.found);
        Ok(())
    }

    fn end_long_row(&mut self) -> Result<(), ReadError> {
        let Some(row) = self.long_row.take() else { return Ok(()) };
        let Some((place, chars)) = row.joined(self.shape) else {
            return row.lines().try_for_each(|line| self.classify(line, false));
        };
        let outcome = self.classify(Span { chars: &chars, place }, false);
        for error in self.found.iter_mut().filter_map(|(_, grid)| grid.as_mut().err()) {
            error.place = error.place.map(|place| row.locate(place));
        }
        outcome
    }

    fn classify(&mut self, line: Span, may_span_lines: bool) -> Result<(), ReadError> {
        let trimmed = line.trim();
        if self.xml.is_none() && Xml::starts_at(trimmed) {
            self.block.end(&mut self.found);
            self.xml = Some(Xml::default());
            self.previous = Previous::Other;
        }
        if let Some(xml) = &mut self.xml {
            let grids = xml
                .data(line)
                .into_iter()
                .map(|data| read_grid(&data.tokens(), data.place, self.shape));
            self.found.extend(grids.map(|grid| (Label::Puzzle, grid)));
            self.xml.take_if(|_| trimmed.text().ends_with("</opensudoku>"));
            return Ok(());
        }
        if let Some(skip) = markup::section(trimmed) {
            self.skipping_section = skip;
            self.title(trimmed);
            return Ok(());
        }
        let is_comment = ["#", "//", "%", "```"].iter().any(|start| trimmed.starts_with(start))
            && !record::is_spreadsheet_error(trimmed)
            && !self.table.as_ref().is_some_and(|table| table.has_row(line, self.shape));
        if self.skipping_section || is_comment || row::is_rule(line, self.shape) {
            return Ok(());
        }
        if may_span_lines && !self.brackets.is_open() {
            self.long_row = LongRow::start(line, Table::delimiters(self.table.as_ref()));
            if self.long_row.is_some() {
                return Ok(());
            }
        }
        if line.tokens().is_empty() && !trimmed.chars.iter().any(|&character| is_bracket(character))
        {
            return self.empty_line(line);
        }
        if self.table_row(line)? {
            return Ok(());
        }
        self.free_line(line)
    }

    /// A line with no cells in it: blank, or only delimiters.
    fn empty_line(&mut self, line: Span) -> Result<(), ReadError> {
        let is_among_puzzles =
            self.table.is_some() || self.column.is_some() || self.brackets.is_open();
        match Run::from_line(line, self.shape) {
            Some(run)
                if !is_among_puzzles
                    && run.cells.as_ref().is_ok_and(|cells| cells.len() == self.shape.size()) =>
            {
                self.cells(run)?
            }
            _ if self.brackets.is_open() => {
                let parts = self.brackets.cut(line)?;
                self.parts(parts)?;
            }
            _ => self.block.gap(&mut self.found),
        }
        if self.previous == Previous::OneLinePuzzle {
            self.previous = Previous::Other;
        }
        Ok(())
    }

    /// Reads a line as a row of a table, if there is or now begins one.
    fn table_row(&mut self, line: Span) -> Result<bool, ReadError> {
        if self.table.take_if(|table| table.is_header(line, self.shape)).is_some() {
            self.title(line);
            return Ok(true);
        }
        if self.table.is_none()
            && !self.brackets.is_open()
            && (self.previous == Previous::Prose || self.column.is_some())
        {
            let header = self.prose.as_ref().map(|(place, chars)| Span { chars, place: *place });
            self.table = Table::detect(header, line, self.column.as_ref(), self.shape)?;
        }
        let Some(table) = &self.table else { return Ok(false) };
        let grid = table.read(line, self.shape);
        let is_footer = self.previous == Previous::Other && grid.is_err() && self.is_prose(line);
        if !is_footer {
            self.label = Label::Puzzle;
            self.one_liner(grid);
        }
        Ok(true)
    }

    fn is_prose(&self, line: Span) -> bool {
        line.trim().chars[0].is_alphabetic()
            && candidates(&line.tokens(), self.shape).is_empty()
            && line.fields(',').iter().filter(|field| !field.trim().is_empty()).count() == 1
    }

    /// A line outside any table or markup.
    fn free_line(&mut self, line: Span) -> Result<(), ReadError> {
        let found = candidates(&line.tokens(), self.shape);
        let code = line.without_comment();
        let first_bracket = code.position(is_bracket);
        let is_in_list = found
            .first()
            .is_none_or(|first| first_bracket.is_some_and(|at| at < line.offset_of(first.span)));
        if self.brackets.is_open() || first_bracket.is_some() && is_in_list {
            let parts = self.brackets.cut(code)?;
            let is_title = !parts.iter().any(|part| matches!(part, Part::Cells(_)))
                && !self.brackets.is_open();
            self.previous = Previous::Other;
            if is_title && found.is_empty() {
                self.block.gap(&mut self.found);
                self.remember_prose(line);
            }
            return self.parts(parts);
        }
        self.brackets.reset_depth();
        if !found.is_empty() {
            return self.record(line, found);
        }
        if let Some(run) = Run::from_line(code, self.shape) {
            return self.cells(run);
        }
        if let Some((label, run)) = self.captioned_cells(code) {
            self.title(label);
            return self.cells(run);
        }
        let is_out_of_place = self.previous == Previous::OneLinePuzzle
            && self.titled_one_liners * 2 <= self.one_liners + 1
            && !labels::is_heading(line)
            && line.trim().len() > 3;
        if is_out_of_place && self.titled_one_liners < self.one_liners {
            let text = line.trim();
            self.one_liner(Err(ReadError::new(text.place, Fault::NotAPuzzle(text.excerpt()))));
        } else {
            self.title(line);
        }
        Ok(())
    }

    /// Splits a line such as `Input: 5 3 . . 7 . . . .` into its caption and its cells.
    fn captioned_cells<'a>(&self, line: Span<'a>) -> Option<(Span<'a>, Run)> {
        let end = line.chars.iter().rposition(|&character| matches!(character, ':' | '='))? + 1;
        let (caption, run) =
            (line.slice(0..end), Run::from_tokens(&line.from(end).tokens(), self.shape)?);
        let is_about_cells = caption.chars[end - 1] == '=' || labels::label_in(caption).is_some();
        let is_substantial = run.cells.is_ok() || line.len() - end > self.shape.cell_count() / 2;
        (is_about_cells && is_substantial).then_some((caption, run))
    }

    /// A line with one or more whole grids on it.
    fn record(&mut self, line: Span, found: Vec<Candidate>) -> Result<(), ReadError> {
        self.read_label(line.slice(0..line.offset_of(found[0].span)));
        let count = found.len();
        let starts_empty = line.starts_with(",") || line.starts_with(";");
        let lacks_puzzle = |solution: &Candidate| {
            starts_empty || self.has_solutions && line.trim().len() > solution.span.len()
        };
        let grid = match record::likeliest(found) {
            Ok(only) if only.is_full() && count == 1 && lacks_puzzle(&only) => {
                Err(ReadError::new(line.place, Fault::MissingPuzzle))
            }
            Ok(best) if count > 1 => {
                self.has_solutions |= best.grid.is_ok() && !best.is_full();
                record::unless_rounded(best)
            }
            Ok(only) => only.grid,
            Err(_) if self.one_liners > 0 => Err(ReadError::new(line.place, Fault::SeveralOnLine)),
            Err(tied) => {
                return Err(ReadError::new(
                    line.place,
                    Fault::AmbiguousColumns(tied.iter().map(usize::to_string).collect()),
                ));
            }
        };
        self.one_liner(grid);
        Ok(())
    }

    fn parts(&mut self, parts: Vec<Part>) -> Result<(), ReadError> {
        for part in parts {
            match part {
                Part::Cells(run) => self.cells(run)?,
                Part::Gap => self.block.gap(&mut self.found),
                Part::Text(text) => {
                    let mut read = 0;
                    for candidate in candidates(&text.tokens(), self.shape) {
                        let start = text.offset_of(candidate.span);
                        self.read_label(text.slice(read..start));
                        read = start + candidate.span.len();
                        self.whole_grid(candidate.grid);
                    }
                    self.read_label(text.from(read));
                }
            }
        }
        Ok(())
    }

    /// A row, or a whole grid written cell by cell.
    fn cells(&mut self, mut run: Run) -> Result<(), ReadError> {
        if self.column.is_some() {
            return Err(ReadError::new(run.place, Fault::NotATable));
        }
        match run.cells {
            Ok(cells) if cells.len() > self.shape.size() => {
                self.whole_grid(to_grid(&cells, self.shape))
            }
            Err(error)
                if !matches!(
                    *error.fault,
                    Fault::RowLength { .. } | Fault::UnevenGroups | Fault::PencilMarks
                ) =>
            {
                self.whole_grid(Err(error))
            }
            _ => {
                // A file may open with its number of puzzles.
                run.is_doubtful |= self.previous == Previous::Nothing && is_count(&run);
                self.block.push(run, std::mem::take(&mut self.label), &mut self.found);
            }
        }
        self.previous = Previous::Other;
        Ok(())
    }

    fn one_liner(&mut self, grid: Result<Grid, ReadError>) {
        self.one_liners += 1;
        self.titled_one_liners += u64::from(self.previous == Previous::Prose);
        self.previous = Previous::OneLinePuzzle;
        self.whole_grid(grid);
    }

    fn whole_grid(&mut self, grid: Result<Grid, ReadError>) {
        self.block.end(&mut self.found);
        self.found.push((std::mem::take(&mut self.label), grid));
    }

    fn title(&mut self, line: Span) {
        self.block.end(&mut self.found);
        self.label = labels::label_in(line).unwrap_or_default();
        self.remember_prose(line);
    }

    fn remember_prose(&mut self, line: Span) {
        self.prose = Some((line.place, line.chars.to_vec()));
        self.previous = Previous::Prose;
    }

    fn read_label(&mut self, text: Span) {
        self.label = labels::label_in(text).unwrap_or(self.label);
    }
}

fn is_count(run: &Run) -> bool {
    run.cells.as_ref().is_err_and(|error| {
        matches!(*error.fault, Fault::RowLength { may_have_lost_zeros: true, .. })
    })
}
