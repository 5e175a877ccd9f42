//! Lines that list cells, as a killer's cages are written: a total and the cells that make it.

use super::names::is_among;
use crate::grid::Shape;
use crate::text::span::Span;

type Position = (usize, usize);

/// What a line holds, whatever its punctuation.
#[derive(Default)]
pub struct CellList {
    /// Those written as `r1c2`, `A2` or `(0, 1)`.
    pub cells: Vec<Position>,
    numbers: Vec<usize>,
    pub words: Vec<String>,
}

impl CellList {
    pub fn of(line: Span) -> Self {
        let kind =
            |it: &char| (it.is_ascii_digit(), it.is_alphabetic(), it.is_whitespace() || *it == ',');
        let is_run = |a: &char, b: &char| kind(a) == kind(b) && kind(a) != (false, false, false);
        let atoms: Vec<_> = line.chars.chunk_by(is_run).take(200).collect();
        let number =
            |atom: &[char]| atom.iter().collect::<String>().parse::<u16>().ok().map(usize::from);
        let pair = |row, col| number(row).zip(number(col));
        let (mut list, mut rest) = (Self::default(), &atoms[..]);
        while let [first, ..] = *rest {
            let (length, cell) = match *rest {
                [['r' | 'R'], row, ['c' | 'C'], col, ..] => (4, pair(row, col)),
                [['(' | '['], row, _, col, [')' | ']'], ..] => (5, pair(row, col)),
                [&[row], col, ..] if row.is_ascii_alphabetic() => {
                    (2, number(col).map(|col| (usize::from(row as u8 & 0x1F), col)))
                }
                _ => (1, None),
            };
            list.cells.extend(cell);
            if cell.is_none() && first[0].is_alphabetic() {
                list.words.push(first.iter().collect::<String>().to_lowercase());
            } else if cell.is_none() && first[0].is_ascii_digit() {
                list.numbers.push(number(first).unwrap_or(usize::MAX));
            }
            rest = &rest[if cell.is_some() { length } else { 1 }..];
        }
        list
    }

    /// Whether it is one cage or several: named cells that touch, totals, and no other words.
    pub fn is_cage(&self, shape: Shape) -> bool {
        let (cells, totals) = (&self.cells, &self.numbers);
        let is_about_cage =
            |word: &String| word.len() == 1 || is_among(word, &["cage", "sum", "total", "cell"]);
        // A second number may count the cages.
        let is_one = || totals.len() <= 2 && totals.iter().any(|&it| can_make(cells, it, shape));
        let is_several = || {
            totals.len() > 1
                && 3 * totals.len() <= 2 * cells.len()
                && totals.iter().all(|&total| total <= shape.house_total())
                && 4 * touching(cells) >= 3 * cells.len()
                && are_distinct(cells)
        };
        self.words.iter().all(is_about_cage) && (is_one() || is_several())
    }

    /// Whether it is a cage in numbers alone: a total at either end, and for each cell a row and a
    /// column, or the two as one number, or its place in reading order.
    pub fn is_bare_cage(&self, shape: Shape) -> bool {
        let (size, numbers) = (shape.size(), &self.numbers);
        let is_row = numbers.len() == size && numbers.iter().all(|&number| number <= size);
        // Fewer numbers would pass for a cage by chance.
        if is_row || numbers.len() < 4 || size > 9 || !self.cells.is_empty() {
            return false;
        }
        [numbers.split_first(), numbers.split_last()].into_iter().flatten().any(|(&total, rest)| {
            let each = |cell: &dyn Fn(usize) -> Position| rest.iter().map(|&it| cell(it)).collect();
            let (pairs, odd) = rest.as_chunks();
            let readings: [Vec<Position>; 4] = [
                pairs.iter().filter(|_| odd.is_empty()).map(|&[row, col]| (row, col)).collect(),
                each(&|number| (number / 10, number % 10)),
                each(&|number| (number / size, number % size)),
                each(&|number| (number.wrapping_sub(1) / size, number.wrapping_sub(1) % size)),
            ];
            readings.iter().any(|cells| can_make(cells, total, shape))
        })
    }
}

/// Rows and columns may count from 0 or from 1.
fn can_make(cells: &[Position], total: usize, shape: Shape) -> bool {
    let (count, size) = (cells.len(), shape.size());
    let least = count * (count + 1) / 2;
    (2..=size).contains(&count)
        && (least..=least + count * (size - count)).contains(&total)
        && cells.iter().all(|&(row, col)| row.max(col) <= size)
        && touching(cells) == count
        && are_distinct(cells)
}

/// How many of some cells share a side with another.
fn touching(cells: &[Position]) -> usize {
    let touch =
        |a: &Position, b: &Position| a.0.abs_diff(b.0).saturating_add(a.1.abs_diff(b.1)) == 1;
    cells.iter().filter(|a| cells.iter().any(|b| touch(a, b))).count()
}

fn are_distinct(cells: &[Position]) -> bool {
    (0..cells.len()).all(|at| !cells[..at].contains(&cells[at]))
}
