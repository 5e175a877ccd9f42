//! Lists of cells in a record: cages, and clues that are not read.

use crate::containers::Node;
use crate::entry::Entry;
use crate::error::{RuleFault, StatedRule};
use crate::forms::cages::{Cage, CellList, Notation};
use crate::span::Span;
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
    let has_total = || ["sum", "total"].iter().any(|key| node.child(key).is_some());
    let is_cage = |item: &Node| item.text.is_none() && cage(item).is_some();
    let are_cages =
        if node.is_record() { items.iter().all(is_cage) } else { items.iter().any(is_cage) };
    (!items.is_empty() && are_cages || is_one && has_total()).then_some(())?;
    Some(match items.iter().find(|it| !is_cage(it)) {
        Some(item) => Entry::of_fault(RuleFault::CageRecord, Some(StatedRule::Cage), item.place),
        None => Entry::of_cages(items.iter().filter_map(cage).collect(), node.place),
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
    let items = &member.children;
    let is_list_of_groups = !member.is_object && !items.is_empty() && items.iter().all(is_group);
    let names_cells = |list: CellList| list.cells.len() > 1 && list.words.is_empty();
    if let Some(text) = member.span() {
        return names_cells(CellList::of(text)) && has_word(key, CLUE_WORDS);
    }
    (names_cell(member) || items.iter().any(is_indexes)) && has_word(key, CLUE_WORDS)
        || (has_keyed_cells(member) || is_list_of_groups) && !has_word(key, SOLVING_WORDS)
}

/// `[0, 1]` or `"r1c2"`.
fn is_cell(node: &Node) -> bool {
    let is_name =
        |text: Span| text.len() <= 6 && text.has_letters() && CellList::of(text).cells.len() == 1;
    let is_pair = node.children.len() == 2 && node.children.iter().all(is_index);
    is_pair || node.span().is_some_and(is_name)
}

fn is_index(node: &Node) -> bool {
    node.span().is_some_and(|text| text.is_number() && text.len() <= 2)
}

/// Cells by their places in reading order, some of which no digit could be.
fn is_indexes(node: &Node) -> bool {
    let has_tens = |it: &Node| it.span().is_some_and(|text| text.len() == 2);
    node.children.iter().all(is_index) && node.children.iter().any(has_tens)
}

/// Whether a record in it lists cells, as `{"cells": ["r1c1", "r1c2"]}` does.
fn has_keyed_cells(node: &Node) -> bool {
    let lists_cells = |it: &Node| names_cell(it) || it.children.len() <= 25 && is_indexes(it);
    ["cells", "lines"].iter().filter_map(|key| node.child(key)).any(lists_cells)
        || node.children.iter().any(has_keyed_cells)
}

fn names_cell(node: &Node) -> bool {
    node.children.iter().any(|child| is_cell(child) || names_cell(child))
}

/// A cage as a record, such as `{"sum": 3, "cells": [[0, 0], [0, 1]]}`, or as a total and named cells.
fn cage(node: &Node) -> Option<Cage> {
    let members = || node.children.iter();
    let keyed = |keys: &[&str]| members().find(|it| keys.contains(&&*it.name().to_lowercase()));
    let (total, cells) = match &node.children[..] {
        [total, cells] if !node.is_object => (total, cells),
        _ => (keyed(&["sum", "total", "value", "target"])?, keyed(&["cells", "squares"])?),
    };
    // It may be some other clue, or allow repeats.
    let is_label = |it: &Node| ["id", "name", "label", "color", "colour"].contains(&it.name());
    let is_known = |it: &Node| is_label(it) || it.is("cage") || it.is("killer");
    let mut others = members().filter(|&it| !std::ptr::eq(it, total) && !std::ptr::eq(it, cells));
    others.all(is_known).then_some(())?;
    let named = |node: &Node| {
        let list = CellList::of_whole(node.span()?).filter(CellList::has_only_cells)?;
        Some(list.cells.into_iter().zip(list.notations).collect::<Vec<_>>())
    };
    let pair = |node: &Node| {
        let index = |keys: &[&str]| keys.iter().find_map(|key| node.child(key));
        let (row, col) = match &node.children[..] {
            [row, col] if !node.is_object => (row, col),
            _ => (index(&["row", "r"])?, index(&["col", "column", "c"])?),
        };
        Some(vec![((row.number()?, col.number()?), Notation::Pair)])
    };
    let each = cells.children.iter().map(|it| named(it).or_else(|| pair(it)));
    let written = named(cells).or_else(|| Some(each.collect::<Option<Vec<_>>>()?.concat()))?;
    let (cells, notations): (Vec<_>, Vec<_>) = written.into_iter().unzip();
    let notation = *notations.first().filter(|&first| notations.iter().all(|it| it == first))?;
    Some(Cage { total: total.number()?, cells, notation, is_numbered: false, place: node.place })
}
