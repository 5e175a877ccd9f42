//! The rows of an HTML table: a puzzle in each, or one grid in all.

use super::Options;
use super::field::labelled;
use super::table::{Table, names_in};
use crate::error::{MAX_LINE_BYTES, Place, ReadError};
use crate::labels::Label;
use crate::loose::{CellRun, Loose};
use crate::span::Text;

#[derive(Default)]
pub struct HtmlTable {
    /// The cells so far of the current row, each with whether it is a heading.
    row: Vec<(Text, bool)>,
    /// The least that they took in the file.
    row_bytes: usize,
    names: Vec<String>,
    table: Option<Table>,
}

impl HtmlTable {
    pub fn has_cells(&self) -> bool {
        !self.row.is_empty()
    }

    /// Whether the column of puzzles has been found.
    pub fn has_begun(&self) -> bool {
        self.table.is_some()
    }

    /// Where the current row's cells start, if they have passed the limit.
    pub fn overlong_row(&self) -> Option<Place> {
        self.row
            .first()
            .filter(|_| self.row_bytes > MAX_LINE_BYTES)
            .map(|(cell, _)| cell.span().place)
    }

    pub fn start_cell(&mut self, place: Place, is_heading: bool) {
        self.row_bytes += "<td>".len();
        self.row.push((Text::new("", place), is_heading));
    }

    pub fn add_text(&mut self, place: Place, text: &str) {
        self.row_bytes += text.len();
        match self.row.last_mut() {
            Some((cell, _)) if cell.span().is_empty() => *cell = Text::new(text, place),
            Some((cell, _)) => cell.push_str(text),
            None => {}
        }
    }

    pub fn end_row(
        &mut self,
        place: Place,
        options: &Options,
        loose: &mut Loose,
    ) -> Result<(), ReadError> {
        let (row, shape) = (std::mem::take(&mut self.row), options.shape);
        self.row_bytes = 0;
        let all: Vec<_> = row.iter().map(|(text, _)| text.span().trim()).collect();
        let data = row.iter().zip(&all).filter(|((_, is_heading), _)| !is_heading);
        let data: Vec<_> = data.map(|(_, &cell)| cell).collect();
        if data.is_empty() {
            // pandas gives the name of an index a second, shorter header row.
            let names = names_in(&all);
            if names.len() >= self.names.len() {
                self.names = names;
            }
            return Ok(());
        }
        if self.table.is_none() {
            let is_short = data.len() < 2 * shape.size() && data.iter().all(|cell| cell.len() < 5);
            if let Some(run) = CellRun::from_tokens(&data, shape).filter(|_| is_short) {
                return loose.cells(run);
            }
            self.table = Table::detect(&self.names, &all, place, options)?;
        }
        if let Some(table) = &self.table {
            loose.add(labelled(Label::Puzzle, table.read(&all, place)));
        }
        Ok(())
    }
}
