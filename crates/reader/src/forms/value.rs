//! `Variant`'s arguments as plain data. They are not checked yet.

use serde_json::{Number, Value};
use sudoku::grid::Grid;

use super::LeftOut;
use crate::containers::Node;

/// Some of `Variant`'s arguments, by name.
pub type Named = Vec<(&'static str, Value)>;

/// What `Variant` is to be given.
#[derive(Debug, PartialEq)]
pub struct Arguments {
    /// They give the size too.
    pub givens: Option<Grid>,
    /// All the rest.
    pub others: Named,
    /// If there is any, the variant stands only if it has one solution, which is the stored one.
    pub left_out: Option<LeftOut>,
}

impl From<&Node> for Value {
    fn from(node: &Node) -> Self {
        match node.text.as_ref().map(|text| text.span().text()) {
            None if node.is_object => node.children.iter().map(|it| (it.name(), it)).collect(),
            None => node.children.iter().collect(),
            Some(text) if node.is_string => text.into(),
            Some(text) => match (text.parse::<i64>(), text.parse().map(Number::from_f64)) {
                (Ok(whole), _) => whole.into(),
                // As null, a number past every float would pass for no value.
                (_, Ok(real)) => real.map_or(text.into(), Self::Number),
                _ => text.parse::<bool>().ok().into(),
            },
        }
    }
}

/// Those of some arguments that are no empty lists.
pub fn filled<const N: usize>(lists: [(&'static str, Value); N]) -> Named {
    lists.into_iter().filter(|(_, list)| list.get(0).is_some()).collect()
}
