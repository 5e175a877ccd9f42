//! Aligned exclusion: try every way to fill two or three *base* cells together.
//!
//! A *watcher* sees them all, and has no more candidates than there are base cells. A filling that
//! takes all of a watcher's digits is impossible, and a candidate in no possible filling is false.

use super::contests::Candidate;
use super::fresh::Fresh;
use super::marks::PencilMarks;
use super::scale::Technique;
use super::step::{Reason, Step};
use crate::grid::classic::peers;
use crate::grid::{Candidates, CellSet, DigitSet};

const MOST_CELLS: usize = 3;

pub fn exclusion(marks: &PencilMarks, fresh: Fresh, size: usize) -> Option<Step> {
    let small = marks.blanks().iter().filter(|&cell| marks.candidates(cell).len() <= size);
    extend(marks, fresh, size, CellSet::EMPTY, marks.blanks(), small.collect())
}

/// Adds cells of `unused` to the base for as long as it keeps two watchers. What one watcher alone
/// can show, an easier technique has found.
fn extend(
    marks: &PencilMarks,
    fresh: Fresh,
    size: usize,
    base: CellSet,
    mut unused: CellSet,
    watchers: CellSet,
) -> Option<Step> {
    if base.len() == size {
        let digits = base.iter().fold(DigitSet::EMPTY, |all, cell| all | marks.candidates(cell));
        let can_empty = |&watcher: &usize| marks.candidates(watcher).is_within(digits);
        let watchers: CellSet = watchers.iter().filter(can_empty).collect();
        let is_new = !watchers.is_at_most_one() && (base | watchers).meets(fresh.cells);
        return if is_new { step(marks, base, watchers) } else { None };
    }
    let seeing_two =
        |(once, twice): (CellSet, CellSet), it| (once | peers(it), twice | once & peers(it));
    unused &= watchers.iter().fold(Default::default(), seeing_two).1;
    if base.len() + 1 == size && !(base | watchers).meets(fresh.cells) {
        unused &= fresh.cells;
    }
    unused.iter().find_map(|cell| {
        unused -= CellSet::of(cell);
        extend(marks, fresh, size, base | CellSet::of(cell), unused, watchers & peers(cell))
    })
}

fn step(marks: &PencilMarks, base: CellSet, watchers: CellSet) -> Option<Step> {
    let victims = excluded(marks, base, watchers);
    let size = base.len() as u8;
    let kind = (Technique::AlignedExclusion(size), if size == 2 { 62 } else { 75 });
    Step::removing(kind, victims.iter().copied(), || {
        let mut needed = watchers;
        for spare in watchers.iter().map(CellSet::of) {
            if excluded(marks, base, needed - spare) == victims {
                needed -= spare;
            }
        }
        let (base, watchers) = (marks.all_in(base).collect(), marks.all_in(needed).collect());
        Reason::Exclusion { base, watchers }
    })
}

/// The candidates of the base that no possible filling uses.
fn excluded(marks: &PencilMarks, base: CellSet, watchers: CellSet) -> Vec<Candidate> {
    let mut fillings = Fillings {
        marks,
        watchers,
        cells: [0; MOST_CELLS],
        size: base.len(),
        digits: [0; MOST_CELLS],
        unused: [DigitSet::EMPTY; MOST_CELLS],
    };
    for (index, cell) in base.iter().enumerate() {
        (fillings.cells[index], fillings.unused[index]) = (cell, marks.candidates(cell));
    }
    fillings.fill(0, DigitSet::EMPTY);
    let unused = base.iter().zip(fillings.unused).filter(|(_, digits)| !digits.is_empty());
    unused.flat_map(|(cell, digits)| marks.among(CellSet::of(cell), digits)).collect()
}

struct Fillings<'a> {
    marks: &'a PencilMarks,
    watchers: CellSet,
    size: usize,
    cells: [usize; MOST_CELLS],
    /// The filling so far.
    digits: [u8; MOST_CELLS],
    /// For each base cell, its digits that no possible filling has used yet.
    unused: [DigitSet; MOST_CELLS],
}

impl Fillings<'_> {
    /// Tries the ways to fill the cells from `depth` on, after the others have `taken` some digits.
    fn fill(&mut self, depth: usize, taken: DigitSet) {
        let allowed = self.allowed(depth, taken);
        if depth + 1 < self.size {
            for digit in allowed.iter() {
                self.digits[depth] = digit;
                if self.has_more_to_show(depth) {
                    self.fill(depth + 1, taken | DigitSet::of(digit));
                }
            }
        } else if !allowed.is_empty() {
            self.unused[depth] -= allowed;
            (0..depth).for_each(|index| self.unused[index] -= DigitSet::of(self.digits[index]));
        }
    }

    fn allowed(&self, depth: usize, taken: DigitSet) -> DigitSet {
        let cell = self.cells[depth];
        let seen = (0..depth).filter(|&index| peers(cell).contains(self.cells[index]));
        let repeats: DigitSet = seen.map(|index| self.digits[index]).collect();
        let left = self.watchers.iter().map(|watcher| self.marks.candidates(watcher) - taken);
        let last_digits = left.filter(|left| left.only().is_some());
        last_digits.fold(self.marks.candidates(cell) - repeats, |allowed, last| allowed - last)
    }

    /// Whether a filling that starts with the digits up to `depth` could use an unused candidate.
    fn has_more_to_show(&self, depth: usize) -> bool {
        (0..=depth).any(|index| self.unused[index].contains(self.digits[index]))
            || self.unused[depth + 1..].iter().any(|digits| !digits.is_empty())
    }
}
