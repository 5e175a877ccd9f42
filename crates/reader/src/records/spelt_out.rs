//! Grids that a list spells out, with a cell or a row in each item.

use sudoku::grid::Shape;

use crate::containers::Node;
use crate::entry::Entry;
use crate::lines::{LineReader, Row, lookalike};
use crate::span::Span;
use crate::words::Role;

/// The grids or layouts of a list that is written so, if it is one.
pub fn read(list: &Node, shape: Shape) -> Option<Vec<Entry>> {
    let is_flat = list.children.first().filter(|_| !list.is_record())?.text.is_some();
    let rows = if is_flat { of_scalars(list, shape)? } else { of_lists(list, shape)? };
    let (cells, is_square) =
        (rows.concat(), is_flat || rows.iter().all(|it| it.len() == rows.len()));
    // Numbers under some other name, such as an index, are a grid only if they make a good one.
    let is_named = list.key.as_deref().is_none_or(|key| Role::of(key) == Role::Puzzle);
    if let Some(square) = is_square.then(|| lookalike::square(&cells, shape)).flatten() {
        let is_sure = is_named || !is_flat || square.grid().is_none_or(|it| it.shape() == shape);
        return is_sure.then(|| vec![square]);
    }
    let as_row = |items: &Vec<Span>| match items[..] {
        [line] => Row::of_line(line, shape),
        _ => Row::of_items(items, shape),
    };
    let read: Vec<_> = rows.iter().filter_map(as_row).filter(Row::is_sure_or_joined).collect();
    let is_long = rows.len() > 1 || 2 * cells.len() > shape.cell_count();
    (is_long && 2 * read.len() > rows.len()).then_some(())?;
    let mut found = LineReader::collect(shape, |it| read.into_iter().for_each(|row| it.row(row)));
    let is_near =
        cells.iter().map(|it| it.len().max(1)).sum::<usize>().abs_diff(shape.cell_count())
            <= shape.size();
    let is_square = !is_flat && rows.len() == shape.size();
    found.retain(|it| is_named || is_square || is_near || it.damage().is_none());
    Some(found)
}

/// One run of cells, or else strings that are each a row.
fn of_scalars(list: &Node, shape: Shape) -> Option<Vec<Vec<Span<'_>>>> {
    let (items, are_strings) = (list.scalars()?, list.children.iter().all(|it| it.is_string));
    if items.len() > 4 && list.children.iter().all(|it| !it.is_string || it.weight() < 6) {
        return Some(vec![items]);
    }
    let is_row = |&it: &Span| it.len() == items.len() || lookalike::read(it, shape).is_none();
    (are_strings && items.iter().all(is_row)).then(|| items.iter().map(|&it| vec![it]).collect())
}

fn of_lists(list: &Node, shape: Shape) -> Option<Vec<Vec<Span<'_>>>> {
    let is_cell = |item: &Span| item.len() < shape.size().max(5);
    let is_row = |row: &Vec<_>| (2..Shape::MAX_SIZE + 3).contains(&row.len());
    let rows = list.children.iter().map(|row| row.scalars().filter(|_| !row.is_record()));
    rows.map(|row| row.filter(|it| is_row(it) && it.iter().all(is_cell))).collect()
}
