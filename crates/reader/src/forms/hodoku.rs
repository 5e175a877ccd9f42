//! A line of HoDoKu's library: `:technique:digits:grid:removed candidates:`, and perhaps more.

use itertools::Itertools;

use super::Value;
use crate::span::Span;

/// A line's grid and the candidates that are gone, each as its digit, row and column, if any are.
pub fn grid_and_removed(line: Span) -> Option<(Span, Span)> {
    line.find(':')?;
    line.split(':').into_iter().tuple_windows().find_map(|(technique, _, grid, removed)| {
        let has_code = technique.len() >= 4 && technique.slice(0..4).is_number();
        let has_removed = removed.has_digits() && removed.words().all(Span::is_number);
        (has_code && grid.len() >= 81 && has_removed).then_some((grid, removed))
    })
}

/// What is left in each cell of a good grid, or else the entry that names no candidate.
/// A digit that a player placed, as `+4`, is its cell's only one.
pub fn candidates<'a>(grid: Span, removed: Span<'a>) -> Result<Value, Span<'a>> {
    let mut cells = vec![String::from("123456789"); 81];
    let pluses = grid.trim().chars.windows(2).enumerate().filter(|(_, pair)| pair[0] == '+');
    for (earlier, (at, pair)) in pluses.enumerate() {
        cells.get_mut(at - earlier).ok_or(removed)?.retain(|digit| digit == pair[1]);
    }
    for entry in removed.words() {
        let &[gone @ '1'..='9', row @ '1'..='9', col @ '1'..='9'] = entry.chars else {
            return Err(entry);
        };
        let index = |digit: char| usize::from(digit as u8 - b'1');
        cells[9 * index(row) + index(col)].retain(|digit| digit != gone);
    }
    Ok(cells.into())
}
