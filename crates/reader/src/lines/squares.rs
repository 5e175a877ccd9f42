//! Rows that make no plain grid of the expected size: a layout, pencil marks, or another size.

use sudoku::grid::Shape;

use super::{Row, lookalike};
use crate::entry::Entry;
use crate::error::{RuleFault, StatedRule};
use crate::forms::labels::repeats;
use crate::forms::{Cell, Labels, marks, read_grid};
use crate::span::Span;

/// Some rows, each with its cells as they are written.
pub struct Labelled<'a> {
    pub rows: &'a [Row],
    pub labels: &'a [Vec<Span<'a>>],
    pub shape: Shape,
}

impl Labelled<'_> {
    /// What the first rows make, and how many of them it takes.
    pub fn read(&self) -> Option<(Entry, usize)> {
        let width = self.labels.first().map(Vec::len).filter(|&width| width >= 4)?;
        let both = self.side_by_side(width / 2).map(|entry| (entry, width / 2));
        both.or_else(|| Some((self.square(width)?, width))).or_else(|| self.damaged_layout(width))
    }

    /// The cells of the first rows, if they are all so wide.
    fn window(&self, height: usize, width: usize) -> Option<Vec<Span<'_>>> {
        let rows = self.labels.get(..height)?;
        rows.iter().all(|row| row.len() == width).then(|| rows.concat())
    }

    fn square(&self, width: usize) -> Option<Entry> {
        let (cells, place, shape) = (self.window(width, width)?, self.rows[0].place, self.shape);
        // A title may have as many letters as a row has cells, and givens may stand right above.
        let is_next_better =
            self.labels.len() > width && self.joins(width, width - 1) > self.joins(0, 1);
        let square = lookalike::square(&cells, shape);
        if is_next_better
            && !self.is_attached(0)
            && square.as_ref().is_some_and(|it| it.grid().is_none())
        {
            return None;
        } else if square.is_some() || width != shape.size() {
            // A plain grid is left for the rows round it to place.
            return square.filter(|it| it.grid().is_none_or(|grid| grid.shape() != shape));
        }
        let odd: Vec<_> =
            cells.iter().filter(|&&it| !Cell::from_token(it, shape).is_good()).collect();
        if width > 6 && cells.iter().all(|it| it.has_letters()) {
            // So many rows of letters are no prose, though few of their neighbours be alike.
            Some(Entry::of_fault(RuleFault::Scattered, Some(StatedRule::Jigsaw), place))
        } else if let Some(marks) = self.pencil_marks(&cells).filter(|_| width == 9) {
            Some(marks)
        } else {
            // A symbol that is not known may be meant for the blanks.
            let is_grid = odd.len() > width && odd.iter().all(|it| it.chars == odd[0].chars);
            is_grid.then(|| Entry::of_grid(read_grid(&cells, place, shape), place))
        }
    }

    fn pencil_marks(&self, cells: &[Span]) -> Option<Entry> {
        let is_group = |it: &&Span| it.len() > 1 && marks::is_group(it.chars) || it.len() == 9;
        let (first, groups) = (cells.iter().find(is_group)?, cells.iter().filter(is_group).count());
        let lines = self.rows.get(..9)?.iter().map(|it| it.text.span().without_comment());
        let marks = marks::read(lines.collect());
        // A plain grid may have a slip or two.
        let is_sure =
            groups > 9 || marks.is_ok() && !cells.iter().any(|it| it.is(".") || it.is("0"));
        is_sure.then(|| Entry::of_form(marks, Some(StatedRule::PencilMarks), first.place))
    }

    /// Givens, and the layout that is drawn beside them on the same lines.
    fn side_by_side(&self, size: usize) -> Option<Entry> {
        let both = self.window(size, 2 * size)?;
        let [left, right] =
            [0, 1].map(|side| Vec::from_iter(both.chunks(size).skip(side).step_by(2)).concat());
        let (cells, labels) = match (Labels::of_tokens(&left), Labels::of_tokens(&right)) {
            (None, Some(labels)) => (left, labels),
            (Some(labels), None) => (right, labels),
            _ => return None,
        };
        let givens = read_grid(&cells, cells[0].place, labels.shape);
        Entry::joined([Entry::of_grid(givens, cells[0].place), Entry::of_labels(labels)])
    }

    /// Rows whose labels join up, but which make no square.
    fn damaged_layout(&self, width: usize) -> Option<(Entry, usize)> {
        let is_more =
            |&at: &usize| self.labels[at].len().abs_diff(width) <= 2 && self.is_attached(at);
        let count = (0..self.rows.len().min(Shape::MAX_SIZE)).take_while(is_more).count();
        let mut widths: Vec<_> = self.labels[..count].iter().map(Vec::len).collect();
        widths.sort_unstable();
        let expected = *widths.get(count / 2).filter(|_| count > 2)?;
        let (fault, at) = match self.labels[..count].iter().position(|row| row.len() != expected) {
            Some(at) => (RuleFault::LabelCount { found: self.labels[at].len(), expected }, at),
            None if count < expected => (RuleFault::RowCount { found: count, expected }, 0),
            None => return None,
        };
        Some((Entry::of_fault(fault, Some(StatedRule::Jigsaw), self.rows[at].place), count))
    }

    /// Whether a row has many labels like their neighbours, in it or in the next. A word has few.
    fn is_attached(&self, at: usize) -> bool {
        let row = &self.labels[at];
        row.iter().all(|label| label.len() <= 2) && 3 * self.joins(at, at + 1) >= row.len().max(1)
    }

    /// How many labels of a row are the same as the next in it, or as the one in another row.
    fn joins(&self, at: usize, other: usize) -> usize {
        let row: Vec<_> = self.labels[at].iter().map(|it| it.chars).collect();
        let across = row.iter().zip(self.labels.get(other).into_iter().flatten());
        repeats(&row, 1) + across.map(|(a, b)| repeats(&[a, b.chars], 1)).sum::<usize>()
    }
}
