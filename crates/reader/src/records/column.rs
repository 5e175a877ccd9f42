//! The caller's choice of a table's column, or of a record's key.

use crate::containers::Node;
use crate::error::{ReadError, ReadFault};

/// Where the puzzles are.
#[derive(Clone, Debug)]
pub enum Column {
    /// By its name, in any letter case.
    Name(String),
    /// By its position, from 0. The command line takes a key that is a number for one too.
    Index(usize),
}

impl Column {
    pub(crate) fn is_named(&self, name: &str) -> bool {
        match self {
            Self::Name(wanted) => wanted.trim().to_lowercase() == name.trim().to_lowercase(),
            Self::Index(index) => name.parse() == Ok(*index),
        }
    }

    /// Which of a record's members it is.
    pub(crate) fn position_in(&self, record: &Node) -> Option<usize> {
        let named = record.children.iter().position(|it| self.is_named(it.name()));
        let Self::Index(index) = *self else { return named };
        // pandas heads a table with numbers, and then writes its index before them.
        let position = Some(index).filter(|&it| it < record.children.len());
        if record.is_object { named.or(position) } else { position.or(named) }
    }

    /// Whether a list, or an object with numbers for keys, is one row that it may be in.
    pub(super) fn is_in_row(&self, list: &Node) -> bool {
        let is_flat = list.scalars().is_some() && (list.is_object || list.key.is_none());
        self.position_in(list).is_some() && (is_flat || list.is_object && list.children.len() == 1)
    }

    /// The complaint that it is not in a record.
    pub(crate) fn missing(&self, record: &Node) -> ReadError {
        let present = (0..record.children.len().min(20)).map(|at| describe(record, at)).collect();
        let wanted = match self {
            Self::Name(name) => format!("{name:?}"),
            Self::Index(index) => index.to_string(),
        };
        ReadError::new(record.place, ReadFault::NoSuchColumn { wanted, present })
    }
}

/// How messages refer to a member.
pub fn describe(record: &Node, at: usize) -> String {
    record.children[at].key.as_ref().map_or(at.to_string(), |key| format!("{key:?}"))
}
