//! Lines that list cells, as a killer's cages are written: a total and the cells that make it.

use itertools::Itertools;
use sudoku::grid::Shape;

use super::Position;
use crate::error::Place;
use crate::span::Span;
use crate::words::names::is_among;

/// Of a line's words, numbers and signs: enough to tell what it is, and enough for all its cages.
const ATOMS_AT_A_GLANCE: usize = 200;
const MOST_ATOMS: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `r1c2`
    Named,
    /// `A2`, with a letter for the row.
    Lettered,
    /// `(0, 1)`
    Pair,
}

/// A cage as it is written. Only all of a puzzle's cages show what they count from.
#[derive(Clone)]
pub struct Cage {
    pub total: usize,
    pub cells: Vec<Position>,
    pub notation: Notation,
    /// Whether a number that counts the cages stands before it.
    pub is_numbered: bool,
    pub place: Place,
}

/// What a line holds, whatever its punctuation.
#[derive(Default)]
pub struct CellList {
    /// Those written as `r1c2`, `A2` or `(0, 1)`.
    pub cells: Vec<Position>,
    pub notations: Vec<Notation>,
    numbers: Vec<usize>,
    /// How many cells stand before each number.
    cuts: Vec<usize>,
    pub words: Vec<String>,
    /// The cells that follow a dash, a colon or dots, by their places in `cells`.
    after_dash: Vec<usize>,
    /// Whether letters cling to a number, as in `1O`.
    has_typo: bool,
}

impl CellList {
    /// What the start of a line holds.
    pub fn of(line: Span) -> Self {
        Self::of_atoms(line, ATOMS_AT_A_GLANCE)
    }

    /// As [`Self::of`] for a whole line, unless it is too long to be one puzzle's.
    pub fn of_whole(line: Span) -> Option<Self> {
        (line.len() <= MOST_ATOMS).then(|| Self::of_atoms(line, MOST_ATOMS))
    }

    fn of_atoms(line: Span, most: usize) -> Self {
        let kind =
            |it: &char| (it.is_ascii_digit(), it.is_alphabetic(), it.is_whitespace() || *it == ',');
        let is_run = |a: &char, b: &char| kind(a) == kind(b) && kind(a) != (false, false, false);
        let atoms: Vec<_> = line.chars.chunk_by(is_run).take(most).collect();
        let number = |atom: &[char]| String::from_iter(atom).parse::<u16>().ok().map(usize::from);
        let pair = |row, col| number(row).zip(number(col));
        let (mut list, mut rest) = (Self::default(), &atoms[..]);
        let (mut previous, mut has_dash): (&[char], _) = (&[' '], false);
        while let [first, ..] = *rest {
            let (length, notation, cell) = match *rest {
                [['r' | 'R'], row, ['c' | 'C'], col, ..] => (4, Notation::Named, pair(row, col)),
                [['(' | '['], row, _, col, [')' | ']'], ..] => (5, Notation::Pair, pair(row, col)),
                [&[row @ ('a'..='z' | 'A'..='Z')], col, ..] => {
                    (2, Notation::Lettered, number(col).map(|col| (row as usize % 32, col)))
                }
                _ => (1, Notation::Named, None),
            };
            if cell.is_some() && std::mem::take(&mut has_dash) && !list.cells.is_empty() {
                list.after_dash.push(list.cells.len());
            }
            has_dash |= "-–:.…".contains(first[0]);
            list.cells.extend(cell);
            list.notations.extend(cell.and(Some(notation)));
            if cell.is_none() && first[0].is_alphabetic() {
                list.words.push(String::from_iter(first).to_lowercase());
                list.has_typo |= previous[0].is_ascii_digit();
            } else if cell.is_none() && first[0].is_ascii_digit() {
                list.numbers.push(number(first).unwrap_or(usize::MAX));
                list.cuts.push(list.cells.len());
            }
            previous = first;
            rest = &rest[if cell.is_some() { length } else { 1 }..];
        }
        list
    }

    pub fn has_only_cells(&self) -> bool {
        !self.cells.is_empty() && self.numbers.is_empty() && self.words.is_empty()
    }

    /// Whether each cell shares a side with another.
    pub fn touch(&self) -> bool {
        self.cells.len() <= Shape::MAX_SIZE && touching(&self.cells) == self.cells.len()
    }

    pub fn has_only_cage_words(&self) -> bool {
        let known = ["cage", "sum", "total", "cell", "given"];
        self.words.iter().all(|word| word.len() == 1 || is_among(word, &known))
    }

    /// Whether two cells may be the ends of a range, as in `r1c5-r1c8`. Dashes may also join a
    /// whole cage.
    fn has_range(&self) -> bool {
        let has = |places: &[usize], at| places.binary_search(&at).is_ok();
        let has_dash = |at| has(&self.after_dash, at) && !has(&self.cuts, at);
        let is_lone = |at| has_dash(at) && !has_dash(at - 1) && !has_dash(at + 1);
        self.after_dash.iter().any(|&at| touching(&self.cells[at - 1..=at]) == 0 && is_lone(at))
    }

    /// Its cages, if each has its total on the same side. One more number may come first, to count them.
    pub fn cages(&self, place: Place) -> Option<Vec<Cage>> {
        let (count, &notation) = (self.cells.len(), self.notations.first()?);
        let is_total_last = self.cuts.last() == Some(&count);
        let leading = self.cuts.iter().take_while(|&&cut| cut == 0).count();
        let skipped = leading.checked_sub(usize::from(!is_total_last)).filter(|&it| it <= 1)?;
        let (totals, cuts) = (&self.numbers[skipped..], &self.cuts[skipped..]);
        let bounds = if is_total_last { [&[0], cuts].concat() } else { [cuts, &[count]].concat() };
        let is_clear = self.has_only_cage_words()
            && !self.has_typo
            && !self.has_range()
            && self.notations.iter().all(|&it| it == notation)
            && bounds.is_sorted_by(|a, b| a < b)
            && totals.iter().all(|&total| total < usize::MAX)
            && (skipped == 0 || totals.len() == 1);
        let cells = bounds.windows(2).map(|ends| self.cells[ends[0]..ends[1]].to_vec());
        let is_numbered = skipped > 0;
        let cage = |(&total, cells)| Cage { total, cells, notation, is_numbered, place };
        is_clear.then(|| totals.iter().zip(cells).map(cage).collect())
    }

    /// Whether it is one cage or several: cells that mostly touch, fewer totals, and no other words.
    pub fn is_cage(&self) -> bool {
        let (count, totals) = (self.cells.len(), self.cuts.iter().dedup().count());
        self.has_only_cage_words()
            && self.numbers.iter().any(|&total| total > 2)
            && 3 * totals <= 2 * count
            && 4 * touching(&self.cells) >= 3 * count
    }

    /// Whether it is a cage in numbers alone: a total at either end, and for each cell a row and a
    /// column, or the two as one number, or its place in reading order.
    pub fn is_bare_cage(&self, shape: Shape) -> bool {
        let (size, numbers) = (shape.size(), &self.numbers);
        let is_row = numbers.len() == size && numbers.iter().all(|&number| number <= size);
        // Fewer numbers would pass for a cage by chance.
        if is_row || numbers.len() < 4 || size > 9 {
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

/// The size of the grid that some cages cover exactly, with the totals that its digits make.
pub fn size_covered(cages: &[Cage]) -> Option<Shape> {
    let shape = super::square_of(cages.iter().map(|cage| cage.cells.len()).sum())?;
    let is_inside = |&(row, col): &Position| row.max(col) <= shape.size();
    let total: usize = cages.iter().map(|cage| cage.total).sum();
    let is_covered = cages.iter().flat_map(|cage| &cage.cells).all(is_inside);
    (is_covered && total == shape.size() * shape.house_total()).then_some(shape)
}

/// A total, and cells that count from 0.
pub type Counted = (usize, Vec<Position>);

/// Each way to count some cages' cells. Names count from 1, and pairs from 0 or from 1, unless some
/// cell would then be off the board.
pub fn readings(cages: &[Cage], shape: Shape) -> Vec<Vec<Counted>> {
    use Notation::{Lettered, Named, Pair};
    let cells = |of| cages.iter().filter(move |it| it.notation == of).flat_map(|it| &it.cells);
    let has = |of, index| cells(of).any(|&(row, col)| row == index || col == index);
    let [named, lettered] = [Named, Lettered].map(|of| usize::from(!has(of, 0)));
    // Some sites call the ninth row J, since I looks like 1.
    let skips_i = shape.size() == 9 && cells(Lettered).all(|&(row, _)| row != 9);
    let counted = |first: usize, cage: &Cage| {
        let cell = |&(row, col): &Position| match cage.notation {
            Named => (row - named, col - named),
            Lettered => (row - 1 - usize::from(skips_i && row == 10), col - lettered),
            Pair => (row - first, col - first),
        };
        (cage.total, cage.cells.iter().map(cell).collect())
    };
    let is_from_zero = has(Pair, 0) || cells(Pair).next().is_none();
    let firsts = if is_from_zero { 0..1 } else { usize::from(has(Pair, shape.size()))..2 };
    firsts.map(|first| cages.iter().map(|cage| counted(first, cage)).collect()).collect()
}

/// Rows and columns may count from 0 or from 1.
fn can_make(cells: &[Position], total: usize, shape: Shape) -> bool {
    let (count, size) = (cells.len(), shape.size());
    let least = count * (count + 1) / 2;
    (2..=size).contains(&count)
        && (least..=least + count * (size - count)).contains(&total)
        && cells.iter().all(|&(row, col)| row.max(col) <= size)
        && touching(cells) == count
        && cells.iter().all_unique()
}

/// How many of some cells share a side with another.
fn touching(cells: &[Position]) -> usize {
    let distance = |a: &Position, b: &Position| a.0.abs_diff(b.0).saturating_add(a.1.abs_diff(b.1));
    cells.iter().filter(|a| cells.iter().any(|b| distance(a, b) == 1)).count()
}
