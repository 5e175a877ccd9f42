//! Records with a field for each cell, and perhaps an index or a rating besides.

use std::collections::HashSet;

use sudoku::grid::Shape;

use crate::cells::Cell;
use crate::span::Span;

/// Whether there are enough fields for a grid, and most of them are cells.
pub fn is_wide(fields: &[Span], shape: Shape) -> bool {
    let cells = fields.iter().filter(|field| Cell::from_token(field.unquoted(), shape).is_good());
    fields.len() >= shape.cell_count() && 4 * cells.count() >= 3 * shape.cell_count()
}

/// Whether these could name the columns of wide records, as 0 to 80 or r1c1 to r9c9 do.
pub fn is_header(names: &[Span], shape: Shape) -> bool {
    let distinct: HashSet<_> = names.iter().map(|name| name.chars).collect();
    distinct.len() >= shape.cell_count() && names.iter().all(|name| name.len() < shape.cell_count())
}

/// Which of a wide record's fields are the cells, if that is clear. `names` may be empty.
pub fn cell_columns(names: &[String], fields: &[Span], shape: Shape) -> Option<Vec<usize>> {
    let count = shape.cell_count();
    let is_numbered = |&column: &usize| {
        names[column].contains(|c: char| c.is_ascii_digit())
            && !names[column].starts_with("Unnamed")
    };
    let numbered: Vec<_> = (0..names.len()).filter(is_numbered).collect();
    // A second grid's worth is the solution.
    if numbered.len() == count || numbered.len() == 2 * count {
        return Some(numbered[..count].to_vec());
    }
    let is_empty = |field: &Span| field.unquoted().is_empty();
    let first = match fields.len().checked_sub(count)? {
        0 => 0,
        // A spare delimiter at the end of the row, unless empty fields are the blanks.
        1 if is_empty(&fields[count]) && !fields[..count].iter().any(is_empty) => 0,
        1 => 1,
        _ => return None,
    };
    Some((first..first + count).collect())
}
