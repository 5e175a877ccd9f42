//! Why text states no variant.

use reader::{
    LinkFault, MAX_CODE_LENGTH, MAX_UNPACKED_LENGTH, NotJson, PartFault, Place, StatedVariant,
    VARIANT_KEYS, VariantFault,
};
use sudoku::grid::Shape;

use super::text::{read_error, stated_rule};
use super::{Audience, counted, listed};
use crate::faults::{CellName, Notation};

const CAGE_FORMS: &str =
    "write each cage on a line as '12: r1c3 r1c4', '12 A3 A4' or '12 (0,2) (0,3)'";

/// Where a variant stands in its file.
pub fn place(variant: &StatedVariant) -> String {
    let (first, last) = variant.lines;
    format!("{}line {first}", if first == last { "" } else { "from " })
}

/// As [`fault`], for one variant of a file.
pub fn placed_fault(fault: &VariantFault, variant: &StatedVariant, audience: Audience) -> String {
    let words = self::fault(fault, variant.lines, audience);
    let has_place = matches!(fault, VariantFault::Plain(_) | VariantFault::Part(..));
    if has_place { words } else { format!("{}: {words}", place(variant)) }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.escape_debug())
}

fn cell_name(cell: usize) -> CellName {
    CellName { cell, shape: Shape::CLASSIC, notation: Notation::Drawn }
}

/// `lines` are the variant's first and last. If they are one, a column is place enough.
pub fn fault(fault: &VariantFault, lines: (u64, u64), audience: Audience) -> String {
    let not_json = |&Place { line, column }, reason: &str| {
        let line = if lines.0 == lines.1 { String::new() } else { format!("line {line}, ") };
        // The parser quotes the text as it is.
        let escaped =
            |it: char| if "'\"\\".contains(it) { it.into() } else { it.escape_debug().to_string() };
        let reason: String = reason.chars().map(escaped).collect();
        format!("{line}column {column}: this is not JSON ({reason})")
    };
    match fault {
        VariantFault::Plain(error) => read_error(error, audience),
        VariantFault::Part(Place { line, column }, fault) => {
            format!("line {line}, column {column}: {}", part(fault))
        }
        VariantFault::Link(fault) => link(fault),
        VariantFault::Several => {
            "found several puzzles, expected one; read_variants reads a list of them".into()
        }
        VariantFault::NoForm { characters: 81 } => {
            "this looks like a plain puzzle, which states no rules; expected a variant's text"
                .into()
        }
        &VariantFault::NoForm { characters } => format!(
            "found {}, expected a variant's JSON, a '3x3::k:' killer line, an f-puzzles link, \
             a layout, cages, or pencil marks as 729 characters or 9 rows of 9 groups",
            counted(characters, "character")
        ),
        VariantFault::NotJson(NotJson::Syntax(place, reason)) => not_json(place, reason),
        VariantFault::NotJson(NotJson::TextAfterEnd(place)) => {
            not_json(place, "more follows its end")
        }
        VariantFault::NotJson(NotJson::TooDeep) => {
            "this JSON is nested too deep to be a variant".into()
        }
        VariantFault::NotJson(NotJson::TooLarge) => "this JSON is too large to be a variant".into(),
        VariantFault::UnfinishedJson => "this is not JSON (it is cut short)".into(),
        VariantFault::NoMember(key) => {
            format!("expected a JSON object with the key {}", quoted(key))
        }
        VariantFault::UnknownKey(key) => {
            let keys = listed(VARIANT_KEYS.map(quoted), "and");
            format!("there is no key {}; the keys are {keys}", quoted(key))
        }
        VariantFault::RepeatedKey(key) => format!("the key {} comes twice", quoted(key)),
        VariantFault::KillerHead(start) => {
            format!("this killer line starts {}, expected '3x3::k:' or '3x3:d:k:'", quoted(start))
        }
        &VariantFault::KillerLength(found) => {
            format!("this killer line has {}, expected 81", counted(found, "number"))
        }
        VariantFault::KillerCut => "this killer line has no final ':', and its cages show that \
                                    the number for r9c9 was cut short"
            .into(),
        VariantFault::KillerNumber { text, cell } => {
            format!(
                "this killer line has {} for {}, expected a number",
                quoted(text),
                cell_name(*cell)
            )
        }
        &VariantFault::MisplacedMark { found, index } => format!(
            "character {} of the pencil marks, for {}, is {found:?}, expected '{}' or '.'",
            index + 1,
            cell_name(index / 9),
            index % 9 + 1
        ),
        &VariantFault::MarkRow { line, groups } => {
            format!("line {line} has {} of digits, expected 9", counted(groups, "group"))
        }
        &VariantFault::MarkCount { rows, groups } => {
            let found = if rows > 1 { counted(rows, "row") } else { counted(groups, "group") };
            format!("found {found} of pencil marks, expected 9 rows of 9 groups")
        }
        VariantFault::MarkGroup { text, cell } => format!(
            "found {} for {}, expected different digits from 1 to 9, or '.' for any",
            quoted(text),
            cell_name(*cell)
        ),
    }
}

fn part(fault: &PartFault) -> String {
    match fault {
        PartFault::UnclearCage(text) => {
            format!("found {}, expected a cage; {CAGE_FORMS}", quoted(text))
        }
        PartFault::CageRecord => {
            r#"this cage is malformed; write it as {"sum": 3, "cells": [[0, 0], [0, 1]]}"#.into()
        }
        PartFault::OffBoard(size) => {
            format!("this cage has a cell that is off the board, which is {size}x{size}")
        }
        PartFault::Scattered => "the cells with the same label here do not touch; \
                                 write the puzzle as JSON, with 'regions' or 'cages'"
            .into(),
        PartFault::BareCages => format!(
            "these cages are bare numbers, which could be read in several ways; {CAGE_FORMS}"
        ),
        &PartFault::LabelCount { found, expected } => {
            format!("this layout has {} here, expected {expected}", counted(found, "label"))
        }
        &PartFault::RowCount { found, expected } => {
            format!("this layout has {}, expected {expected}", counted(found, "row"))
        }
        PartFault::NoTotal(label) => format!(
            "cage {} of this map has no total; write one for each label, as in 'A=10'",
            quoted(label)
        ),
        PartFault::SpareTotal(label) => {
            format!("there is a total for {}, but no map of cages has that label", quoted(label))
        }
        PartFault::RepeatedTotal(label) => {
            format!("cage {} of this map has two totals", quoted(label))
        }
        PartFault::Candidate(text) => format!(
            "found {}, expected a removed candidate as its digit, row and column",
            quoted(text)
        ),
        PartFault::Placement(text) => {
            format!("{text} is off the board, no digit, or at odds with another given")
        }
        PartFault::Unread(rule) => format!(
            "{}, but the text does not give that rule in a form that is read; write the puzzle as \
             JSON, with {}",
            stated_rule(rule),
            listed(VARIANT_KEYS.map(quoted), "or")
        ),
        PartFault::NoPuzzle => "the puzzle is missing here".into(),
        PartFault::Repeated(key) => format!("this variant has its {key} twice"),
        PartFault::Size(size) => format!(
            "these givens are {size}x{size}, but no layout or cages confirm that size; \
             write the puzzle as JSON, with 'givens' and 'box'"
        ),
        PartFault::Sizes(a, b) => {
            format!("one part of this variant is {a}x{a}, and another {b}x{b}")
        }
    }
}

fn link(fault: &LinkFault) -> String {
    const ADVICE: &str =
        "use the long link that f-puzzles exports, with '?load=' or 'fpuzzles' in it";
    match fault {
        LinkFault::Short => {
            format!("this short link holds no puzzle, and nothing is fetched; {ADVICE}")
        }
        LinkFault::Drawing => {
            format!(
                "this link is in SudokuPad's own format, which holds a drawing and no rules; {ADVICE}"
            )
        }
        LinkFault::Damaged => "this link's code is damaged or cut short".into(),
        LinkFault::TooLong => format!(
            "this link's code is past the limit of {MAX_CODE_LENGTH} characters, or {} KiB unpacked",
            MAX_UNPACKED_LENGTH >> 10
        ),
        LinkFault::Size => {
            "this f-puzzles puzzle needs a 'size' from 4 to 25, and a 'grid' of that size".into()
        }
        LinkFault::UnknownRule(key) => {
            format!("this f-puzzles puzzle has the rule {}, which is not supported", quoted(key))
        }
        LinkFault::Entry(path) => format!(
            "{} of this f-puzzles puzzle is malformed, or has a cell or value that cannot be used",
            quoted(path)
        ),
    }
}
