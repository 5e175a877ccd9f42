//! What is wrong with a clue.

use std::fmt::Display;
use std::ops::RangeInclusive;

use sudoku::clues::{ClueFault, KINDS, Value};
use sudoku::grid::Shape;

use super::{counted, listed};
use crate::faults::{CellName, Notation};

/// A clue as it was stated, and its place among the others.
pub struct Stated<'a> {
    pub index: usize,
    pub kind: &'a str,
    pub cells: &'a [usize],
    pub value: &'a Value,
}

pub fn unknown_kind(index: usize, kind: &str) -> String {
    let kinds = listed(KINDS.iter().map(|kind| format!("'{}'", kind.name)), "and");
    let kind: String = kind.chars().take(40).flat_map(char::escape_debug).collect();
    format!("clues[{index}] has the kind '{kind}'; the kinds are {kinds}")
}

pub fn fault(clue: &Stated, fault: &ClueFault, shape: Shape) -> String {
    let Stated { index, kind, cells, value } = clue;
    let name = |cell| CellName { cell, shape, notation: Notation::Drawn };
    let found = match value {
        Value::Absent => "has no value".into(),
        Value::Number(number) => format!("has the value {number}"),
        Value::Numbers(numbers) if numbers.len() > 25 => format!("has {} numbers", numbers.len()),
        Value::Numbers(numbers) => format!("has the value {numbers:?}"),
        Value::Pairs(pairs) => {
            let is_digit = |number: i32| (1..=shape.size() as i32).contains(&number);
            let stray = pairs.iter().find(|pair| !is_digit(pair.0) || !is_digit(pair.1));
            stray.map_or("has a list of pairs".into(), |pair| format!("has the pair {pair:?}"))
        }
    };
    let reason = match fault {
        ClueFault::CellCount(count) if *count.end() == usize::MAX => {
            format!("has {}, expected {} or more", counted(cells.len(), "cell"), count.start())
        }
        ClueFault::CellCount(count) => {
            format!("has {}, expected {}", counted(cells.len(), "cell"), span(count))
        }
        ClueFault::OffBoard => "has a cell that is off the board".into(),
        &ClueFault::CellTwice(cell) => format!("has {} twice", name(cell)),
        ClueFault::NotWholeLine => "is not a whole row or column, in order".into(),
        ClueFault::Impossible => "can never hold, whatever its digits".into(),
        ClueFault::HasValue => format!("{found}, but takes none"),
        ClueFault::Number(range) => format!("{found}, expected {}", span(range)),
        ClueFault::Digits(count) => {
            let digits = if *count.end() == 1 { "digit" } else { "digits" };
            format!(
                "{found}, expected a list of {} {digits} from 1 to {}",
                span(count),
                shape.size()
            )
        }
        ClueFault::Pairs => {
            format!("{found}, expected a list of pairs of digits from 1 to {}", shape.size())
        }
        ClueFault::Lengths => {
            format!("{found}, expected a list of lengths above 0 that add up to {}", cells.len())
        }
        ClueFault::Size(factor) => {
            format!("needs a size that divides by {factor}, not {}", shape.size())
        }
    };
    let start = cells.first().map_or(String::new(), |&cell| format!(" from {}", name(cell)));
    format!("clues[{index}], the {kind}{start}, {reason}")
}

fn span<T: Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    let (least, most) = (range.start(), range.end());
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}
