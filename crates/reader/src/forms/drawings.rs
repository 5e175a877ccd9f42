//! What an f-puzzles puzzle draws or describes, and so may mean without stating it.

use std::collections::{BTreeSet, HashSet};

use crate::containers::Node;
use crate::span::Span;

/// The keys of what is only drawn.
pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// These tell a drawing that a program added for a constraint.
const FLAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// What a record has under a key, if that is a list or a record.
pub fn items<'a>(record: &'a Node, key: &str) -> &'a [Node] {
    record.child(key).map_or(&[], |it| &it.children)
}

/// The cells of an entry, and those of each of its lines.
fn cell_sets(entry: &Node) -> Vec<BTreeSet<String>> {
    let lists = ["cell", "cells"].iter().filter_map(|key| entry.child(key));
    let cells = |list: &Node| list.leaves().iter().map(|it| it.text().to_lowercase()).collect();
    lists.chain(items(entry, "lines")).filter(|it| it.has_content()).map(cells).collect()
}

/// How many drawings of each kind stand for none of the constraints, where there are any.
pub fn unexplained(root: &Node, constraints: Vec<&Node>) -> Vec<(&'static str, usize)> {
    let entries = constraints.iter().flat_map(|it| &it.children);
    let stated: HashSet<_> = entries.flat_map(cell_sets).collect();
    let count = |key| {
        let is_explained = |entry: &Node| {
            let is_flagged = key == "line" || FLAGS.iter().any(|it| entry.child(it).is_some());
            let is_fog = entry.child("value").is_some_and(|it| it.is("fow") || it.is("foglight"));
            is_fog || cell_sets(entry).iter().all(|set| is_flagged && stated.contains(set))
        };
        (key, items(root, key).iter().filter(|entry| !is_explained(entry)).count())
    };
    KEYS.into_iter().map(count).filter(|&(_, count)| count > 0).collect()
}

/// The texts under a key. SudokuPad also keeps them in `metadata`, or in a cage as `key: text`.
pub fn notes<'a>(root: &'a Node, key: &str) -> Vec<Span<'a>> {
    let own = [Some(root), root.child("metadata")].into_iter().flatten();
    let own = own.filter_map(|it| it.child(key)).find(|it| it.has_content()).map(Node::leaves);
    let mut values = items(root, "cage").iter().filter_map(|cage| cage.child("value")?.span());
    let in_cage = values.find(|it| it.starts_with(&format!("{key}:")));
    own.unwrap_or_else(|| Vec::from_iter(in_cage.map(|it| it.from(key.len() + 1).trim())))
}
