//! A label for each cell, which maps a jigsaw's regions or a killer's cages.

use crate::grid::Shape;
use crate::text::error::StatedRule;
use crate::text::span::Span;

/// The map that these labels draw, if they draw one. No puzzle or solution can: it takes most
/// neighbours to be alike, and no label to be much commoner than a digit.
pub fn of_labels<Label: PartialEq>(labels: &[Label], shape: Shape) -> Option<StatedRule> {
    let (size, cell_count) = (shape.size(), shape.cell_count());
    if labels.len() != cell_count {
        return None;
    }
    let alike =
        |cells: &[Label], step| cells.iter().zip(&cells[step..]).filter(|(a, b)| a == b).count();
    // Most texts are dismissed by their first rows.
    if alike(&labels[..2 * size], 1) + alike(&labels[..2 * size], size) == 0 {
        return None;
    }
    let joins = alike(labels, size) + labels.chunks(size).map(|row| alike(row, 1)).sum::<usize>();
    if 3 * joins < cell_count {
        return None;
    }
    let mut regions: Vec<Vec<usize>> = Vec::new();
    for (cell, label) in labels.iter().enumerate() {
        match regions.iter_mut().find(|region| labels[region[0]] == *label) {
            Some(region) if region.len() == largest_region(shape) => return None,
            Some(region) => region.push(cell),
            None => regions.push(vec![cell]),
        }
    }
    // Rows, columns and boxes add no rule.
    let is_unit = |region: &Vec<usize>| {
        let holds_all = |unit| region.iter().all(|&cell| shape.units_of(cell).contains(unit));
        region.len() == size && shape.units_of(region[0]).iter().any(holds_all)
    };
    let could_be_connected = joins + regions.len() >= cell_count;
    (could_be_connected && !regions.iter().all(is_unit))
        .then_some(StatedRule::Layout { regions, size })
}

/// A slip of the hand may have given it a cell too many.
fn largest_region(shape: Shape) -> usize {
    shape.size() + shape.size() / 8
}

/// As [`of_labels`], and quick to dismiss a puzzle.
#[inline(always)]
pub fn of_digits(cells: &[u8], shape: Shape) -> Option<StatedRule> {
    // Vector code is quickest at a sum of bytes. If it wraps, the full test decides.
    let blanks = cells.iter().fold(0_u8, |sum, &digit| sum.wrapping_add(u8::from(digit == 0)));
    if usize::from(blanks) > largest_region(shape) { None } else { of_labels(cells, shape) }
}

/// As [`of_labels`], for a token to each cell or a character to each.
pub fn of_tokens(tokens: &[Span], shape: Shape) -> Option<StatedRule> {
    if tokens.len() == shape.cell_count() {
        return of_labels(&tokens.iter().map(|token| token.chars).collect::<Vec<_>>(), shape);
    }
    match tokens {
        [only] => of_labels(only.chars, shape),
        _ if tokens.iter().map(|token| token.len()).sum::<usize>() != shape.cell_count() => None,
        _ => of_labels(&tokens.iter().flat_map(|token| token.chars).collect::<Vec<_>>(), shape),
    }
}
