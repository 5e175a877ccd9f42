//! Killer lines, as forums post them: `3x3::k:` and then a number for each cell.

use sudoku::grid::Shape;

use super::value::{Named, Value};
use crate::error::FormFault;
use crate::span::Span;

const PLAIN_HEAD: &str = "3x3::k:";
const DIAGONAL_HEAD: &str = "3x3:d:k:";
/// A number is its cage's total times this, plus whatever tells the cages apart.
const SCALE: i64 = 256;
/// Three end a line's head, and one each of its numbers.
pub const COLONS: usize = 3 + 81;

/// A line from its head on, if it has one that can be read.
pub fn within(line: Span) -> Option<Span> {
    let starts =
        line.chars.windows(3).enumerate().filter(|(_, it)| matches!(it, ['3', 'x' | 'X', '3']));
    starts.map(|(at, _)| line.from(at)).find(|&rest| has_head(rest))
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
    let size = text.slice(0..text.position(|character| character == ':').unwrap_or(0));
    matches!(size.split('x')[..], [rows, cols] if rows.is_number() && cols.is_number())
}

/// Reads a line that has no white space.
pub fn read(line: Span) -> Result<Named, FormFault> {
    if !has_head(line) {
        return Err(FormFault::KillerHead(line.chars.iter().take(8).collect()));
    }
    let mut numbers = line.split(':').split_off(3);
    let is_closed = numbers.pop_if(|last| last.is_empty()).is_some();
    if numbers.len() != 81 {
        return Err(FormFault::KillerLength(numbers.len()));
    }
    let mut groups: Vec<(i64, Vec<usize>)> = Vec::new();
    for (cell, text) in numbers.into_iter().enumerate() {
        let number = text.text().parse().ok().filter(|_| text.is_number() && text.len() < 10);
        let number = number.ok_or(FormFault::KillerNumber { text: text.excerpt(), cell })?;
        match groups.iter_mut().find(|(known, _)| *known == number) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((number, vec![cell])),
        }
    }
    if !is_closed && is_cut(&groups) {
        return Err(FormFault::KillerCut);
    }
    let (mut cages, mut regions) = (Vec::new(), Vec::new());
    for (number, cells) in groups {
        let positions = cells.iter().map(|&cell| Shape::CLASSIC.position(cell));
        match number / SCALE {
            0 if number == 0 || cells.len() == 1 => {}
            0 => regions.push(Value::cells(positions)),
            total => cages.push(Value::cage(total as usize, positions)),
        }
    }
    let rules = Vec::from_iter(line.starts_with(DIAGONAL_HEAD).then(|| "diagonal".into()));
    Ok(Value::lists([("rules", rules), ("cages", cages), ("extra_regions", regions)]))
}

/// Whether the cages show that the last cell's number has lost its end.
fn is_cut(groups: &[(i64, Vec<usize>)]) -> bool {
    let Some((last, cells)) = groups.iter().find(|(_, cells)| cells.contains(&80)) else {
        return false;
    };
    if *last == 0 || cells.contains(&79) || cells.contains(&71) {
        return false;
    }
    let is_start_of =
        |whole: i64| whole != *last && whole.to_string().starts_with(&last.to_string());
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
