//! Records with a field for each cell, and perhaps an index or a rating besides.

use std::collections::HashSet;

use dlx::stop::Stop;
use sudoku::grid::Shape;
use sudoku::solve::{Engine, Solver};

use crate::containers::Node;
use crate::error::{Place, ReadFault};
use crate::forms::{Cell, read_grid};
use crate::span::Span;

/// About 10 ms, which is far more than a puzzle takes.
const MOST_WORK: usize = 200_000;

/// Whether most of some fields are cells.
fn are_cells(fields: &[Span], shape: Shape) -> bool {
    4 * fields.iter().filter(|&&field| is_cell(field, shape)).count() >= 3 * fields.len()
}

/// Whether a record's members are the cells of one row, or the numbered cells of a grid.
pub fn is_cells(record: &Node, shape: Shape) -> bool {
    (record.children.len() == shape.size() || numbered(record, shape).is_some())
        && record.scalars().is_some_and(|fields| are_cells(&fields, shape))
}

fn is_cell(field: Span, shape: Shape) -> bool {
    Cell::from_token(field.unquoted(), shape).is_good()
}

/// Whether these could name the columns of wide records, as 0 to 80 or r1c1 to r9c9 do.
pub fn is_header(names: &[Span], shape: Shape) -> bool {
    let count = shape.cell_count();
    names.len() >= count
        && names.iter().all(|name| name.len() < count)
        && names.iter().map(|name| name.chars).collect::<HashSet<_>>().len() >= count
}

/// The members whose names number the cells, if they do. A second grid's worth is the solution.
fn numbered(record: &Node, shape: Shape) -> Option<Vec<usize>> {
    let is_numbered = |key: &str| key.contains(char::is_numeric) && !key.starts_with("Unnamed");
    let columns = (0..record.children.len()).filter(|&at| is_numbered(record.children[at].name()));
    Some(Vec::from_iter(columns))
        .filter(|it| [1, 2].map(|n| n * shape.cell_count()).contains(&it.len()))
}

/// Which of a record's members are its cells, if it has one for each.
pub fn cell_columns(record: &Node, shape: Shape) -> Option<Result<Vec<usize>, ReadFault>> {
    let count = shape.cell_count();
    let fields = (record.children.len() >= count).then(|| record.scalars())??;
    are_cells(&fields, shape).then_some(())?;
    if let Some(columns) = numbered(record, shape) {
        return Some(Ok(columns));
    }
    let first = match fields.len() - count {
        0 => Some(0),
        1 => first_cell(&fields, shape),
        _ => return None,
    };
    Some(first.map(|first| (first..first + count).collect()).ok_or(ReadFault::UnclearExtraColumn))
}

/// With one field to spare, where the cells start. Shifted by a cell, a puzzle is one no more.
fn first_cell(fields: &[Span], shape: Shape) -> Option<usize> {
    let count = shape.cell_count();
    let grid = |first: usize| read_grid(&fields[first..first + count], Place::START, shape).ok();
    // An empty field is a blank only where others are.
    let is_lone = fields.iter().filter(|it| it.is_empty()).count() == 1;
    let is_spare = |at: usize| !is_cell(fields[at], shape) || fields[at].is_empty() && is_lone;
    let is_puzzle = |first| {
        let (mut found, mut stop) = (0, Stop::after(MOST_WORK));
        let solver = grid(first).map(|grid| Solver::new(&grid.into(), Engine::Auto));
        solver.is_some_and(|mut it| it.count_up_to(2, &mut found, &mut stop).is_ok()) && found == 1
    };
    let only = |[first, second]: [bool; 2]| (first != second).then_some(usize::from(second));
    only([count, 0].map(is_spare)).or_else(|| only([0, 1].map(is_puzzle)))
}
