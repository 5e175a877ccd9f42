//! Grids that JSON spells out, with a cell or a row in each item.

use sudoku::grid::Shape;

use super::field::Grids;
use super::wide;
use crate::cells::read_grid;
use crate::error::{ReadError, ReadFault};
use crate::json::Node;
use crate::labels;
use crate::lookalike::Lookalike;
use crate::loose::{CellRun, Loose};
use crate::span::Span;

/// The grids of a value that is written a cell or a row to an item, if it is one.
pub fn grids(shape: Shape, node: &Node) -> Option<Grids> {
    let grids = match node.scalars() {
        Some(items) => of_scalars(shape, node, &items)?,
        None => of_rows(shape, node)?,
    };
    // Numbers under some other name, such as an index, are a grid only if they make a good one.
    let is_expected = node.key.as_deref().is_none_or(labels::is_puzzle_name);
    let is_square = node.children.len() == shape.size() && node.scalars().is_none();
    Some(grids.into_iter().filter(|grid| is_expected || is_square || grid.is_ok()).collect())
}

fn of_scalars(shape: Shape, node: &Node, items: &[Span]) -> Option<Grids> {
    if wide::is_wide(items, shape) && !node.is_unkeyed() {
        let names: Vec<_> = node.children.iter().map(|child| child.name(0)).collect();
        let cells: Vec<_> =
            wide::cell_columns(&names, items, shape)?.iter().map(|&at| items[at]).collect();
        return Some(vec![read_grid(&cells, node.place, shape)]);
    }
    if !node.is_list() || items.iter().any(|&item| Lookalike::judge(item, 0, shape).is_some()) {
        return None;
    }
    let row_of = |(item, child): (&Span, &Node)| {
        CellRun::from_line(*item, shape).filter(|_| child.is_string)
    };
    let rows: Vec<_> = items.iter().zip(&node.children).filter_map(row_of).collect();
    if 2 * rows.iter().filter(|row| row.cells.is_ok()).count() > items.len() {
        return Some(of_runs(shape, rows));
    }
    let run =
        CellRun::from_tokens(items, shape).filter(|_| 2 * items.len() > shape.cell_count())?;
    Some(of_runs(shape, vec![run]))
}

fn of_rows(shape: Shape, node: &Node) -> Option<Grids> {
    let count = node.children.len();
    let rows: Vec<_> = node.children.iter().map(Node::scalars).collect::<Option<_>>()?;
    let length = rows.first()?.len();
    if !node.is_unkeyed()
        && !node.children[0].is_unkeyed()
        && rows.iter().all(|row| row.len() == length)
    {
        // pandas keys a frame by column and then by row, or the other way round.
        let across = |row: usize| rows.iter().map(|column| column[row]).collect::<Vec<_>>();
        if count == length
            && CellRun::from_tokens(&across(0), shape).is_some_and(|run| run.cells.is_ok())
        {
            return Some(vec![Err(ReadError::new(node.place, ReadFault::UnclearOrientation))]);
        }
        if (0..length).all(|row| wide::is_wide(&across(row), shape)) {
            let names: Vec<_> = node.children.iter().map(|child| child.name(0)).collect();
            let columns = wide::cell_columns(&names, &across(0), shape)?;
            let cells = |row: usize| columns.iter().map(|&at| rows[at][row]).collect::<Vec<_>>();
            return Some(
                (0..length).map(|row| read_grid(&cells(row), rows[0][row].place, shape)).collect(),
            );
        }
    }
    let is_short = |row: &&Vec<Span>| {
        row.len() < 2 * shape.size() && row.iter().all(|item| item.len() < shape.size().max(5))
    };
    let runs: Vec<_> =
        rows.iter().filter(is_short).filter_map(|row| CellRun::from_tokens(row, shape)).collect();
    let is_grid = node.children.iter().all(Node::is_list) && 2 * runs.len() > count;
    is_grid.then(|| of_runs(shape, runs))
}

fn of_runs(shape: Shape, runs: Vec<CellRun>) -> Grids {
    Loose::collect(shape, |loose| runs.into_iter().try_for_each(|run| loose.cells(run)))
}
