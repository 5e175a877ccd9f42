//! Killer lines, as forums post them: `3x3::k:` and then a number for each cell.

use super::Value;
use crate::text::error::VariantFault;
use crate::text::span::Span;

const PLAIN_HEAD: &str = "3x3::k:";
const DIAGONAL_HEAD: &str = "3x3:d:k:";
/// A number is its cage's total times this, plus whatever tells the cages apart.
const SCALE: i64 = 256;
/// Three end a line's head, and one each of its numbers.
pub const COLONS: usize = 3 + 81;

/// Whether text starts with the head of a line that can be read.
pub fn has_head(text: Span) -> bool {
    text.starts_with(PLAIN_HEAD) || text.starts_with(DIAGONAL_HEAD)
}

/// Whether text starts as such a line of any size does.
pub fn starts_at(text: Span) -> bool {
    let size = text.slice(0..text.position(|character| character == ':').unwrap_or(0));
    matches!(size.split('x')[..], [rows, cols] if rows.is_number() && cols.is_number())
}

/// Reads a line that has no white space.
pub fn read(line: Span) -> Result<Value, VariantFault> {
    if !has_head(line) {
        return Err(VariantFault::KillerHead(line.chars.iter().take(8).collect()));
    }
    let mut numbers = line.split(':').split_off(3);
    numbers.pop_if(|last| last.is_empty());
    if numbers.len() != 81 {
        return Err(VariantFault::KillerLength(numbers.len()));
    }
    let mut groups: Vec<(i64, Vec<usize>)> = Vec::new();
    for (cell, text) in numbers.into_iter().enumerate() {
        let number = text.text().parse().ok().filter(|_| text.is_number() && text.len() < 10);
        let number = number.ok_or(VariantFault::KillerNumber { text: text.excerpt(), cell })?;
        match groups.iter_mut().find(|(known, _)| *known == number) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((number, vec![cell])),
        }
    }
    let (mut cages, mut regions) = (Vec::new(), Vec::new());
    for (number, cells) in groups {
        match number / SCALE {
            0 if cells.len() == 1 => {}
            0 => regions.push(Value::positions(&cells)),
            total => cages.push(Value::List(vec![Value::Integer(total), Value::positions(&cells)])),
        }
    }
    let rules =
        Vec::from_iter(line.starts_with(DIAGONAL_HEAD).then(|| Value::Text("diagonal".into())));
    Ok(Value::record([("rules", rules), ("cages", cages), ("extra_regions", regions)]))
}
