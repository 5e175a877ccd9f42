//! The givens of a game that OpenSudoku has saved.
//!
//! After `version: N`, each cell is its value, its marks and an editable flag, each followed by a
//! bar. Version 2 may double a bar, 4 adds a second field of marks, and 5 a colour before the flag.

use sudoku::grid::{Grid, Shape};

use crate::error::{ReadError, ReadFault};
use crate::span::Span;

/// Returns `None` if this is not a saved game.
pub fn read(data: Span, shape: Shape) -> Option<Result<Grid, ReadError>> {
    let rest = data.starts_with("version:").then(|| data.from("version:".len()).trim().text())?;
    Some(givens(&rest, shape).ok_or_else(|| ReadError::new(data.place, ReadFault::BrokenSavedGame)))
}

fn givens(text: &str, shape: Shape) -> Option<Grid> {
    let (version, cells) = text.split_once(char::is_whitespace)?;
    let fields_each = version.parse::<usize>().ok().filter(|it| (1..=5).contains(it))?.max(3);
    let fields: Vec<_> = cells.split('|').map(str::trim).filter(|it| !it.is_empty()).collect();
    let given = |cell: &[&str]| match cell.get(fields_each - 1) {
        Some(&"0") => cell[0].parse().ok(),
        flag => (flag == Some(&"1")).then_some(0),
    };
    Grid::new(shape, &fields.chunks(fields_each).map(given).collect::<Option<Vec<_>>>()?)
}
