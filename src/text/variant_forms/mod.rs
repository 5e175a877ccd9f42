//! The forms that variants are written in, one to a file. Each says how to know its form, which is
//! all that the reader of plain puzzles asks. `killer`, `marks` and `record` also read theirs into
//! `Variant`'s arguments.

pub mod cages;
pub mod hodoku;
pub mod killer;
pub mod layout;
pub mod marks;
pub mod names;
pub mod record;

/// One of `Variant`'s arguments, a part of one, or a record of them all. None is checked yet.
#[derive(Debug, PartialEq)]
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
    fn record<const N: usize>(members: [(&str, Vec<Self>); N]) -> Self {
        Self::Record(members.map(|(key, items)| (key.into(), Self::List(items))).into())
    }

    /// The `(row, col)` of some cells of a 9x9 grid.
    fn positions(cells: &[usize]) -> Self {
        let pair = |cell: &usize| [cell / 9, cell % 9].map(|index| Self::Integer(index as i64));
        Self::List(cells.iter().map(|cell| Self::List(pair(cell).into())).collect())
    }
}
