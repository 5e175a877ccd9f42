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

/// What some rows turn out to be.
pub enum Outcome {
    Part(Entry),
    /// A line that is no row after all, and the gap above it.
    Line(Text, Gap),
}

/// Consecutive rows, perhaps with blank lines among them.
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
        Self { shape, rows: Vec::new(), piece_start: 0, cell_rows: 0 }
    }

    /// Returns whether the block is so long that it should end here.
    pub fn push(&mut self, row: Row) -> bool {
        self.cell_rows += usize::from(row.cells.is_some());
        self.rows.push(row);
        let length = self.rows.len();
        length >= MOST_ROWS
            && (length > MOST_ROWS + 2 * self.shape.size() || self.grid_starts(&self.rows).is_ok())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a line is written as its last row is.
    pub fn is_continued_by(&self, line: Span) -> bool {
        self.rows.last().is_some_and(|row| row.text.span().trim().len() == line.trim().len())
    }

    /// Whether no grid is part-way read.
    pub fn is_at_rest(&self) -> bool {
        self.rows.iter().all(|row| row.is_doubtful) && self.rows.len() <= self.cell_rows + 1
    }

    /// Whether the rows, but for damaged ones at their end, are as many as whole grids have.
    pub fn has_whole_grids(&self) -> bool {
        (self.cell_rows - self.damaged_end()).is_multiple_of(self.shape.size())
    }

    /// Forgets the damaged rows at its end.
    pub fn drop_damaged_end(&mut self) {
        self.cell_rows -= self.damaged_end();
        self.rows.truncate(self.rows.len() - self.damaged_end());
        self.piece_start = self.piece_start.min(self.rows.len());
    }

    /// Looks back no further than a grid's rows.
    fn damaged_end(&self) -> usize {
        let latest = self.rows.iter().rev().take(self.shape.size() - 1);
        latest.take_while(|row| matches!(row.cells, Some(Err(_)))).count()
    }

    /// The rule under the header of a Markdown table. A lone empty row above it may be that header.
    pub fn doubt_header(&mut self) {
        if let Some(row) = self.rows[self.piece_start..]
            .last_mut()
            .filter(|_| self.cell_rows % self.shape.size() == 1)
        {
            row.is_doubtful |= row.good_cells().is_some_and(|it| it.iter().all(Cell::is_empty));
        }
    }

    /// Takes a blank line, and returns whether it ends a grid. After too few rows it may part two bands.
    pub fn is_ended_by_blank(&mut self) -> bool {
        let piece = &self.rows[self.piece_start..];
        let count = piece.iter().filter(|row| row.cells.is_some()).count();
        let is_square = |last: &Row| (4..=piece.len()).contains(&last.labels().len());
        let is_ended = count >= self.shape.size() || piece.last().is_some_and(is_square);
        if !is_ended {
            self.piece_start = self.rows.len();
        }
        is_ended
    }

    /// Something that is not a row has come: no grid goes on past it.
    pub fn end(&mut self) -> Vec<Outcome> {
        let Self { mut rows, piece_start, .. } = std::mem::replace(self, Self::new(self.shape));
        let is_whole =
            rows[piece_start..].iter().filter(|it| it.cells.is_some()).count() >= self.shape.size();
        let last_piece = rows.split_off(if is_whole { piece_start } else { rows.len() });
        let mut found = Vec::new();
        self.read(rows, &mut found);
        self.read(last_piece, &mut found);
        found
    }

    /// Takes out what is no plain grid, and reads the rows between.
    fn read(&self, mut rows: Vec<Row>, found: &mut Vec<Outcome>) {
        if rows.iter().any(|row| row.is_doubtful) {
            // Dashes are blanks only beside rows as wide that have such blanks too.
            let dashed = rows.iter().filter(|row| row.has_dash() && !row.is_all_dashes());
            let widths: Vec<_> = dashed.map(|row| row.labels().len()).collect();
            rows.retain(|row| !row.is_all_dashes() || widths.contains(&row.labels().len()));
        }
        if rows.iter().all(Row::is_intact) {
            return self.read_grids(&rows, found);
        }
        let labels: Vec<_> = rows.iter().map(Row::labels).collect();
        let all = Labelled { rows: &rows, labels: &labels, shape: self.shape };
        let (mut start, mut at) = (0, 0);
        while let Some(row) = rows.get(at) {
            let (outcome, count) = match all.from(at).read() {
                Some((entry, count)) => (placed(entry, &rows[at..at + count]), count),
                None if row.cells.is_none() => (Outcome::Line(row.text.clone(), row.gap), 1),
                None => {
                    at += 1;
                    continue;
                }
            };
            self.read_grids(&rows[start..at], found);
            found.push(outcome);
            (start, at) = (at + count, at + count);
        }
        self.read_grids(&rows[start..], found);
    }

    fn read_grids(&self, rows: &[Row], found: &mut Vec<Outcome>) {
        match self.grid_starts(rows) {
            Ok(starts) => found.extend(starts.into_iter().map(|start| {
                let rows = &rows[start..start + self.shape.size()];
                placed(Entry::of_grid(self.join(rows), rows[0].place), rows)
            })),
            Err(fault) => self.report(rows, fault, found),
        }
    }

    fn join(&self, rows: &[Row]) -> Result<Grid, ReadError> {
        let mut cells = Vec::with_capacity(self.shape.cell_count());
        for row in rows.iter().filter_map(|row| row.cells.as_ref()) {
            cells.extend_from_slice(row.as_ref().map_err(ReadError::clone)?);
        }
        // A spare empty field is safe to drop only if it cannot be the first, or one in the middle.
        let is_sure = rows.iter().all(|row| row.is_padded)
            && !cells.iter().step_by(rows.len()).all(Cell::is_empty);
        let is_unsure = |(row, cells): &(&Row, &[Cell])| {
            row.is_padded && !is_sure && cells.iter().any(Cell::is_empty)
        };
        if let Some((row, _)) = rows.iter().zip(cells.chunks(rows.len())).find(is_unsure) {
            let (found, shape) = (rows.len() + 1, self.shape);
            let fault = ReadFault::RowLength { found, shape, may_have_lost_zeros: false };
            return Err(ReadError::new(row.place, fault));
        }
        to_grid(&cells, self.shape)
    }

    /// Reports rows that do not make whole grids.
    fn report(&self, rows: &[Row], fault: ReadFault, found: &mut Vec<Outcome>) {
        let labels: Vec<_> = rows.iter().map(Row::labels).collect();
        let layout = Labelled { rows, labels: &labels, shape: self.shape }.damaged_layout(true);
        if let Some((entry, _)) = layout.filter(|&(_, count)| count == rows.len()) {
            return found.push(placed(entry, rows));
        }
        let sure: Vec<_> = rows.iter().filter(|row| !row.is_doubtful).collect();
        let Some(first) = sure.first() else { return };
        let damage = |row: &Row| row.cells.as_ref()?.as_ref().err().cloned();
        let is_other_size =
            labels.iter().all(|it| it.len() == labels[0].len() && it.len() <= sure.len());
        if sure.iter().all(|row| damage(row).is_some())
            && sure.len() < self.shape.size() - 1
            && !is_other_size
        {
            // Not one good row: these are the remains of one-line puzzles.
            found.extend(sure.iter().filter_map(|&row| {
                let entry = Entry::of_grid(Err(as_whole_grid(damage(row)?)), row.place);
                Some(placed(entry, std::slice::from_ref(row)))
            }));
        } else {
            let error = sure.iter().find_map(|row| damage(row));
            let error = error.unwrap_or_else(|| ReadError::new(first.place, fault));
            found.push(placed(Entry::of_grid(Err(error), first.place), rows));
        }
    }

    /// Where each grid starts, if there is exactly one way to cover all the undoubted rows.
    fn grid_starts(&self, rows: &[Row]) -> Result<Vec<usize>, ReadFault> {
        let size = self.shape.size();
        let has_gaps = rows.iter().skip(1).any(|row| !row.gap.is_unspaced());
        let fits_at = |start: usize| {
            let is_aligned = !has_gaps
                || start == 0
                || !rows[start].gap.is_unspaced()
                || rows[start - 1].is_doubtful;
            is_aligned
                && rows
                    .get(start..start + size)
                    .is_some_and(|grid| grid.iter().any(|row| !row.is_doubtful))
        };
        // ways[n]: how many ways there are to cover the rows from n on, counted as far as two.
        let mut ways = vec![1_u8; rows.len() + 1];
        for start in (0..rows.len()).rev() {
            let skipping = if rows[start].is_doubtful { ways[start + 1] } else { 0 };
            let taking = if fits_at(start) { ways[start + size] } else { 0 };
            ways[start] = (skipping + taking).min(2);
        }
        match ways[0] {
            0 => return Err(ReadFault::RowCount { found: rows.len(), shape: self.shape }),
            1 => {}
            _ => return Err(ReadFault::UnclearEmptyRows),
        }
        let (mut starts, mut at) = (Vec::new(), 0);
        while at < rows.len() {
            if fits_at(at) && ways[at + size] == 1 {
                starts.push(at);
                at += size;
            } else {
                at += 1;
            }
        }
        Ok(starts)
    }
}

/// An entry, with what stood above its rows.
fn placed(mut entry: Entry, rows: &[Row]) -> Outcome {
    (entry.gap, entry.role) = (rows[0].gap, rows[0].role);
    entry.last_line = rows[rows.len() - 1].place.line;
    Outcome::Part(entry)
}
