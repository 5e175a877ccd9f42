//! A grid as it prints itself, in one line or drawn, and back again.

use super::Cells;

/// One character for each cell: "." for a blank, then 1-9, then letters.
pub fn to_line(cells: &[u8]) -> String {
    cells
        .iter()
        .map(|&digit| char::from(b".123456789ABCDEFGHIJKLMNOP"[usize::from(digit)]))
        .collect()
}

/// The digit that a character stands for in a grid of this size; 0 for "." and "0".
pub fn digit_for(symbol: char, size: usize) -> Option<u8> {
    let digit = if symbol == '.' { 0 } else { symbol.to_digit(36)? };
    (digit as usize <= size).then_some(digit as u8)
}

/// The commonest form, read without a branch on any cell: exactly 81 of 0-9 and ".".
#[inline]
pub fn plain_cells(text: &[u8]) -> Option<Cells> {
    let text: &[u8; 81] = text.try_into().ok()?;
    let mut cells = [0; 81];
    let mut largest = 0;
    for (cell, &byte) in cells.iter_mut().zip(text) {
        *cell = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(cells)
}

/// The next commonest form, when a text is nothing else: nine rows, bare or boxed as `Grid` prints them.
pub fn drawn_cells(text: &[u8]) -> Option<Cells> {
    let (mut symbols, mut rows) = ([0; 81], 0);
    for line in text.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
        let places = match line {
            b"+-------+-------+-------+" => continue,
            [b'|', b' ', _, b' ', _, b' ', _, b' ', b'|', ..] => [2, 4, 6, 10, 12, 14, 18, 20, 22],
            [_, b' ', ..] => [0, 2, 4, 6, 8, 10, 12, 14, 16],
            _ => [0, 1, 2, 3, 4, 5, 6, 7, 8],
        };
        let row = symbols.get_mut(9 * rows..9 * rows + 9)?;
        for (symbol, place) in row.iter_mut().zip(places) {
            *symbol = *line.get(place)?;
        }
        if line.iter().filter(|byte| !b" |".contains(byte)).count() != 9 {
            return None;
        }
        rows += 1;
    }
    plain_cells(&symbols)
}
