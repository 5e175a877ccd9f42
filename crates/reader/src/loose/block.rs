//! Gathering rows into grids.
//!
//! Rows wait until their block ends. Only then is it known that none is missing, which would
//! otherwise shift every later grid by a row without a sign.

use sudoku::grid::{Grid, Shape};

use super::row::CellRun;
use crate::cells::{Blank, Cell, as_whole_grid, to_grid};
use crate::error::{ReadError, ReadFault};
use crate::labels::{Label, LabelledGrid};

/// A block longer than this is cut short, so that memory stays flat.
const MOST_ROWS: usize = 4096;

struct Row {
    run: CellRun,
    label: Label,
    follows_gap: bool,
}

/// Consecutive rows, perhaps with blank lines among them.
pub struct Block {
    shape: Shape,
    rows: Vec<Row>,
    /// Where the rows since the last gap begin.
    piece_start: usize,
}

impl Block {
    pub fn new(shape: Shape) -> Self {
        Self { shape, rows: Vec::new(), piece_start: 0 }
    }

    pub fn push(&mut self, run: CellRun, label: Label, found: &mut Vec<LabelledGrid>) {
        let follows_gap = self.piece_start == self.rows.len();
        self.rows.push(Row { run, label, follows_gap });
        let length = self.rows.len();
        if length >= MOST_ROWS
            && (length > MOST_ROWS + 2 * self.shape.size() || self.grid_starts(&self.rows).is_ok())
        {
            self.end(found);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| row.run.is_doubtful)
    }

    /// Whether the rows, but for damaged ones at their end, are as many as whole grids have.
    pub fn has_whole_grids(&self) -> bool {
        self.undamaged_end().is_multiple_of(self.shape.size())
    }

    /// Forgets the damaged rows after whole grids.
    pub fn drop_damaged_end(&mut self) {
        if self.has_whole_grids() {
            self.rows.truncate(self.undamaged_end());
            self.piece_start = self.piece_start.min(self.rows.len());
        }
    }

    /// Looks back no further than a grid's rows.
    fn undamaged_end(&self) -> usize {
        let latest = self.rows.iter().rev().take(self.shape.size() - 1);
        self.rows.len() - latest.take_while(|row| row.run.cells.is_err()).count()
    }

    /// The rule under the header of a Markdown table. A lone empty row above it may be that header.
    pub fn doubt_header(&mut self) {
        if let [row] = &mut self.rows[self.piece_start..] {
            row.run.is_doubtful |=
                row.run.cells.iter().flatten().all(Cell::is_empty) && row.run.cells.is_ok();
        }
    }

    /// A blank line. It ends a grid, unless the rows are too few: then it may part two bands.
    pub fn gap(&mut self, found: &mut Vec<LabelledGrid>) {
        if self.rows.len() - self.piece_start >= self.shape.size() {
            self.end(found);
        }
        self.piece_start = self.rows.len();
    }

    /// Something that is not a row: no grid goes on past it.
    #[inline]
    pub fn end(&mut self, found: &mut Vec<LabelledGrid>) {
        if !self.rows.is_empty() {
            self.end_rows(found);
        }
    }

    fn end_rows(&mut self, found: &mut Vec<LabelledGrid>) {
        let mut rows = std::mem::take(&mut self.rows);
        let piece_start = std::mem::take(&mut self.piece_start);
        let last_piece = if rows.len() - piece_start >= self.shape.size() {
            rows.split_off(piece_start)
        } else {
            Vec::new()
        };
        self.emit(rows, found);
        self.emit(last_piece, found);
    }

    fn emit(&self, mut rows: Vec<Row>, found: &mut Vec<LabelledGrid>) {
        let has_dash = |row: &Row| {
            row.run.cells.iter().flatten().any(|cell| cell.blank() == Some(Blank::DASH))
        };
        if !rows.iter().any(|row| !row.run.is_doubtful && has_dash(row)) {
            rows.retain(|row| !has_dash(row));
        }
        let starts = match self.grid_starts(&rows) {
            Ok(starts) => starts,
            Err(fault) => return self.report(rows, fault, found),
        };
        for start in starts {
            let grid_rows = &mut rows[start..start + self.shape.size()];
            found.push((grid_rows[0].label, self.join(grid_rows)));
        }
    }

    fn join(&self, rows: &mut [Row]) -> Result<Grid, ReadError> {
        let mut cells = Vec::with_capacity(self.shape.cell_count());
        for row in rows.iter_mut() {
            cells.extend(std::mem::replace(&mut row.run.cells, Ok(Vec::new()))?);
        }
        // A spare empty field is safe to drop only if it cannot be the first, or one in the middle.
        let has_empty = |row: &[Cell]| row.iter().any(Cell::is_empty);
        let is_sure = rows.iter().all(|row| row.run.is_padded)
            && !cells.iter().step_by(rows.len()).all(Cell::is_empty);
        let unsure = rows
            .iter()
            .zip(cells.chunks(rows.len()))
            .find(|(row, cells)| row.run.is_padded && has_empty(cells) && !is_sure);
        if let Some((row, _)) = unsure {
            let fault = ReadFault::RowLength {
                found: rows.len() + 1,
                shape: self.shape,
                may_have_lost_zeros: false,
            };
            return Err(ReadError::new(row.run.place, fault));
        }
        to_grid(&cells, self.shape)
    }

    /// Reports rows that do not make whole grids.
    fn report(&self, mut rows: Vec<Row>, fault: ReadFault, found: &mut Vec<LabelledGrid>) {
        rows.retain(|row| !row.run.is_doubtful);
        let Some(place) = rows.first().map(|row| row.run.place) else { return };
        let count = rows.len();
        let mut damage: Vec<_> = rows.into_iter().filter_map(|row| row.run.cells.err()).collect();
        let lengths: Vec<_> = damage
            .iter()
            .map(
                |error| {
                    if let ReadFault::RowLength { found, .. } = *error.fault { found } else { 0 }
                },
            )
            .collect();
        let is_other_size = lengths.iter().all(|&length| length == lengths[0])
            && lengths.first().is_some_and(|&length| length > 0 && count >= length);
        if damage.len() == count && count < self.shape.size() - 1 && !is_other_size {
            // Not one good row: these are the remains of one-line puzzles.
            found
                .extend(damage.into_iter().map(|error| (Label::Puzzle, Err(as_whole_grid(error)))));
        } else {
            damage.push(ReadError::new(place, fault));
            found.push((Label::Puzzle, Err(damage.swap_remove(0))));
        }
    }

    /// Where each grid starts, if there is exactly one way to cover all the undoubted rows.
    fn grid_starts(&self, rows: &[Row]) -> Result<Vec<usize>, ReadFault> {
        let size = self.shape.size();
        let has_gaps = rows.iter().skip(1).any(|row| row.follows_gap);
        let fits_at = |start: usize| {
            let is_aligned = !has_gaps
                || start == 0
                || rows[start].follows_gap
                || rows[start - 1].run.is_doubtful;
            is_aligned
                && rows
                    .get(start..start + size)
                    .is_some_and(|grid| grid.iter().any(|row| !row.run.is_doubtful))
        };
        // ways[n]: how many ways there are to cover the rows from n on, counted as far as two.
        let mut ways = vec![1_u8; rows.len() + 1];
        for start in (0..rows.len()).rev() {
            let skipping = if rows[start].run.is_doubtful { ways[start + 1] } else { 0 };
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
