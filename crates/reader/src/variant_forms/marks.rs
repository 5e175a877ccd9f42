//! Pencil marks: a group such as `139` for each cell, or nine characters such as `1.3.....9`.

use super::Value;
use crate::error::VariantFault;
use crate::span::Span;

/// Whether text is one cell's candidates: different digits from 1 to 9.
pub fn is_group(text: &[char]) -> bool {
    let is_new_digit = |(at, digit)| matches!(digit, &('1'..='9')) && !text[..at].contains(digit);
    text.iter().enumerate().all(is_new_digit)
}

/// Whether a digit, or 0 for a blank, can stand at an index of marks that have a place for each.
pub fn is_in_own_place(digit: usize, index: usize, size: usize) -> bool {
    digit == 0 || digit == index % size + 1
}

pub fn is_full_row(line: Span) -> bool {
    groups(line).count() == 9
}

/// A row's nine cells, if it is written as 81 characters with a place for each candidate.
pub fn places_in_row(line: Span) -> Option<Vec<Span>> {
    let line = Some(line.trim()).filter(|it| it.len() == 81 && read_places(it.chars).is_ok())?;
    let cells: Vec<_> = (0..9).map(|at| line.slice(9 * at..9 * at + 9)).collect();
    cells.iter().all(|cell| cell.position(|it| !".0".contains(it)).is_some()).then_some(cells)
}

/// Some programs print the board in threes above its pencil marks.
fn is_board_row(line: Span) -> bool {
    groups(line).map(Span::len).eq([3; 3])
}

fn groups(line: Span) -> impl Iterator<Item = Span> {
    line.runs(|character| !character.is_whitespace() && !"|:,=".contains(character))
}

/// Reads the marks of a 9x9 grid from lines that hold nothing else.
pub fn read(mut rows: Vec<Span>) -> Result<Value, VariantFault> {
    if rows.iter().filter(|&&row| is_full_row(row)).count() == 9 {
        rows.retain(|&row| !is_board_row(row));
    }
    let all = || rows.iter().flat_map(|&row| groups(row));
    let characters: Vec<_> = all().flat_map(|group| group.chars).copied().collect();
    let (length, count) = (characters.len(), all().count());
    let is_plain = length == 81 && characters.iter().any(|it| ".0".contains(*it));
    let cells = if length == 729 {
        read_places(&characters)?
    } else if is_plain || count < 9 || rows.len() == 1 && count < 45 {
        return Err(VariantFault::NoForm { characters: length });
    } else {
        read_groups(&rows)?
    };
    let text = |cell: &[char]| Value::Text(cell.iter().collect());
    Ok(Value::record([("candidates", cells.into_iter().map(text).collect())]))
}

fn read_places(characters: &[char]) -> Result<Vec<&[char]>, VariantFault> {
    for (index, &found) in characters.iter().enumerate() {
        let digit = if found == '.' { Some(0) } else { found.to_digit(10) };
        if !digit.is_some_and(|digit| is_in_own_place(digit as usize, index, 9)) {
            return Err(VariantFault::MisplacedMark { found, index });
        }
    }
    Ok(characters.chunks(9).collect())
}

fn read_groups<'a>(rows: &[Span<'a>]) -> Result<Vec<&'a [char]>, VariantFault> {
    if let Some(&row) = rows.iter().find(|&&row| rows.len() > 1 && !is_full_row(row)) {
        return Err(VariantFault::MarkRow { line: row.place.line, groups: groups(row).count() });
    }
    let cells: Vec<_> = rows.iter().flat_map(|&row| groups(row)).collect();
    if cells.len() != 81 {
        return Err(VariantFault::MarkCount { rows: rows.len(), groups: cells.len() });
    }
    match cells
        .iter()
        .position(|group| !matches!(group.chars, ['.' | '0']) && !is_group(group.chars))
    {
        Some(cell) => Err(VariantFault::MarkGroup { text: cells[cell].excerpt(), cell }),
        None => Ok(cells.into_iter().map(|group| group.chars).collect()),
    }
}
