//! Why text states no variant.

use super::{counted, listed};
use crate::bindings::faults::{CellName, Notation};
use crate::grid::Shape;
use crate::text::{NotJson, Place, StatedVariant, VARIANT_KEYS, VariantFault};

/// Where a variant stands in its file.
pub fn place(variant: &StatedVariant) -> String {
    let (first, last) = variant.lines;
    format!("{}line {first}", if first == last { "" } else { "from " })
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.escape_debug())
}

fn cell_name(cell: usize) -> CellName {
    CellName { cell, shape: Shape::CLASSIC, notation: Notation::Drawn }
}

/// `lines` are the variant's first and last. If they are one, a column is place enough.
pub fn fault(fault: &VariantFault, lines: (u64, u64)) -> String {
    let not_json = |&Place { line, column }, reason: &str| {
        let line = if lines.0 == lines.1 { String::new() } else { format!("line {line}, ") };
        // The parser quotes the text as it is.
        let escaped =
            |it: char| if "'\"\\".contains(it) { it.into() } else { it.escape_debug().to_string() };
        let reason: String = reason.chars().map(escaped).collect();
        format!("{line}column {column}: this is not JSON ({reason})")
    };
    match fault {
        VariantFault::NoForm { characters: 81 } => {
            "this looks like a plain puzzle, which states no rules; expected a variant's text"
                .into()
        }
        &VariantFault::NoForm { characters } => format!(
            "found {}, expected a variant's JSON, a '3x3::k:' killer line, \
             or pencil marks as 729 characters or 9 rows of 9 groups",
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
