//! Lists pasted from source code, JSON or a console.
//!
//! No language is parsed. Brackets of any kind just cut the text into pieces, as line ends do, and
//! a piece that was wrapped over several lines is joined again.

use sudoku::grid::Shape;

use super::row::Row;
use crate::span::{Span, Text};

/// A line longer than this holds more than a grid, so it is not kept to be joined to the next.
const LONGEST_WRAPPED: usize = 1 << 13;

/// The brackets left open so far.
#[derive(Default)]
pub struct Brackets {
    pub depth: usize,
    /// The cells since the last bracket, a line each, if that bracket was an opener.
    open: Option<Vec<Text>>,
}

impl Brackets {
    /// Whether a line goes on with the list before it.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn pass(&mut self, is_opener: bool) {
        self.depth = if is_opener { self.depth + 1 } else { self.depth.saturating_sub(1) };
        self.open = is_opener.then(Vec::new);
    }

    /// Returns whether it has kept some cells, as more of the open list.
    pub fn keep(&mut self, cells: Span, shape: Shape) -> bool {
        let has_room =
            |it: &&mut Vec<Text>| it.len() <= shape.cell_count() && cells.len() <= LONGEST_WRAPPED;
        self.open.as_mut().filter(has_room).map(|lines| lines.push(cells.into())).is_some()
    }

    /// Ends the open list, and returns what it held.
    pub fn close(&mut self, shape: Shape) -> Vec<Row> {
        let lines = self.open.take().unwrap_or_default();
        let items: Vec<_> = lines.iter().map(|line| line.span().list_tokens()).collect();
        let (size, count) = (shape.size(), items.iter().map(Vec::len).sum::<usize>());
        // Where the lines are the rows, each must be whole in itself.
        let are_rows = items.len() == size && count > 2 * size || count > 2 * shape.cell_count();
        let groups = if are_rows { items } else { vec![items.concat()] };
        groups.iter().filter_map(|items| row(items, shape)).collect()
    }
}

/// Reads a list, unless it is as short as an index or a shape: `[9]`, `(9, 9)`.
pub fn row(items: &[Span], shape: Shape) -> Option<Row> {
    let is_tiny = items.len() < 4 && items.iter().map(|it| it.len()).sum::<usize>() < shape.size();
    if is_tiny { None } else { Row::of_items(items, shape) }
}
