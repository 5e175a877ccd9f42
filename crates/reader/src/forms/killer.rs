//! Killer lines, as forums post them: `3x3::k:` and then a number for each cell.

use itertools::Itertools;
use serde_json::json;
use sudoku::grid::Shape;

use super::value::{Named, filled};
use super::{Position, labels};
use crate::error::RuleFault;
use crate::span::Span;

const PLAIN_HEAD: &str = "3x3::k:";
const DIAGONAL_HEAD: &str = "3x3:d:k:";
/// A number is its cage's total times this, plus whatever tells the cages apart.
const SCALE: i64 = 256;
/// Three end a line's head, and one each of its numbers.
pub const COLONS: usize = 3 + 81;

/// A line from its head on, if it has one that can be read.
pub fn within(line: Span) -> Option<Span> {
    let starts = line.chars.windows(3).positions(|it| matches!(it, ['3', 'x' | 'X', '3']));
    starts.map(|at| line.from(at)).find(|&rest| has_head(rest))
}

/// Whether text has a number for each cell, with or without the final colon.
pub fn is_complete(text: Span) -> bool {
    text.split(':').len() >= COLONS
}

fn has_head(text: Span) -> bool {
    text.starts_with(PLAIN_HEAD) || text.starts_with(DIAGONAL_HEAD)
}

/// Whether text starts as such a line of any size does.
pub fn starts_at(text: Span) -> bool {
    let size = text.slice(0..text.find(':').unwrap_or(0));
    matches!(size.split('x')[..], [rows, cols] if rows.is_number() && cols.is_number())
}

/// Reads a line that has no white space.
pub fn read(line: Span) -> Result<Named, RuleFault> {
    if !has_head(line) {
        return Err(RuleFault::KillerHead(line.chars.iter().take(8).collect()));
    }
    let mut numbers = line.split(':').split_off(3);
    let is_closed = numbers.pop_if(|last| last.is_empty()).is_some();
    if numbers.len() != 81 {
        return Err(RuleFault::KillerLength(numbers.len()));
    }
    if let Some((cell, text)) = numbers.iter().find_position(|it| !it.is_number() || it.len() > 9) {
        return Err(RuleFault::KillerNumber { text: text.excerpt(), cell });
    }
    let groups = labels::grouped(numbers.iter().flat_map(|it| it.text().parse()), Shape::CLASSIC);
    if !is_closed && is_cut(&groups) {
        return Err(RuleFault::KillerCut);
    }
    let cages = groups.iter().filter(|it| it.0 >= SCALE).map(|it| json!([it.0 / SCALE, it.1]));
    let regions = groups.iter().filter(|it| (1..SCALE).contains(&it.0) && it.1.len() > 1);
    let regions = regions.map(|(_, cells)| json!(cells)).collect();
    let rules = line.starts_with(DIAGONAL_HEAD).then_some(vec!["diagonal"]).into();
    Ok(filled([("rules", rules), ("cages", cages.collect()), ("extra_regions", regions)]))
}

/// Whether the cages show that the last cell's number has lost its end.
fn is_cut(groups: &[(i64, Vec<Position>)]) -> bool {
    let is_joined = |cells: &[_]| cells.contains(&(8, 7)) || cells.contains(&(7, 8));
    let own = groups.iter().find(|(_, cells)| cells.contains(&(8, 8)) && !is_joined(cells));
    let Some((last @ 1.., cells)) = own else { return false };
    let is_start_of = |it: i64| it != *last && it.to_string().starts_with(&last.to_string());
    let others = || groups.iter().map(|&(number, _)| number).filter(|number| number != last);
    if cells.len() > 1 {
        return others().any(is_start_of);
    }
    // Where every other cell has a total, those leave the last cell's number little choice.
    if others().all(|number| number >= SCALE) {
        let left = 9 * 45 - others().map(|number| number / SCALE).sum::<i64>();
        return match left {
            0 => others().any(is_start_of),
            _ => left != last / SCALE && (left * SCALE..(left + 1) * SCALE).any(is_start_of),
        };
    }
    // Cages are numbered in turn, and none twice.
    let (serial, serials) = (last % SCALE, || others().map(|number| number % SCALE));
    let is_in_turn = serials().all(|it| it != serial) && serials().any(|it| serial <= it + 1);
    !is_in_turn && (others().any(is_start_of) || serial > 81 && serials().all(|it| it <= 81))
}
