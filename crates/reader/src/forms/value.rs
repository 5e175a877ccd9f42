//! `Variant`'s arguments as plain data.

use super::Position;
use crate::containers::Node;

/// Some of `Variant`'s arguments, by name.
pub type Named = Vec<(&'static str, Value)>;

/// One of `Variant`'s arguments, or a part of one. It is not checked yet.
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
    /// A value just as it is written.
    pub(crate) fn of(node: &Node) -> Self {
        let children = node.children.iter();
        match node.text.as_ref().map(|text| text.span().text()) {
            None if node.is_object => {
                Self::Record(children.map(|it| (it.name().to_owned(), Self::of(it))).collect())
            }
            None => children.map(Self::of).collect(),
            Some(text) if node.is_string => Self::Text(text),
            Some(text) => (text.parse().map(Self::Integer))
                .or_else(|_| text.parse().map(Self::Real))
                .or_else(|_| text.parse().map(Self::Boolean))
                .unwrap_or(Self::Null),
        }
    }

    /// Those of some lists that are not empty.
    pub(crate) fn lists<const N: usize>(lists: [(&'static str, Vec<Self>); N]) -> Named {
        let filled = lists.into_iter().filter(|(_, items)| !items.is_empty());
        filled.map(|(name, items)| (name, Self::List(items))).collect()
    }

    /// How many values and characters it holds.
    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Record(members) => members.iter().map(|(_, value)| value.weight()).sum(),
            _ => 0,
        }
    }

    pub(crate) fn pair(first: usize, second: usize) -> Self {
        Self::List(vec![first.into(), second.into()])
    }

    pub(crate) fn cells(cells: impl IntoIterator<Item = Position>) -> Self {
        cells.into_iter().map(|(row, col)| Self::pair(row, col)).collect()
    }

    pub(crate) fn cage(total: usize, cells: impl IntoIterator<Item = Position>) -> Self {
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
