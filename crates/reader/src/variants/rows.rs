//! Lines that may be the rows of a layout, of pencil marks, or of a grid that is not 9x9.

use sudoku::grid::Shape;

use super::draft::Draft;
use super::statements::{entry, joined};
use crate::cells::read_grid;
use crate::error::PartFault;
use crate::loose::CellRun;
use crate::span::{Span, Text, is_bracket};
use crate::variant_forms::cages::CellList;
use crate::variant_forms::layout::{self, Labels, labels_in_row};
use crate::variant_forms::{marks, squarest};

/// Enough for the largest grid, with a blank line and a border after each row.
const MOST_LINES: usize = 4 * Shape::MAX_SIZE;

#[derive(Default)]
pub struct Rows {
    /// Each with whether it is a row, rather than a blank line or a border among them.
    lines: Vec<(Text, bool)>,
}

fn labels_in(line: Span) -> Vec<Span> {
    marks::places_in_row(line).unwrap_or_else(|| labels_in_row(line))
}

/// A line's labels, if it could be a row.
fn labels_of(line: Span) -> Option<Vec<Span>> {
    let labels = labels_in(line.without_comment());
    let is_label = |it: &Span| it.len() <= 2 || it.len() <= 9 && !it.has_letters();
    let is_cage = || {
        labels.iter().all(|it| it.is_number()) && CellList::of(line).is_bare_cage(Shape::CLASSIC)
    };
    let is_row = labels.len() >= 4
        && labels.iter().all(is_label)
        && line.position(is_bracket).is_none()
        // A sheet's empty fields are cells too.
        && (labels.len() == 9 || !CellRun::is_intact(line, Shape::CLASSIC))
        && !is_cage()
        // The two words of `rules: hyper` pass for even groups of labels.
        && entry(line.trim()).is_none();
    is_row.then_some(labels)
}

/// How many short labels are the same as the next in their row, or as the one below.
fn joins(rows: &[Vec<Span>]) -> usize {
    let labels: Vec<_> = rows.iter().flatten().map(|it| it.chars).collect();
    let is_short = labels.iter().all(|label| label.len() <= 2);
    let steps = [1, rows.first().map_or(1, Vec::len)];
    steps.map(|step| layout::repeats(&labels, step)).iter().sum::<usize>() * usize::from(is_short)
}

fn is_like_layout(rows: &[Vec<Span>]) -> bool {
    let count: usize = rows.iter().map(Vec::len).sum();
    // A word may double a letter or two.
    3 * joins(rows) >= count && (rows.len() > 1 || joins(rows) > 2) && count > 0
}

/// A title may have as many letters as a row has cells.
fn is_word_above(row: &[Span], next: &[Span]) -> bool {
    let alike_below = row.iter().zip(next).filter(|(a, b)| a.chars == b.chars).count();
    let is_next_alike = next.iter().all(|it| it.has_letters()) && joins(&[next.into()]) == 0;
    row[0].has_letters()
        && !is_next_alike
        && row.iter().all(|label| label.chars[0].is_alphanumeric() && !label.is("0"))
        && 3 * (joins(&[row.into()]) + alike_below) < row.len()
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn could_start(line: Span) -> bool {
        labels_of(line).is_some()
    }

    fn spans(&self) -> Vec<Span<'_>> {
        let rows = self.lines.iter().filter(|(_, is_row)| *is_row);
        rows.map(|(row, _)| row.span().without_comment()).collect()
    }

    fn labels(&self) -> Vec<Vec<Span<'_>>> {
        self.spans().into_iter().map(labels_in).collect()
    }

    /// Whether a line is the next row. One of a layout may be a little too short or too long.
    pub fn goes_on_with(&self, line: Span) -> bool {
        let rows = self.labels();
        let Some((first, next)) = rows.first().and_then(|it| Some((it, labels_of(line)?))) else {
            return false;
        };
        let slack = if is_like_layout(&rows) { 2 } else { 0 };
        let is_other_grid = match rows.len() {
            1 => is_word_above(first, &next),
            _ => joins(&rows) == 0 && is_like_layout(std::slice::from_ref(&next)),
        };
        let is_spaced = |row: Span| marks::is_full_row(row.without_comment());
        let is_same_style = slack > 0 || is_spaced(self.spans()[0]) == is_spaced(line);
        first.len().abs_diff(next.len()) <= slack && is_same_style && !is_other_grid
    }

    /// Returns whether there is no more to wait for.
    pub fn push(&mut self, line: Span, is_row: bool) -> bool {
        self.lines.push((line.into(), is_row));
        let rows = self.labels();
        self.lines.len() == MOST_LINES
            || is_row && (rows.len() == rows[0].len() || layout::side_by_side(&rows).is_some())
    }

    /// What the rows make, or else their lines, for the reader of plain puzzles.
    pub fn take(&mut self, may_be_marks: bool) -> Result<Draft, Vec<Text>> {
        let (draft, last) = (self.read(may_be_marks), self.spans().last().map(|it| it.place.line));
        let lines = std::mem::take(&mut self.lines).into_iter().map(|(line, _)| line);
        let mut draft = draft.ok_or_else(|| lines.collect::<Vec<_>>())?;
        draft.lines.1 = last.unwrap_or_default();
        Ok(draft)
    }

    fn read(&self, may_be_marks: bool) -> Option<Draft> {
        let (rows, spans) = (self.labels(), self.spans());
        let (place, width, cells) = (spans.first()?.trim().place, rows[0].len(), rows.concat());
        let is_square = rows.len() == width && rows.iter().all(|row| row.len() == width);
        if let Some(labels) = Labels::of_tokens(&cells).filter(|_| is_square) {
            return Some(Draft::of_labels(labels));
        }
        if let Some((cells, labels)) = layout::side_by_side(&rows) {
            let givens = Draft::of_grid(read_grid(&cells, place, labels.shape), place);
            return joined([givens, Draft::of_labels(labels)]);
        }
        let is_group = |it: &&Span| it.len() > 1 && marks::is_group(it.chars) || it.len() == 9;
        let is_spaced = width == 9 && spans.iter().all(|&row| marks::is_full_row(row))
            || rows.len() > 1 && spans.iter().all(|&row| marks::places_in_row(row).is_some());
        let has_groups = is_spaced && cells.iter().filter(is_group).count() > rows.len();
        // So many rows of letters are no prose, though few of their neighbours be alike.
        if width == 9
            && rows.len() >= 8
            && cells.iter().all(|it| it.has_letters())
            && !is_like_layout(&rows)
        {
            return Some(Draft::of_fault(PartFault::Scattered, place));
        }
        if is_like_layout(&rows) && !has_groups && !is_square {
            let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
            widths.sort_unstable();
            let expected = widths[widths.len() / 2];
            let odd = rows.iter().find(|row| row.len() != expected);
            return Some(match odd {
                Some(row) => Draft::of_fault(
                    PartFault::LabelCount { found: row.len(), expected },
                    row[0].place,
                ),
                None => Draft::of_fault(PartFault::RowCount { found: rows.len(), expected }, place),
            });
        }
        match marks::read(spans) {
            Ok(marks) if is_spaced && may_be_marks => Some(Draft::of_whole(Ok(marks), place)),
            Err(fault) if has_groups => Some(Draft::of_whole(Err(fault), place)),
            _ => {
                let shape =
                    squarest(width).filter(|&shape| is_square && shape != Shape::CLASSIC)?;
                Some(Draft::of_grid(Ok(read_grid(&cells, place, shape).ok()?), place))
            }
        }
    }
}
