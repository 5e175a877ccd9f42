//! The forms that variants are written in, one to a file. Each says how to know its form, which is
//! all that the reader of plain puzzles asks. Most also read theirs into `Variant`'s arguments.

pub mod cages;
pub mod fpuzzles;
pub mod hodoku;
pub mod keys;
pub mod killer;
pub mod layout;
pub mod link;
pub mod marks;
pub mod names;
pub mod record;
pub mod titles;

use sudoku::grid::Shape;

/// A row and a column.
pub type Position = (usize, usize);

/// One of `Variant`'s arguments, a part of one, or a record of them all. None is checked yet.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "they are JSON's types")]
pub enum Value {
    Null,
    Boolean(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    List(Vec<Value>),
    Record(Vec<(String, Value)>),
}

impl Value {
    fn record<const N: usize>(members: [(&str, Self); N]) -> Self {
        Self::Record(members.map(|(key, value)| (key.into(), value)).into())
    }

    /// How many values and characters it holds.
    pub(super) fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Record(members) => members.iter().map(|(_, value)| value.weight()).sum(),
            _ => 0,
        }
    }

    fn pair(first: usize, second: usize) -> Self {
        Self::List(vec![first.into(), second.into()])
    }

    pub(super) fn of_box(shape: Shape) -> Self {
        Self::pair(shape.box_rows(), shape.box_cols())
    }

    fn cells(cells: impl IntoIterator<Item = Position>) -> Self {
        cells.into_iter().map(|(row, col)| Self::pair(row, col)).collect()
    }

    pub(super) fn cage(total: usize, cells: impl IntoIterator<Item = Position>) -> Self {
        Self::List(vec![total.into(), Self::cells(cells)])
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Integer(number.try_into().unwrap_or(i64::MAX))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl FromIterator<Self> for Value {
    fn from_iter<Items: IntoIterator<Item = Self>>(items: Items) -> Self {
        Self::List(items.into_iter().collect())
    }
}

/// The shape with the squarest boxes for a size, if there is a grid of that size.
pub fn squarest(size: usize) -> Option<Shape> {
    let rows = (1..=size.min(Shape::MAX_SIZE).isqrt()).rfind(|&rows| size.is_multiple_of(rows))?;
    Shape::new(rows, size / rows)
}

/// As [`squarest`], for a number of cells.
pub fn square_of(count: usize) -> Option<Shape> {
    squarest(count.isqrt()).filter(|shape| shape.cell_count() == count)
}
