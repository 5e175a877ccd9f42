//! Telling what is, or once was, a whole grid or layout from hashes, ratings and names.

use itertools::Itertools;
use sudoku::grid::{Grid, Shape};

use crate::entry::Entry;
use crate::error::{ReadFault, RuleFault, StatedRule};
use crate::forms::cells::{is_symbol, plain_grid};
use crate::forms::{Labels, labels, read_grid, square_of};
use crate::span::{Span, is_misencoded};

/// The cells of the smallest grid.
pub const FEWEST_CELLS: usize = 16;
/// All that a spreadsheet keeps of a number.
pub const DIGITS_KEPT: usize = 15;

/// What a token or a field is, or `None` if it is too short or too wordy to have been a grid.
pub fn read(text: Span, shape: Shape) -> Option<Entry> {
    if let Some(grid) = plain_grid(text, shape) {
        return Some(Entry::of_grid(Ok(grid), text.place));
    }
    let text = text.unquoted();
    let damage = |fault| Some(Entry::of_damage(fault, text.place));
    if is_scientific(text) {
        return damage(ReadFault::Scientific(text.excerpt()));
    } else if is_spreadsheet_error(text) {
        return damage(ReadFault::NotAPuzzle(text.excerpt()));
    }
    let shortest = (shape.cell_count() / 3).max(2 * shape.size() + 1);
    let tokens = (text.len() >= shortest.min(FEWEST_CELLS)).then(|| text.tokens())?;
    let count =
        |wanted: &dyn Fn(char) -> bool| tokens.iter().map(|it| it.count(wanted)).sum::<usize>();
    let length = Some(count(&|_| true)).filter(|&all| all > count(&|it| "-+_*".contains(it)))?;
    let symbols = count(&|it| is_symbol(it, shape) || it == '+' || is_misencoded(it));
    // Hashes are mostly digits too, so a short token has to be nothing else.
    let least = if 2 * length < shape.cell_count() { length } else { (3 * length).div_ceil(5) };
    let is_near = tokens.len() == 1 && length.abs_diff(shape.cell_count()) <= shape.size() / 4;
    let was_grid = length >= shortest && (symbols >= least || is_near);
    let grid = was_grid.then(|| Entry::of_grid(read_grid(&tokens, text.place, shape), text.place));
    match grid.as_ref().is_some_and(Entry::is_intact) {
        true => grid,
        false => square(&tokens, shape).or_else(|| damaged_layout(&tokens, shape)).or(grid),
    }
}

/// Whether a field is a good grid with blanks.
pub fn is_puzzle(text: Span, shape: Shape) -> bool {
    read(text, shape).is_some_and(|it| it.grid().is_some() && !it.is_full())
}

/// Whether a good grid stands among a line's tokens.
pub fn has_grid(line: Span, shape: Shape) -> bool {
    line.tokens().into_iter().filter_map(|it| read(it, shape)).any(|it| it.grid().is_some())
}

/// A layout, or a good grid of any size: a token to each cell, or rows or one run of characters.
pub fn square(tokens: &[Span], expected: Shape) -> Option<Entry> {
    let (first, count) = (tokens.first()?, tokens.len());
    let is_run = count == 1 || tokens.iter().all(|token| token.len() == count);
    let shape = square_of(if is_run { count * first.len() } else { count })?;
    // One row of a 16x16 grid is no 4x4.
    (shape.cell_count() != expected.size()).then_some(())?;
    let shape = if shape.size() == expected.size() { expected } else { shape };
    // Dots alone may lead to a page's number.
    let is_sure =
        |grid: &Grid| shape == expected || count > 1 || grid.cells().iter().any(|&it| it > 0);
    match read_grid(tokens, first.place, shape) {
        Ok(grid) => is_sure(&grid).then(|| Entry::of_grid(Ok(grid), first.place)),
        Err(_) => Labels::of_tokens(tokens).map(Entry::of_labels),
    }
}

/// A layout with a character for each cell, which has lost or gained a few, or is scattered.
fn damaged_layout(tokens: &[Span], shape: Shape) -> Option<Entry> {
    let [token] = *tokens else { return None };
    let (found, expected, size) = (token.len(), shape.cell_count(), shape.size());
    let joins = || labels::repeats(&token.chars.chunks(1).collect::<Vec<_>>(), 1);
    let has_a_letter_each =
        || token.all(char::is_alphabetic) && token.chars.iter().unique().count() == size;
    let fault = match found.abs_diff(expected) {
        0 if size > 6 && has_a_letter_each() => RuleFault::Scattered,
        off if (1..=size).contains(&off) && 3 * joins() > found + size => {
            RuleFault::LabelCount { found, expected }
        }
        _ => return None,
    };
    Some(Entry::of_fault(fault, Some(StatedRule::Jigsaw), token.place))
}

/// Refuses a puzzle that a spreadsheet took for a number, and rounded.
#[inline]
pub fn unless_rounded(entry: Entry, text: Span) -> Entry {
    let is_rounded = |grid: &Grid| {
        let (kept, lost) = grid.cells().split_at(DIGITS_KEPT);
        grid.shape() == Shape::CLASSIC
            && lost.iter().all(|&digit| digit == 0)
            && kept[9..].iter().any(|&digit| digit != 0)
            && kept.iter().filter(|&&digit| digit != 0).count() > 3
            && text.unquoted().is_number()
    };
    let damage = entry.grid().is_some_and(is_rounded).then_some(ReadFault::Rounded);
    damage.map_or(entry, |fault| Entry::of_damage(fault, text.place))
}

/// Whether text starts with what a spreadsheet writes in place of a value it could not compute.
pub fn is_spreadsheet_error(text: Span) -> bool {
    let errors = ["#VALUE!", "#NUM!", "#REF!", "#NAME?", "#DIV/0!", "#N/A"];
    // As a token, it has lost everything from its "!" or "/" on.
    let as_token = |error: &'static str| error.split(['!', '/']).next().unwrap_or(error);
    text.starts_with("#")
        && errors.iter().any(|error| text.starts_with(error) || text.is(as_token(error)))
}

/// Such as `5.3E+80`, or `5,3E+80` where the decimal mark is a comma.
fn is_scientific(text: Span) -> bool {
    let (mantissa, is_signed) = match text.chars {
        [mantissa @ .., 'e' | 'E', '+', '1'..='9', '0'..='9'] => (mantissa, true),
        [mantissa @ .., 'e' | 'E', '1'..='9', '0'..='9'] => (mantissa, false),
        _ => return false,
    };
    // Without the sign it could be a short hash, unless there is a decimal point.
    let is_number = |character: &char| character.is_ascii_digit() || matches!(character, '.' | ',');
    mantissa.first().is_some_and(char::is_ascii_digit)
        && mantissa.iter().all(is_number)
        && (is_signed || mantissa.get(1) == Some(&'.'))
}
