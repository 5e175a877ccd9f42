//! Lists of cells in a record: cages, and clues that are not read.

use itertools::Itertools;

use crate::containers::Node;
use crate::entry::Entry;
use crate::error::{RuleFault, StatedRule};
use crate::forms::cages::{Cage, CellList, Notation};
use crate::words::keys::CLUE_WORDS;
use crate::words::names::has_word;

/// Keys whose cells are about solving a puzzle, and no part of it.
#[rustfmt::skip]
const SOLVING_WORDS: &[&str] = &[
    "step", "move", "hint", "path", "history", "trace", "conflict", "unavoidable", "unit",
];

/// A cage or a list of them, or else the first that is damaged.
pub fn cages(node: &Node) -> Option<Entry> {
    let is_one = node.is_object && node.child("cells").is_some();
    let items = if is_one { std::slice::from_ref(node) } else { &node.children };
    let (cages, damaged): (Vec<_>, Vec<_>) =
        items.iter().map(|it| cage(it).ok_or(it.place)).partition_result();
    let has_total = is_one && ["sum", "total"].iter().any(|key| node.child(key).is_some());
    (has_total || !cages.is_empty() && (damaged.is_empty() || !node.is_record())).then(|| {
        match damaged.first() {
            Some(&place) => Entry::of_fault(RuleFault::CageRecord, Some(StatedRule::Cage), place),
            None => Entry::of_cages(cages, node.place),
        }
    })
}

/// Whether cages are written as `Variant` takes them: pairs of a total and cells in numbers.
pub fn are_as_taken(cages: &Node) -> bool {
    let is_pair = |cage: &Node| {
        let has_names = cage.leaves().iter().skip(1).any(|leaf| leaf.has_letters());
        !cage.is_object && cage.text.is_none() && cage.children.len() <= 2 && !has_names
    };
    !cages.is_string && !cages.is_object && cages.children.iter().all(is_pair)
}

/// Whether it is a kind and a list of cells, as `Variant` takes a clue.
pub fn is_clue(node: &Node) -> bool {
    matches!(&node.children[..], [kind, cells, ..] if kind.is_string && cells.children.iter().any(is_cell))
}

/// Whether a member lists the cells of some rule, in anyone's words.
pub fn lists_clues(member: &Node, key: &str) -> bool {
    let is_group = |item: &Node| item.children.len() > 1 && item.children.iter().all(is_cell);
    let is_list_of_groups = !member.children.is_empty() && member.children.iter().all(is_group);
    has_cells(member) && has_word(key, CLUE_WORDS)
        || (has_keyed_cells(member) || is_list_of_groups) && !has_word(key, SOLVING_WORDS)
}

/// `[0, 1]`, or text that names cells and no more, as `"r1c2"` does.
fn is_cell(node: &Node) -> bool {
    let is_pair = matches!(&node.children[..], [a, b] if a.number().and(b.number()).is_some());
    is_pair || node.span().map(CellList::of).is_some_and(|list| list.has_only_cells())
}

/// Whether a record in it lists cells, as `{"cells": ["r1c1", "r1c2"]}` does.
fn has_keyed_cells(node: &Node) -> bool {
    ["cells", "lines"].iter().filter_map(|key| node.child(key)).any(has_cells)
        || node.children.iter().any(has_keyed_cells)
}

/// Whether it holds cells. Their places in reading order count, if some could be no digit.
fn has_cells(node: &Node) -> bool {
    is_cell(node) || node.children.iter().any(|it| it.number() > Some(9) || has_cells(it))
}

/// One of a pair by its position, or a record's member by any of some keys.
fn member<'a>(node: &'a Node, at: usize, keys: &[&str]) -> Option<&'a Node> {
    let is_keyed = |it: &&Node| keys.iter().any(|key| it.name().eq_ignore_ascii_case(key));
    let is_pair = !node.is_object && node.children.len() == 2;
    if is_pair { node.children.get(at) } else { node.children.iter().find(is_keyed) }
}

/// A cage such as `{"sum": 3, "cells": [[0, 0], [0, 1]]}` or `[3, ["r1c1", "r1c2"]]`.
fn cage(node: &Node) -> Option<Cage> {
    let total = member(node, 0, &["sum", "total", "value", "target"])?.number()?;
    let cells = member(node, 1, &["cells", "squares"])?;
    // With any other member, it may be some other clue, or allow repeats.
    let is_label = |it: &Node| ["id", "name", "label", "color", "colour"].contains(&it.name());
    let is_known = |it: &&Node| is_label(it) || it.is("cage") || it.is("killer");
    (node.children.iter().filter(|it| !is_known(it)).count() == 2).then_some(())?;
    let (mut written, mut notations) = (Vec::new(), Vec::new());
    for cell in if cells.text.is_some() { std::slice::from_ref(cells) } else { &cells.children } {
        if let Some(text) = cell.span() {
            let list = CellList::of_whole(text).filter(CellList::has_only_cells)?;
            written.extend(list.cells);
            notations.extend(list.notations);
        } else {
            let index = |at, keys: &[&str]| member(cell, at, keys)?.number();
            written.push((index(0, &["row", "r"])?, index(1, &["col", "column", "c"])?));
            notations.push(Notation::Pair);
        }
    }
    let notation = notations.into_iter().all_equal_value().ok()?;
    Some(Cage { total, cells: written, notation, is_numbered: false, place: node.place })
}
