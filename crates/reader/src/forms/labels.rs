//! A label for each cell, which maps a jigsaw's regions or a killer's cages.

use itertools::Itertools;
use sudoku::grid::{Grid, Shape};

use super::Position;
use crate::error::Place;
use crate::span::Span;

/// A row's labels: its tokens, or their characters if they are a few even groups.
pub fn labels_in_row(line: Span) -> Vec<Span> {
    let tokens = if line.len() < 12 * Shape::MAX_SIZE { line.tokens() } else { Vec::new() };
    let is_even = tokens.iter().all(|token| token.len() == tokens[0].len());
    if !is_even || tokens.len() > 6 || tokens.len() > 3 && tokens[0].len() < 3 {
        return tokens;
    }
    tokens.into_iter().flat_map(|token| pieces(token, 1)).collect()
}

pub fn pieces(text: Span, length: usize) -> impl Iterator<Item = Span> {
    (0..text.len()).step_by(length).map(move |at| text.slice(at..at + length))
}

/// How many labels are the same as the one `step` further on. Blanks do not count.
pub fn repeats(labels: &[&[char]], step: usize) -> usize {
    let is_blank = |it: &[char]| matches!(it, ['0' | '.' | 'x' | 'X' | '*' | '_' | '-' | '?']);
    labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| a == b && !is_blank(a)).count()
}

/// The cells of each label, in order of appearance.
pub fn grouped<T: Eq>(labels: impl Iterator<Item = T>, shape: Shape) -> Vec<(T, Vec<Position>)> {
    let mut groups: Vec<(T, Vec<Position>)> = Vec::new();
    for (cell, label) in labels.enumerate() {
        match groups.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => cells.push(shape.position(cell)),
            None => groups.push((label, vec![shape.position(cell)])),
        }
    }
    groups
}

/// A label for each cell, as it is written. It may be a damaged layout.
#[derive(Clone)]
pub struct Labels {
    pub place: Place,
    pub shape: Shape,
    pub cells: Vec<String>,
}

impl Labels {
    /// The layout that a grid's digits draw. No puzzle or solution can: nearly every label must
    /// join the others like it, and none be much commoner than a digit.
    #[inline(always)]
    pub fn of_digits(grid: &Grid, place: Place) -> Option<Self> {
        let (shape, digits) = (grid.shape(), grid.cells());
        // Slips of the hand may have given a region some cells too many.
        let slack = shape.cell_count() / 27;
        // Vector code is quickest at a sum of bytes. If it wraps, the full test decides.
        let blanks = digits.iter().fold(0_u8, |sum, &digit| sum.wrapping_add(u8::from(digit == 0)));
        (usize::from(blanks) <= shape.size() + slack)
            .then(|| Self::of_few_blanks(grid, place, slack))?
    }

    fn of_few_blanks(grid: &Grid, place: Place, slack: usize) -> Option<Self> {
        let (shape, size, digits) = (grid.shape(), grid.shape().size(), grid.cells());
        let alike = |step| digits.iter().zip(&digits[step..]).filter(|(a, b)| a == b).count();
        (alike(1) + alike(size) + size + 4 * slack >= digits.len()).then_some(())?;
        let labels = Self { place, shape, cells: digits.iter().map(u8::to_string).collect() };
        let is_even = labels.groups().iter().all(|(_, cells)| cells.len() <= size + slack);
        is_even.then_some(labels)
    }

    /// A grid's worth of labels, if so many neighbours are alike that they can be no damaged puzzle.
    fn of(labels: &[&[char]], has_rows: bool, place: Place) -> Option<Self> {
        let shape = super::square_of(labels.len())?;
        let size = shape.size();
        // Neither a ruled line nor a list of cells such as `r1c1 r1c2` is one.
        let (along, down) = (repeats(labels, 1), repeats(labels, size));
        let is_dense = along > size / 4 && 3 * (along + down) >= labels.len();
        // Among dots, a few cages will do. Digits that join could be a board that breaks the rules.
        let caged = || labels.iter().filter(|it| it[..] != ['.']);
        let is_sparse = has_rows
            && caged().all(|it| it.first().is_some_and(char::is_ascii_alphabetic))
            && (1..=3 * (along + down)).contains(&caged().count())
            && labels.contains(&&['.'][..]);
        (is_dense || is_sparse).then_some(())?;
        let counts = labels.iter().counts();
        // So common a symbol is meant for the blanks.
        let has_blanks = counts.iter().any(|(it, &count)| count > 3 * size && it[..] != ['.']);
        let cells = labels.iter().map(|label| label.iter().collect()).collect();
        let has_enough = is_sparse || counts.len() >= size - 1;
        (has_enough && !has_blanks).then_some(Self { place, shape, cells })
    }

    /// As [`Self::of`], for a token to each cell, or for rows or one run with a character to each.
    pub fn of_tokens(tokens: &[Span]) -> Option<Self> {
        let (first, count) = (tokens.first()?, tokens.len());
        let is_run = count == 1 || tokens.iter().all(|token| token.len() == count);
        if is_run && first.len() <= Shape::MAX_SIZE.pow(2) {
            let labels: Vec<_> = tokens.iter().flat_map(|token| token.chars.chunks(1)).collect();
            return Self::of(&labels, count > 1, first.place);
        }
        let labels: Vec<_> = tokens.iter().map(|token| token.chars).collect();
        // Pencil marks may repeat too, but few of them are so short.
        Self::of(&labels, true, first.place).filter(|_| labels.iter().all(|label| label.len() <= 2))
    }

    pub fn groups(&self) -> Vec<(&str, Vec<Position>)> {
        grouped(self.cells.iter().map(String::as_str), self.shape)
    }

    /// Whether it draws the boxes, and so adds no rule.
    pub fn is_boxes(&self) -> bool {
        let (cells, shape) = (&self.cells, self.shape);
        let corner = |cell| Some(shape.cell_at(shape.units_of(cell)[2], 0));
        let is_in_box = |cell| cells.iter().position(|it| *it == cells[cell]) == corner(cell);
        shape.box_rows() > 1 && (0..cells.len()).all(is_in_box)
    }

    /// The grid that it is too, if its labels are digits.
    pub fn to_grid(&self, shape: Shape) -> Option<Grid> {
        let digits: Option<Vec<_>> = self.cells.iter().map(|label| label.parse().ok()).collect();
        Grid::new(shape, &digits?)
    }

    /// Whether it maps regions, rather than cages. One label may be a slip.
    pub fn is_jigsaw(&self) -> bool {
        let (groups, size) = (self.groups(), self.shape.size());
        groups.len() <= size + 1
            && 2 * groups.iter().filter(|(_, cells)| cells.len().abs_diff(size) <= 1).count() > size
    }
}
