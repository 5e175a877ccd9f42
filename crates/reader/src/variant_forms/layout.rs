//! A label for each cell, which maps a jigsaw's regions or a killer's cages.

use std::collections::HashSet;

use sudoku::grid::Shape;

use super::Position;
use crate::error::{Place, StatedRule};
use crate::span::Span;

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

/// A row's labels: its tokens, or their characters if they are a few even groups.
pub fn labels_in_row(line: Span) -> Vec<Span> {
    let tokens = if line.len() < 12 * Shape::MAX_SIZE { line.tokens() } else { Vec::new() };
    let is_even = tokens.iter().all(|token| token.len() == tokens[0].len());
    if !is_even || tokens.len() > 6 || tokens.len() > 3 && tokens[0].len() < 3 {
        return tokens;
    }
    tokens.iter().flat_map(|token| (0..token.len()).map(|at| token.slice(at..at + 1))).collect()
}

/// The cells of a grid, and the layout that is drawn beside it on the same lines.
pub fn side_by_side<'a>(rows: &[Vec<Span<'a>>]) -> Option<(Vec<Span<'a>>, Labels)> {
    let size = rows.len();
    let half = |side| rows.iter().flat_map(|row| &row[side * size..][..size]).copied().collect();
    let [left, right]: [Vec<_>; 2] =
        rows.iter().all(|it| it.len() == 2 * size).then(|| [0, 1].map(half))?;
    match (Labels::of_tokens(&left), Labels::of_tokens(&right)) {
        (None, Some(layout)) => Some((left, layout)),
        (Some(layout), None) => Some((right, layout)),
        _ => None,
    }
}

/// How many labels are the same as the one `step` further on. Blanks do not count.
pub fn repeats(labels: &[&[char]], step: usize) -> usize {
    let pairs = labels.iter().zip(labels.iter().skip(step));
    pairs
        .filter(|(a, b)| a == b && !matches!(a, ['0' | '.' | 'x' | 'X' | '*' | '_' | '-' | '?']))
        .count()
}

/// A label for each cell, as it is written. It may be a damaged layout.
#[derive(Clone)]
pub struct Labels {
    pub place: Place,
    pub shape: Shape,
    pub cells: Vec<String>,
}

impl Labels {
    /// A grid's worth of labels, if so many neighbours are alike that they can be no puzzle's digits.
    pub fn of(labels: &[&[char]], place: Place) -> Option<Self> {
        let shape = super::square_of(labels.len())?;
        let size = shape.size();
        // Neither a ruled line nor a list of cells such as `r1c1 r1c2` is one.
        let (along, down) = (repeats(labels, 1), repeats(labels, size));
        let is_layout = along > size / 4
            && labels.iter().collect::<HashSet<_>>().len() >= size - 1
            && (3 * (along + down) >= labels.len() || of_labels(labels, shape).is_some());
        let cells = || labels.iter().map(|label| label.iter().collect()).collect();
        is_layout.then(|| Self { place, shape, cells: cells() })
    }

    /// As [`Self::of`], for a token to each cell, or for rows or one run with a character to each.
    pub fn of_tokens(tokens: &[Span]) -> Option<Self> {
        let (first, count) = (tokens.first()?, tokens.len());
        let is_run = count == 1 || tokens.iter().all(|token| token.len() == count);
        if is_run && first.len() <= Shape::MAX_SIZE.pow(2) {
            let labels: Vec<_> = tokens.iter().flat_map(|token| token.chars.chunks(1)).collect();
            return Self::of(&labels, first.place);
        }
        let labels: Vec<_> = tokens.iter().map(|token| token.chars).collect();
        // Pencil marks may repeat too, but few of them are so short.
        Self::of(&labels, first.place).filter(|_| labels.iter().all(|label| label.len() <= 2))
    }

    /// Numbers the regions that [`of_labels`] found in a 9x9 grid.
    pub fn of_regions(regions: &[Vec<usize>], place: Place) -> Self {
        let label = |cell| regions.iter().take_while(|it| !it.contains(&cell)).count() + 1;
        let cells = (0..Shape::CLASSIC.cell_count()).map(|cell| label(cell).to_string());
        Self { place, shape: Shape::CLASSIC, cells: cells.collect() }
    }

    /// The cells of each label, in order of appearance.
    pub fn groups(&self) -> Vec<(&str, Vec<Position>)> {
        let mut groups: Vec<(&str, Vec<Position>)> = Vec::new();
        for (cell, label) in self.cells.iter().enumerate() {
            match groups.iter_mut().find(|(known, _)| known == label) {
                Some((_, cells)) => cells.push(self.shape.position(cell)),
                None => groups.push((label, vec![self.shape.position(cell)])),
            }
        }
        groups
    }

    /// Whether it maps regions, rather than cages. One label may be a slip.
    pub fn is_jigsaw(&self) -> bool {
        let (groups, size) = (self.groups(), self.shape.size());
        groups.len() <= size + 1
            && 2 * groups.iter().filter(|(_, cells)| cells.len().abs_diff(size) <= 1).count() > size
    }
}
