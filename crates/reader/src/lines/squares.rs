//! Rows that make no plain grid of the expected size: a layout, pencil marks, or another size.

use sudoku::grid::Shape;

use super::lookalike;
use super::row::Row;
use crate::entry::Entry;
use crate::error::{PartFault, StatedRule};
use crate::forms::cells::{Cell, read_grid};
use crate::forms::layout::{self, Labels};
use crate::forms::marks;
use crate::span::Span;

/// Some rows, each with its cells as they are written.
#[derive(Clone, Copy)]
pub struct Labelled<'a> {
    pub rows: &'a [Row],
    pub labels: &'a [Vec<Span<'a>>],
    pub shape: Shape,
}

impl<'a> Labelled<'a> {
    pub fn from(self, start: usize) -> Self {
        Self { rows: &self.rows[start..], labels: &self.labels[start..], ..self }
    }

    /// What the first rows make, and how many of them it takes.
    pub fn read(self) -> Option<(Entry, usize)> {
        let width = self.labels.first().map(Vec::len).filter(|&width| width >= 4)?;
        let both = self.side_by_side(width / 2).map(|entry| (entry, width / 2));
        both.or_else(|| Some((self.square(width)?, width))).or_else(|| self.damaged_layout(false))
    }

    /// The first rows, if they are all as wide, and not all of a plain grid.
    fn window(self, height: usize) -> Option<&'a [Vec<Span<'a>>]> {
        let window = self.labels.get(..height)?;
        let is_even = window.iter().all(|row| row.len() == window[0].len());
        (is_even && !self.rows[..height].iter().all(Row::is_intact)).then_some(window)
    }

    fn square(self, width: usize) -> Option<Entry> {
        let (window, place) = (self.window(width)?, self.rows[0].place);
        // A title may have as many letters as a row has cells, and givens may stand right above.
        let is_next_better =
            self.labels.get(1..=width).is_some_and(|next| joins(next) > joins(window));
        if is_next_better && !self.is_attached(0) {
            return None;
        }
        let cells = window.concat();
        lookalike::square(&cells, self.shape).or_else(|| self.pencil_marks(&cells)).or_else(|| {
            (width == self.shape.size()).then_some(())?;
            // So many rows of letters are no prose, though few of their neighbours be alike.
            if width > 6 && cells.iter().all(|it| it.has_letters()) {
                return Some(Entry::of_fault(
                    PartFault::Scattered,
                    Some(StatedRule::Jigsaw),
                    place,
                ));
            }
            // A symbol that is not known may be meant for the blanks.
            let is_bad = |it: &&Span| !Cell::from_token(**it, self.shape).is_good();
            let odd: Vec<_> = cells.iter().filter(is_bad).collect();
            let is_blank = odd.len() > width && odd.iter().all(|it| it.chars == odd[0].chars);
            is_blank.then(|| Entry::of_grid(read_grid(&cells, place, self.shape), place))
        })
    }

    fn pencil_marks(self, cells: &[Span]) -> Option<Entry> {
        let lines: Vec<_> =
            self.rows.get(..9)?.iter().map(|row| row.text.span().without_comment()).collect();
        let is_row =
            |&line: &Span| marks::is_full_row(line) || marks::places_in_row(line).is_some();
        (cells.len() == 81 && lines.iter().all(is_row)).then_some(())?;
        let is_group = |it: &&Span| it.len() > 1 && marks::is_group(it.chars) || it.len() == 9;
        let (first, groups) = (cells.iter().find(is_group)?, cells.iter().filter(is_group).count());
        let marks = marks::read(lines);
        // A plain grid may have a slip or two.
        let is_sure =
            groups > 9 || marks.is_ok() && !cells.iter().any(|it| it.is(".") || it.is("0"));
        let mut entry = Entry::of_form(marks, Some(StatedRule::PencilMarks), first.place);
        entry.start = self.rows[0].place;
        is_sure.then_some(entry)
    }

    /// Givens, and the layout that is drawn beside them on the same lines.
    fn side_by_side(self, size: usize) -> Option<Entry> {
        let window = self.window(size).filter(|rows| rows[0].len() == 2 * size)?;
        let half =
            |side| window.iter().flat_map(|row| &row[side * size..][..size]).copied().collect();
        let [left, right]: [Vec<_>; 2] = [0, 1].map(half);
        let (cells, labels) = match (Labels::of_tokens(&left), Labels::of_tokens(&right)) {
            (None, Some(labels)) => (left, labels),
            (Some(labels), None) => (right, labels),
            _ => return None,
        };
        let shape = if size == self.shape.size() { self.shape } else { labels.shape };
        let givens = Entry::of_grid(read_grid(&cells, cells[0].place, shape), cells[0].place);
        Entry::joined([givens, Entry::of_labels(labels)])
    }

    /// Rows whose labels join up, but which make no square. Those of a plain grid may, if `is_sure`.
    pub fn damaged_layout(self, is_sure: bool) -> Option<(Entry, usize)> {
        let width = self.labels.first()?.len();
        let is_more =
            |&at: &usize| self.labels[at].len().abs_diff(width) <= 2 && self.is_attached(at);
        let count = (0..self.rows.len().min(Shape::MAX_SIZE)).take_while(is_more).count();
        (count > 2 && (is_sure || !self.rows[..count].iter().all(Row::is_intact))).then_some(())?;
        let mut widths: Vec<_> = self.labels[..count].iter().map(Vec::len).collect();
        widths.sort_unstable();
        let expected = widths[count / 2];
        let (fault, place) = match self.labels[..count].iter().position(|row| row.len() != expected)
        {
            Some(at) => (
                PartFault::LabelCount { found: self.labels[at].len(), expected },
                self.rows[at].place,
            ),
            None if count < expected => {
                (PartFault::RowCount { found: count, expected }, self.rows[0].place)
            }
            None => return None,
        };
        Some((Entry::of_fault(fault, Some(StatedRule::Jigsaw), place), count))
    }

    /// Whether a row has many labels like their neighbours, in it or in the next. A word has few.
    fn is_attached(self, at: usize) -> bool {
        let row = &self.labels[at];
        let next = self.labels.get(at + 1).into_iter().flatten();
        let below = row.iter().zip(next).map(|(a, b)| layout::repeats(&[a.chars, b.chars], 1));
        let is_short = row.iter().all(|label| label.len() <= 2);
        is_short
            && 3 * (joins(std::slice::from_ref(row)) + below.sum::<usize>()) >= row.len().max(1)
    }
}

/// How many short labels are the same as the next in their row, or as the one below.
fn joins(rows: &[Vec<Span>]) -> usize {
    let labels: Vec<_> = rows.iter().flatten().map(|it| it.chars).collect();
    let is_short = labels.iter().all(|label| label.len() <= 2);
    let steps = [1, rows.first().map_or(1, |row| row.len().max(1))];
    steps.map(|step| layout::repeats(&labels, step)).iter().sum::<usize>() * usize::from(is_short)
}
