//! Gathering rows into grids.
//!
//! Rows wait until their block ends. Only then is it known that none is missing, which would
//! otherwise shift every later grid by a row without a sign.

use sudoku::grid::{Grid, Shape};

use super::row::Row;
use super::squares::Labelled;
use crate::entry::{Entry, Gap};
use crate::error::{ReadError, ReadFault};
use crate::forms::cells::{Cell, as_whole_grid, to_grid};
use crate::span::{Span, Text};

/// A block longer than this is cut short, so that memory stays flat.
const MOST_ROWS: usize = 4096;

/// The gap above some rows, and the part that they make, or else a line that is no row after all.
type Outcome = (Gap, Result<Entry, Text>);

/// Consecutive rows, perhaps with blank lines among them.
#[derive(Default)]
pub struct Block {
    shape: Shape,
    rows: Vec<Row>,
    /// Where the rows since the last blank line begin.
    piece_start: usize,
    /// How many of the rows are cells, and not only labels.
    cell_rows: usize,
}

impl Block {
    pub fn new(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn push(&mut self, row: Row) {
        self.cell_rows += usize::from(row.cells.is_some());
        self.rows.push(row);
    }

    /// Whether a row should start a new block: it is the first, or a word after whole grids.
    pub fn is_ended_by(&self, row: &Row) -> bool {
        let is_word = row.cells.is_none() && self.rows.last().is_some_and(Row::is_intact);
        self.is_empty()
            || is_word && self.has_whole_grids()
            || self.len() >= MOST_ROWS && self.grid_starts(&self.rows).is_ok()
            || self.len() > MOST_ROWS + 2 * self.shape.size()
    }

    /// Whether a line with no spaces is as long as its last row.
    pub fn is_continued_by(&self, line: Span) -> bool {
        let length = self.rows.last().map(|row| row.text.span().trim().len());
        length == Some(line.trim().len()) && line.trim().len() <= Shape::MAX_SIZE
    }

    /// Whether no grid is part-way read. One word may be a title.
    pub fn is_at_rest(&self) -> bool {
        self.rows.iter().all(|row| row.is_doubtful) && self.len() <= self.cell_rows + 1
    }

    /// Whether the rows, but for damaged ones at their end, are as many as whole grids have.
    pub fn has_whole_grids(&self) -> bool {
        (self.cell_rows - self.damaged_end()).is_multiple_of(self.shape.size())
    }

    /// Whether any row is only labels.
    pub fn has_labels(&self) -> bool {
        self.len() > self.cell_rows
    }

    pub fn drop_damaged_end(&mut self) {
        self.cell_rows -= self.damaged_end();
        self.rows.truncate(self.len() - self.damaged_end());
        self.piece_start = self.piece_start.min(self.len());
    }

    /// Looks back no further than a grid's rows.
    fn damaged_end(&self) -> usize {
        self.rows.iter().rev().take(self.shape.size() - 1).map_while(Row::damage).count()
    }

    /// Takes a ruled line. In a Markdown table, a lone empty row above it may be the header.
    pub fn doubt_header(&mut self, ruled: Span) {
        let is_first = ruled.starts_with("|") && self.cell_rows % self.shape.size() == 1;
        if let Some(row) = self.rows.last_mut().filter(|_| is_first) {
            row.is_doubtful |= row.is_intact() && row.text.span().is_blank();
        }
    }

    /// Takes a blank line, and returns whether it ends a grid. After too few rows it may part two bands.
    pub fn is_ended_by_blank(&mut self) -> bool {
        let widths = 4..=self.len() - self.piece_start;
        let is_square = |last: &Row| widths.contains(&last.labels().len());
        let is_ended = self.is_piece_whole() || self.rows.last().is_some_and(is_square);
        self.piece_start = if is_ended { self.piece_start } else { self.len() };
        is_ended
    }

    fn is_piece_whole(&self) -> bool {
        let piece = self.rows[self.piece_start..].iter();
        piece.filter(|it| it.cells.is_some()).count() >= self.shape.size()
    }

    /// Something that is not a row has come: no grid goes on past it.
    pub fn end(&mut self) -> Vec<Outcome> {
        let cut = if self.is_piece_whole() { self.piece_start } else { self.len() };
        let mut rows = std::mem::replace(self, Self::new(self.shape)).rows;
        let last_piece = rows.split_off(cut);
        let pieces = [rows, last_piece].into_iter().filter(|rows| !rows.is_empty());
        pieces.flat_map(|rows| self.read(rows)).collect()
    }

    /// Takes out what is no plain grid, and reads the rows between.
    fn read(&self, mut rows: Vec<Row>) -> Vec<Outcome> {
        // Dashes alone are blanks only beside rows as wide that have such blanks too.
        let has_dashes = |row: &&Row| row.text.span().contains('-') && !row.is_all_dashes();
        let widths: Vec<_> = rows.iter().filter(has_dashes).map(|row| row.labels().len()).collect();
        rows.retain(|row| !row.is_all_dashes() || widths.contains(&row.labels().len()));
        if rows.iter().all(Row::is_intact) && self.grid_starts(&rows).is_ok() {
            return self.grids(&rows);
        }
        let labels: Vec<_> = rows.iter().map(Row::labels).collect();
        let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
        while let Some(row) = rows.get(at) {
            let rest = Labelled { rows: &rows[at..], labels: &labels[at..], shape: self.shape };
            let (outcome, count) = match rest.read() {
                Some((entry, count)) => (Some(placed(entry, &rows[at..at + count])), count),
                None => (row.cells.is_none().then(|| (row.gap, Err(row.text.clone()))), 1),
            };
            if let Some(outcome) = outcome {
                found.extend(self.grids(&rows[start..at]).into_iter().chain([outcome]));
                start = at + count;
            }
            at += count;
        }
        found.extend(self.grids(&rows[start..]));
        found
    }

    fn grids(&self, rows: &[Row]) -> Vec<Outcome> {
        let size = self.shape.size();
        let grid = |rows: &[Row]| placed(Entry::of_grid(self.join(rows), rows[0].place), rows);
        let each = |starts: Vec<_>| starts.iter().map(|&at| grid(&rows[at..at + size])).collect();
        self.grid_starts(rows).map_or_else(|fault| self.report(rows, fault), each)
    }

    fn join(&self, rows: &[Row]) -> Result<Grid, ReadError> {
        rows.iter().find_map(Row::damage).map_or(Ok(()), Err)?;
        let cells: Vec<_> =
            rows.iter().flat_map(|it| it.cells.iter().flatten().flatten()).cloned().collect();
        // A spare empty field is safe to drop only if it cannot be the first, or one in the middle.
        let is_sure = rows.iter().all(|row| row.is_padded)
            && !cells.iter().step_by(rows.len()).all(Cell::is_empty);
        let is_unsure =
            |(row, cells): &(&Row, &[Cell])| row.is_padded && cells.iter().any(Cell::is_empty);
        let (found, shape) = (rows.len() + 1, self.shape);
        let fault = ReadFault::RowLength { found, shape, may_have_lost_zeros: false };
        let unsure = rows.iter().zip(cells.chunks(rows.len())).find(is_unsure).filter(|_| !is_sure);
        unsure.map_or_else(|| to_grid(&cells, shape), |it| Err(ReadError::new(it.0.place, fault)))
    }

    /// Reports rows that do not make whole grids.
    fn report(&self, rows: &[Row], fault: ReadFault) -> Vec<Outcome> {
        let sure: Vec<_> = rows.iter().filter(|row| !row.is_doubtful).collect();
        let Some(first) = sure.first() else { return Vec::new() };
        let damage = |error, rows: &[Row]| placed(Entry::of_grid(Err(error), rows[0].place), rows);
        let is_few = sure.len() < (self.shape.size() - 1).min(first.labels().len());
        if is_few && sure.iter().all(|row| row.damage().is_some()) {
            // Not one good row: these are the remains of one-line puzzles.
            let each = rows.chunks(1).filter(|it| !it[0].is_doubtful);
            let remains = |row: &[Row]| Some(damage(as_whole_grid(row[0].damage()?), row));
            return each.filter_map(remains).collect();
        }
        let error = sure.iter().find_map(|row| row.damage());
        vec![damage(error.unwrap_or_else(|| ReadError::new(first.place, fault)), rows)]
    }

    /// Where each grid starts, if there is exactly one way to cover all the undoubted rows.
    fn grid_starts(&self, rows: &[Row]) -> Result<Vec<usize>, ReadFault> {
        let size = self.shape.size();
        let has_gaps = rows.iter().skip(1).any(|it| it.gap.is_spaced());
        let follows_gap =
            |at: usize| at == 0 || rows[at].gap.is_spaced() || rows[at - 1].is_doubtful;
        let is_sure = |rows: &[Row]| !rows.iter().all(|row| row.is_doubtful);
        let fits_at =
            |at| (!has_gaps || follows_gap(at)) && rows.get(at..at + size).is_some_and(is_sure);
        // ways[n]: how many ways there are to cover the rows from n on, counted as far as two.
        let mut ways = vec![1_u8; rows.len() + 1];
        for start in (0..rows.len()).rev() {
            let skipping = if rows[start].is_doubtful { ways[start + 1] } else { 0 };
            let taking = if fits_at(start) { ways[start + size] } else { 0 };
            ways[start] = (skipping + taking).min(2);
        }
        let next = |from: usize| (from..rows.len()).find(|&at| fits_at(at) && ways[at + size] == 1);
        match ways[0] {
            0 => Err(ReadFault::RowCount { found: rows.len(), shape: self.shape }),
            1 => Ok(std::iter::successors(next(0), |&start| next(start + size)).collect()),
            _ => Err(ReadFault::UnclearEmptyRows),
        }
    }
}

/// An entry, with what stood above its rows.
fn placed(mut entry: Entry, rows: &[Row]) -> Outcome {
    entry.last_line = rows[rows.len() - 1].place.line;
    (rows[0].gap, Ok(entry.with_role(rows[0].role)))
}
