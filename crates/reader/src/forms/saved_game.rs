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
    let fields_each = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return None,
    };
    let fields: Vec<_> =
        cells.split('|').map(str::trim).filter(|field| !field.is_empty()).collect();
    let given = |cell: &[&str]| match (cell.len() == fields_each).then(|| cell[fields_each - 1])? {
        "0" => cell[0].parse().ok(),
        "1" => Some(0),
        _ => None,
    };
    Grid::new(shape, &fields.chunks(fields_each).map(given).collect::<Option<Vec<_>>>()?)
}
