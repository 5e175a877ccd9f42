//! Grids that a list spells out, with a cell or a row in each item.

use sudoku::grid::Shape;

use super::Found;
use crate::containers::Node;
use crate::entry::Entry;
use crate::forms::cells::read_grid;
use crate::lines::{LineReader, Row, lookalike};
use crate::span::Span;
use crate::words::roles::is_puzzle_name;

/// The grids or layouts of a list that is written so, if it is one.
pub fn read(list: &Node, shape: Shape) -> Option<Found> {
    let is_flat = list.children.first()?.text.is_some();
    let rows = if is_flat { of_scalars(list, shape)? } else { of_lists(list, shape)? };
    // Numbers under some other name, such as an index, are a grid only if they make a good one.
    let is_expected =
        list.key.as_deref().is_none_or(is_puzzle_name) || !is_flat && rows.len() == shape.size();
    let is_square = is_flat || rows.iter().all(|row| row.len() == rows.len());
    let cells = rows.concat();
    if let Some(square) = is_square.then(|| lookalike::square(&cells, shape)).flatten() {
        let is_grid = |it: &Entry| it.grid().is_none_or(|grid| grid.shape() == shape);
        let is_sure = is_expected || !is_flat || is_grid(&square);
        return is_sure.then(|| Ok(vec![square]));
    }
    let as_row = |items: &Vec<Span>| match items[..] {
        [line] => Row::of_line(line, shape),
        _ => Row::of_items(items, shape),
    };
    let read: Vec<_> = rows.iter().filter_map(as_row).filter(Row::is_sure_or_joined).collect();
    let is_mostly_cells =
        2 * read.len() > rows.len() && (rows.len() > 1 || 2 * cells.len() > shape.cell_count());
    is_mostly_cells.then(|| {
        let mut found =
            LineReader::collect(shape, |it| read.into_iter().try_for_each(|row| it.row(row)))?;
        found.retain(|entry| is_expected || !matches!(entry.givens, Some(Err(_))));
        Ok(found)
    })
}

/// One run of cells, or else strings that are each a row.
fn of_scalars(list: &Node, shape: Shape) -> Option<Vec<Vec<Span<'_>>>> {
    let items = list.scalars()?;
    if items.iter().all(|item| item.len() <= 4) && items.len() > 4
        || !list.children[0].is_string && items.len() >= shape.cell_count()
    {
        return Some(vec![items]);
    }
    let is_row = |item: &Span| {
        item.len() < 4 * Shape::MAX_SIZE && read_grid(&[*item], item.place, shape).is_err()
    };
    let are_rows = list.children.iter().all(|it| it.is_string)
        && items.iter().all(|it| {
            is_row(it) && (it.len() == items.len() || lookalike::read(*it, shape).is_none())
        });
    are_rows.then(|| items.into_iter().map(|item| vec![item]).collect())
}

fn of_lists(list: &Node, shape: Shape) -> Option<Vec<Vec<Span<'_>>>> {
    let is_short = |row: &Vec<Span>| {
        row.len() <= Shape::MAX_SIZE + 2
            && row.len() != 1
            && row.iter().all(|it| it.len() < shape.size().max(5))
    };
    list.children
        .iter()
        .map(|row| row.scalars().filter(|it| is_short(it) && !row.is_record()))
        .collect()
}
