//! Why text states no variant.

use reader::{
    ARGUMENTS, LeftOut, LinkFault, MAX_CODE_LENGTH, MAX_UNPACKED_LENGTH, NotJson, RuleFault,
};
use sudoku::grid::Shape;

use super::text::stated_rule;
use super::{Audience, counted, listed};
use crate::faults::{CellName, Notation};

const CAGE_FORMS: &str =
    "write each cage on a line as '12: r1c3 r1c4', '12 A3 A4' or '12 (0,2) (0,3)'";

/// Where a variant with these first and last lines stands in its file.
pub fn place((first, last): (u64, u64)) -> String {
    format!("{}line {first}", if first == last { "" } else { "from " })
}

/// Why a link is refused. `solutions` is of what was read, as far as two, if the search ended.
pub fn left_out(left_out: &LeftOut, solutions: Option<u64>, audience: Audience) -> String {
    let drawn =
        left_out.drawings.iter().map(|&(kind, count)| counted(count, &format!("drawn {kind}")));
    let ruleset = left_out.has_ruleset.then(|| "a ruleset in words".into());
    let rest = match solutions {
        None => "takes too long to check",
        Some(0) => "has no solution",
        Some(1) => "has a solution other than the link's own",
        Some(_) => "has several solutions",
    };
    let all = listed(drawn.chain(ruleset), "and");
    format!(
        "this link has {all}, which cannot be read, and the rest {rest}; {}",
        audience.partial()
    )
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.escape_debug())
}

fn cell_name(cell: usize) -> CellName {
    CellName { cell, shape: Shape::CLASSIC, notation: Notation::Drawn }
}

pub fn rule_fault(fault: &RuleFault, audience: Audience) -> String {
    let not_json = |reason: &str| {
        // The parser quotes the text as it is.
        let escaped =
            |it: char| if "'\"\\".contains(it) { it.into() } else { it.escape_debug().to_string() };
        let reason: String = reason.chars().map(escaped).collect();
        format!("this is not JSON ({reason})")
    };
    match fault {
        RuleFault::Link(fault) => link(fault, audience),
        RuleFault::NoForm { characters: 81 } => {
            "this looks like a plain puzzle, which states no rules; expected a variant's text"
                .into()
        }
        &RuleFault::NoForm { characters } => format!(
            "found {}, expected a variant's JSON, a '3x3::k:' killer line, an f-puzzles link, \
             a layout, cages, or pencil marks as 729 characters or 9 rows of 9 groups",
            counted(characters, "character")
        ),
        RuleFault::NotJson(NotJson::Syntax(_, reason)) => not_json(reason),
        RuleFault::NotJson(NotJson::TooDeep) => {
            "this JSON is nested too deep to be a variant".into()
        }
        RuleFault::NotJson(NotJson::CutShort) => "this is not JSON (it is cut short)".into(),
        RuleFault::UnknownKey(key) => {
            let keys = listed(ARGUMENTS.map(quoted), "and");
            format!("there is no key {}; the keys are {keys}", quoted(key))
        }
        RuleFault::RepeatedKey(key) => format!("the key {} comes twice", quoted(key)),
        RuleFault::KillerHead(start) => {
            format!("this killer line starts {}, expected '3x3::k:' or '3x3:d:k:'", quoted(start))
        }
        &RuleFault::KillerLength(found) => {
            format!("this killer line has {}, expected 81", counted(found, "number"))
        }
        RuleFault::KillerCut => "this killer line has no final ':', and its cages show that \
                                    the number for r9c9 was cut short"
            .into(),
        RuleFault::KillerNumber { text, cell } => {
            format!(
                "this killer line has {} for {}, expected a number",
                quoted(text),
                cell_name(*cell)
            )
        }
        &RuleFault::MisplacedMark { found, index } => format!(
            "character {} of the pencil marks, for {}, is {found:?}, expected '{}' or '.'",
            index + 1,
            cell_name(index / 9),
            index % 9 + 1
        ),
        &RuleFault::MarkRow { line, groups } => {
            format!("line {line} has {} of digits, expected 9", counted(groups, "group"))
        }
        &RuleFault::MarkCount { rows, groups } => {
            let found = if rows > 1 { counted(rows, "row") } else { counted(groups, "group") };
            format!("found {found} of pencil marks, expected 9 rows of 9 groups")
        }
        RuleFault::MarkGroup { text, cell } => format!(
            "found {} for {}, expected different digits from 1 to 9, or '.' for any",
            quoted(text),
            cell_name(*cell)
        ),
        RuleFault::UnclearCage(text) => {
            format!("found {}, expected a cage; {CAGE_FORMS}", quoted(text))
        }
        RuleFault::CageRecord => {
            r#"this cage is malformed; write it as {"sum": 3, "cells": [[0, 0], [0, 1]]}"#.into()
        }
        RuleFault::OffBoard { size } => {
            format!("this cage has a cell that is off the board, which is {size}x{size}")
        }
        RuleFault::Scattered => "the cells with the same label here do not touch; \
                                 write the puzzle as JSON, with 'regions' or 'cages'"
            .into(),
        RuleFault::BareCages => format!(
            "these cages are bare numbers, which could be read in several ways; {CAGE_FORMS}"
        ),
        &RuleFault::LabelCount { found, expected } => {
            format!("this layout has {} here, expected {expected}", counted(found, "label"))
        }
        &RuleFault::RowCount { found, expected } => {
            format!("this layout has {}, expected {expected}", counted(found, "row"))
        }
        RuleFault::NoTotal(label) => format!(
            "cage {} of this map has no total; write one for each label, as in 'A=10'",
            quoted(label)
        ),
        RuleFault::SpareTotal(label) => {
            format!("there is a total for {}, but no map of cages has that label", quoted(label))
        }
        RuleFault::RepeatedTotal(label) => {
            format!("cage {} of this map has two totals", quoted(label))
        }
        RuleFault::Candidate(text) => format!(
            "found {}, expected a removed candidate as its digit, row and column",
            quoted(text)
        ),
        RuleFault::Placement(text) => {
            format!("{text} is off the board, no digit, or at odds with another given")
        }
        RuleFault::Unread(rule) => format!(
            "{}, but the text does not give that rule in a form that is read; write the puzzle as \
             JSON, with {}",
            stated_rule(rule),
            listed(ARGUMENTS.map(quoted), "or")
        ),
        RuleFault::UnclearFirstIndex => {
            "these cages' rows and columns could count from 0 or from 1; name the cells, as in 'r1c3'".into()
        }
        RuleFault::UnclearOwner => {
            "this rule could belong to the puzzle above it or to the one below; \
             put a title or an extra blank line before each puzzle and its rules"
                .into()
        }
        RuleFault::AfterList => {
            "this rule follows a list of puzzles, and could be for all of them or for the last; \
             put it above the list, or in each puzzle's own record"
                .into()
        }
        RuleFault::Misfit { layout_line } => format!(
            "these givens do not fit the layout on line {layout_line}, which heads their list; \
             if they are a plain puzzle, put a blank line and a title above them"
        ),
        RuleFault::Repeated(key) => format!("this variant has its {key} twice"),
        RuleFault::Size(size) => format!(
            "these givens are {size}x{size}, but no layout or cages confirm that size; \
             write the puzzle as JSON, with 'givens' and 'box'"
        ),
        RuleFault::Sizes(a, b) => {
            format!("one part of this variant is {a}x{a}, and another {b}x{b}")
        }
    }
}

fn link(fault: &LinkFault, audience: Audience) -> String {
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
        LinkFault::SudokuMaker => {
            format!("this puzzle is in Sudoku Maker's own format, which is not read; {ADVICE}")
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
            format!(
                "this f-puzzles puzzle has the rule {}, which is not supported; {}",
                quoted(key),
                audience.partial()
            )
        }
        LinkFault::Entry(path) => format!(
            "{} of this f-puzzles puzzle is malformed, or has a cell or value that cannot be used",
            quoted(path)
        ),
    }
}
