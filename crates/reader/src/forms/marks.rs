//! Pencil marks: a group such as `139` for each cell, or nine characters such as `1.3.....9`.

use super::Named;
use super::labels::pieces;
use crate::error::RuleFault;
use crate::span::Span;

/// Whether text is one cell's candidates: different digits from 1 to 9.
pub fn is_group(text: &[char]) -> bool {
    let is_new_digit = |(at, digit)| matches!(digit, &('1'..='9')) && !text[..at].contains(digit);
    text.iter().enumerate().all(is_new_digit)
}

/// Whether a digit, or 0 for a blank, can stand at an index of marks that have a place for each.
fn is_in_own_place(digit: usize, index: usize) -> bool {
    digit == 0 || digit == index % 9 + 1
}

/// Whether every digit of a 9x9 grid is in the column of its own number, as in a row of places.
#[inline]
pub fn has_own_places(cells: &[u8; 81]) -> bool {
    // Most grids are dismissed by their first digit.
    cells.iter().enumerate().all(|(at, &digit)| is_in_own_place(digit.into(), at))
}

/// A row's nine cells, if each is written with a place for every candidate.
pub fn places_in_row(line: Span) -> Option<Vec<Span>> {
    let fits = (81..200).contains(&line.len()) && groups(line).all(|it| it.len() % 9 == 0);
    let cells: Vec<_> = fits.then(|| groups(line))?.flat_map(|run| pieces(run, 9)).collect();
    let is_cell = |it: &Span| read_places(it.chars).is_ok() && !it.all(|it| ".0".contains(it));
    (cells.len() == 9 && cells.iter().all(is_cell)).then_some(cells)
}

fn groups(line: Span) -> impl Iterator<Item = Span> {
    line.runs(|character| !character.is_whitespace() && !matches!(character, '|' | ':' | ',' | '='))
}

/// Reads the marks of a 9x9 grid from lines that hold nothing else.
pub fn read(rows: Vec<Span>) -> Result<Named, RuleFault> {
    let all: Vec<_> = rows.iter().flat_map(|&row| groups(row)).collect();
    let characters: Vec<_> = all.iter().flat_map(|group| group.chars).copied().collect();
    let (length, count) = (characters.len(), all.len());
    let is_plain = length == 81 && characters.iter().any(|it| ".0".contains(*it));
    let cells = if length == 729 {
        read_places(&characters)?
    } else if is_plain || count < 9 || rows.len() == 1 && count < 45 {
        return Err(RuleFault::NoForm { characters: length });
    } else {
        read_groups(&rows, all)?
    };
    Ok(vec![("candidates", cells.into_iter().map(String::from_iter).collect())])
}

fn read_places(characters: &[char]) -> Result<Vec<&[char]>, RuleFault> {
    for (index, &found) in characters.iter().enumerate() {
        let digit = if found == '.' { Some(0) } else { found.to_digit(10) };
        if !digit.is_some_and(|digit| is_in_own_place(digit as usize, index)) {
            return Err(RuleFault::MisplacedMark { found, index });
        }
    }
    Ok(characters.chunks(9).collect())
}

fn read_groups<'a>(rows: &[Span], cells: Vec<Span<'a>>) -> Result<Vec<&'a [char]>, RuleFault> {
    if let Some(&row) = rows.iter().find(|&&row| rows.len() > 1 && groups(row).count() != 9) {
        return Err(RuleFault::MarkRow { line: row.place.line, groups: groups(row).count() });
    }
    if cells.len() != 81 {
        return Err(RuleFault::MarkCount { rows: rows.len(), groups: cells.len() });
    }
    match cells.iter().position(|it| !matches!(it.chars, ['.' | '0']) && !is_group(it.chars)) {
        Some(cell) => Err(RuleFault::MarkGroup { text: cells[cell].excerpt(), cell }),
        None => Ok(cells.into_iter().map(|group| group.chars).collect()),
    }
}
