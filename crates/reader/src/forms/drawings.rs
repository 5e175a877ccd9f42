//! What an f-puzzles puzzle draws or describes, and so may mean without stating it.

use std::collections::{BTreeSet, HashSet};

use crate::containers::Node;
use crate::span::Span;

/// The keys of what is only drawn.
pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// These tell a drawing that a program added for a constraint.
const FLAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];

/// The cells of an entry, and those of each of its lines.
fn shapes(entry: &Node) -> Vec<BTreeSet<String>> {
    let lines = entry.child("lines").into_iter().flat_map(|lines| &lines.children);
    let lists = ["cell", "cells"].iter().filter_map(|key| entry.child(key)).chain(lines);
    let cells = |list: &Node| list.leaves().iter().map(|it| it.text().to_lowercase()).collect();
    lists.filter(|list| list.has_content()).map(cells).collect()
}

/// How many drawings of each kind stand for none of the constraints, where there are any.
pub fn unexplained(root: &Node, constraints: &[&Node]) -> Vec<(&'static str, usize)> {
    let stated: HashSet<_> =
        constraints.iter().flat_map(|it| &it.children).flat_map(shapes).collect();
    let count = |key| {
        let is_explained = |entry: &Node| {
            let is_flagged = key == "line" || FLAGS.iter().any(|it| entry.child(it).is_some());
            let is_fog = entry.child("value").is_some_and(|it| it.is("fow") || it.is("foglight"));
            is_fog || shapes(entry).iter().all(|shape| is_flagged && stated.contains(shape))
        };
        let entries = root.child(key).into_iter().flat_map(|it| &it.children);
        (key, entries.filter(|entry| !is_explained(entry)).count())
    };
    KEYS.into_iter().map(count).filter(|&(_, count)| count > 0).collect()
}

/// The texts under a key. SudokuPad also keeps them in `metadata`, or in a cage as `key: text`.
pub fn notes<'a>(root: &'a Node, key: &str) -> Vec<Span<'a>> {
    let own = [Some(root), root.child("metadata")].into_iter().flatten();
    let own = own.filter_map(|it| it.child(key)).find(|it| it.has_content()).map(Node::leaves);
    let cages = root.child("cage").into_iter().flat_map(|it| &it.children);
    let mut values = cages.filter_map(|cage| cage.child("value")?.span());
    let in_cage = values.find(|it| it.starts_with(&format!("{key}:")));
    own.unwrap_or_else(|| Vec::from_iter(in_cage.map(|it| it.from(key.len() + 1).trim())))
}
