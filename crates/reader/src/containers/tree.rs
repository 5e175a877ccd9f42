//! A value that is part-way read. A long list in it is handed on in parts, so that it streams.

use super::node::Node;
use crate::error::{Limit, ReadError};

/// The size of a part, where no record round the list can bear on its items.
const PART_BYTES: usize = 1 << 20;
/// A larger member beside a long list comes with its first part alone.
const MOST_REPEATED_ITEMS: usize = 5000;

#[derive(Default)]
pub struct Tree {
    /// The lists and records that have begun and not ended, outermost first.
    pub open: Vec<Node>,
    /// How many have been read since the last part was taken.
    values: usize,
    pub bytes: usize,
}

impl Tree {
    /// Puts a value into the innermost one, or returns it if it is the outermost.
    pub fn add(&mut self, node: Node) -> Option<Node> {
        self.values += 1;
        let Some(parent) = self.open.last_mut() else { return Some(node) };
        parent.children.push(Node { key: node.key.filter(|_| parent.is_object), ..node });
        None
    }

    /// The outermost list that is open.
    pub fn open_list(&self) -> Option<&Node> {
        self.open.iter().find(|node| !node.is_object)
    }

    /// That list's first items if they are due, in a multiple of some number where they can be.
    /// A list in a record waits for the limit, since later members may bear on it.
    pub fn due_part(&mut self, together: usize) -> Result<Option<Node>, ReadError> {
        let Some(start) = self.open.first().map(|root| root.place) else { return Ok(None) };
        let room =
            Limit::Document.check(self.bytes, start).and(Limit::Values.check(self.values, start));
        let count = self.open_list().map_or(0, |list| match list.children.len() {
            length if room.is_err() && length < together => length,
            length if room.is_err() || self.bytes > PART_BYTES && !self.open[0].is_object => {
                length - length % together
            }
            _ => 0,
        });
        self.take_part(count).map_or(room.map(|()| None), |part| Ok(Some(part)))
    }

    /// Takes that list's first items, inside the records round it.
    pub fn take_part(&mut self, count: usize) -> Option<Node> {
        let depth = self.open.iter().position(|node| !node.is_object).filter(|_| count > 0)?;
        let list = &mut self.open[depth];
        let children = list.children.drain(..count).collect();
        let items = Node { key: list.key.clone(), children, ..Node::parent(list.place) };
        (self.values, self.bytes) = (0, 0);
        Some(self.open[..depth].iter_mut().rev().fold(items, |inner, record| {
            let mut part = record.clone();
            part.children.push(inner);
            record.children.retain(|member| member.children.len() <= MOST_REPEATED_ITEMS);
            record.repeated = Some(record.children.len());
            part
        }))
    }
}
