//! The ways to write a grid or a variant's rules, one to a file.

pub mod cages;
pub mod cells;
mod drawings;
pub mod fpuzzles;
pub mod hodoku;
pub mod killer;
pub mod labels;
pub mod link;
pub mod marks;
pub mod pasted;
pub mod saved_game;
pub mod value;

pub use serde_json::Value;
use sudoku::grid::Shape;

pub use self::cages::{Cage, CellList};
pub use self::cells::{Cell, read_grid};
pub use self::fpuzzles::LeftOut;
pub use self::labels::Labels;
pub use self::value::{Arguments, Named};

/// A row and a column.
pub type Position = (usize, usize);

/// The shape with the squarest boxes for a size, if there is a grid of that size.
pub fn squarest(size: usize) -> Option<Shape> {
    let rows = (1..=size.min(Shape::MAX_SIZE).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    Shape::new(rows, size / rows)
}

/// As [`squarest`], for a number of cells.
pub fn square_of(count: usize) -> Option<Shape> {
    squarest(count.isqrt()).filter(|shape| shape.cell_count() == count)
}
