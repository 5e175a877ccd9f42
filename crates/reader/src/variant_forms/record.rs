//! A JSON object whose keys are `Variant`'s arguments.

use sudoku::grid::Shape;
use sudoku::puzzle::Pattern;

use super::cages::{Cage, CellList, Notation};
use super::keys::{self, KeyMeaning};
use super::names::AddedRules;
use super::{Value, layout, names};
use crate::error::StatedRule;
use crate::json::Node;
use crate::span::Span;

/// The names of `Variant`'s arguments.
pub const KEYS: [&str; 8] =
    ["givens", "rules", "regions", "extra_regions", "cages", "clues", "candidates", "box"];

/// In other files, "clues" are the givens or their count.
fn is_argument(member: &Node) -> bool {
    match member.key.as_deref() {
        Some("clues") => member.text.is_none() && member.children.iter().all(is_clue),
        key => key.is_none_or(|key| KEYS.contains(&key)),
    }
}

/// A kind, and a list of cells.
fn is_clue(node: &Node) -> bool {
    matches!(&node.children[..], [kind, cells, ..] if kind.is_string && cells.children.iter().any(is_cell))
}

/// Whether a record states rules as `Variant` takes them. Without them it would be another puzzle.
pub fn states_rules(record: &Node) -> bool {
    let has_no_other_key = record.children.iter().all(is_argument);
    let has = |key| record.child(key).is_some_and(|it| it.is_string || !it.children.is_empty());
    let names_rule = |node: &Node| {
        node.span().is_some_and(|text| Pattern::NAMED.iter().any(|(name, _)| text.is(name)))
    };
    // Beside other keys, regions may be places on a map, and candidates a solver's notes.
    has("cages")
        || has("extra_regions")
        || record.child("clues").is_some_and(|clues| clues.children.iter().any(is_clue))
        || has("regions") && (has_no_other_key || has("givens"))
        || has("candidates") && has_no_other_key
        || record
            .child("rules")
            .is_some_and(|it| names_rule(it) || it.children.iter().any(names_rule))
}

/// Keys whose cells are about solving a puzzle, and no part of it.
#[rustfmt::skip]
const SOLVING_WORDS: &[&str] = &[
    "step", "move", "hint", "path", "history", "trace", "conflict", "unavoidable", "unit",
];
/// Keys of a record within a record, which describes the same puzzle.
#[rustfmt::skip]
const DETAIL_WORDS: &[&str] = &[
    "meta", "metadata", "info", "option", "setting", "config", "extra",
];

pub fn holds_details(key: &str) -> bool {
    names::words(key).iter().any(|word| names::is_among(word, DETAIL_WORDS))
}

/// The rule, in anyone's words, that a member states about the puzzle beside it.
pub fn rule_in(member: &Node, shape: Shape, added: AddedRules) -> Option<StatedRule> {
    let key = member.key.as_deref().unwrap_or_default();
    let meaning = KeyMeaning::of(key);
    if let Some(value) = member.span() {
        return meaning.rule_in(key, value, shape, added);
    }
    let leaves = member.leaves();
    let is_keyed = |known| names::words(key).iter().any(|word| names::is_among(word, known));
    let is_group = |item: &Node| item.children.len() > 1 && item.children.iter().all(is_cell);
    let lists_clues = is_keyed(keys::CLUE_WORDS)
        && (names_cell(member) || member.children.iter().any(is_indexes))
        || !is_keyed(SOLVING_WORDS)
            && (has_keyed_cells(member)
                || !member.is_object
                    && !member.children.is_empty()
                    && member.children.iter().all(is_group));
    let has_details = meaning == KeyMeaning::Kind || holds_details(key);
    (layout::of_tokens(&leaves, shape))
        .or_else(|| leaves.iter().find_map(|&leaf| meaning.rule_in(key, leaf, shape, added)))
        .or_else(|| lists_clues.then(|| StatedRule::Key(key.into())))
        .or_else(|| {
            member.children.iter().filter(|_| has_details).find_map(|it| rule_in(it, shape, added))
        })
}

/// `[0, 1]` or `"r1c2"`.
fn is_cell(node: &Node) -> bool {
    let is_name =
        |text: Span| text.len() <= 6 && text.has_letters() && CellList::of(text).cells.len() == 1;
    let is_index = |it: &Node| it.span().is_some_and(|text| text.is_number() && text.len() <= 2);
    node.span().is_some_and(is_name)
        || node.children.len() == 2 && node.children.iter().all(is_index)
}

/// Cells by their places in reading order, some of which no digit could be.
fn is_indexes(node: &Node) -> bool {
    let lengths = || {
        node.children
            .iter()
            .map(|it| it.span().filter(|text| text.is_number()).map(|text| text.len()))
    };
    lengths().all(|length| matches!(length, Some(1 | 2)))
        && lengths().any(|length| length == Some(2))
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
pub fn cage(node: &Node) -> Option<Cage> {
    let keyed = |known: &[&str]| {
        node.children.iter().find(|it| known.contains(&&*it.name(0).to_lowercase()))
    };
    let (total, cells) = match &node.children[..] {
        [total, cells] if !node.is_object => (total, cells),
        _ => (keyed(&["sum", "total", "value", "target"])?, keyed(&["cells", "squares"])?),
    };
    // It may be some other clue, or allow repeats.
    let is_known = |it: &Node| {
        std::ptr::eq(it, total)
            || std::ptr::eq(it, cells)
            || ["id", "name", "label", "color", "colour"].contains(&&*it.name(0))
            || it.is("cage")
            || it.is("killer")
    };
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
    let each = || cells.children.iter().map(|it| named(it).or_else(|| pair(it))).collect();
    let written = named(cells).or_else(|| Option::<Vec<_>>::map(each(), |it| it.concat()))?;
    let (cells, notations): (Vec<_>, Vec<_>) = written.into_iter().unzip();
    let notation = *notations.first().filter(|&first| notations.iter().all(|it| it == first))?;
    let (total, place) = (total.number()?, node.place);
    node.children.iter().all(is_known).then_some(Cage {
        total,
        cells,
        notation,
        is_numbered: false,
        place,
    })
}

/// A value just as it is written.
pub fn value(node: &Node) -> Value {
    let children = node.children.iter();
    match node.text.as_ref().map(|text| text.span().text()) {
        None if node.is_object => {
            Value::Record(children.map(|it| (it.name(0), value(it))).collect())
        }
        None => Value::List(children.map(value).collect()),
        Some(text) if node.is_string => Value::Text(text),
        Some(text) => (text.parse().map(Value::Integer))
            .or_else(|_| text.parse().map(Value::Real))
            .or_else(|_| text.parse().map(Value::Boolean))
            .unwrap_or(Value::Null),
    }
}
