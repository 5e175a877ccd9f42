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

    /// A list's first items if they are due, in a multiple of some number where they can be.
    /// A list in a record waits for the limit, since later members may bear on it.
    pub fn due_part(&mut self, together: usize) -> Result<Option<Node>, ReadError> {
        let Some(start) = self.open.first().map(|root| root.place) else { return Ok(None) };
        let room =
            Limit::Document.check(self.bytes, start).and(Limit::Values.check(self.values, start));
        let depth = self.open.iter().position(|it| !it.is_object && !it.children.is_empty());
        let is_due = room.is_err() || self.bytes > PART_BYTES && depth == Some(0);
        let part = depth.filter(|_| is_due).and_then(|depth| {
            let length = self.open[depth].children.len();
            let spare = if room.is_err() && length < together { 0 } else { length % together };
            self.take_part(depth, length - spare)
        });
        part.map_or(room.map(|()| None), |part| Ok(Some(part)))
    }

    /// Takes the first items of the list that is open at a depth, inside what is round it.
    pub fn take_part(&mut self, depth: usize, count: usize) -> Option<Node> {
        let list = self.open.get_mut(depth).filter(|_| count > 0)?;
        let children = list.children.drain(..count).collect();
        let items = Node { key: list.key.clone(), children, ..Node::parent(list.place) };
        (self.values, self.bytes) = (0, 0);
        Some(self.open[..depth].iter_mut().rev().fold(items, |inner, record| {
            let mut part = record.clone();
            part.children.push(Node { key: inner.key.filter(|_| part.is_object), ..inner });
            record.children.retain(|member| member.children.len() <= MOST_REPEATED_ITEMS);
            record.repeated = Some(record.children.len());
            part
        }))
    }
}
