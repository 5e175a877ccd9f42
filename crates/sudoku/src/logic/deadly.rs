//! Techniques that rely on the puzzle having one solution.
//!
//! In a *deadly pattern* each cell has two candidates and each of those stands twice in each of its
//! units, so any way to fill it gives a second. One of the other candidates in its cells, the
//! *guardians*, must therefore be true.

use super::contests::{Candidate, Mask, all_units, cells_at, places_of};
use super::locked::{PHANTOM, find_set};
use super::marks::PencilMarks;
use super::scale::{Score, Technique};
use super::step::{Ally, Easiest, Reason, Step};
use crate::grid::classic::{DIGITS, cells_of, seeing_all, units_of};
use crate::grid::{Candidates, CellSet, DigitSet, Shape, Unit};

/// Longer loops are too rare to repay the search.
const LONGEST_LOOP: usize = 12;

struct DeadlyPattern<'a> {
    marks: &'a PencilMarks,
    technique: Technique,
    /// The scores when one cell has all the guardians, and when several do.
    scores: (Score, Score),
    cells: CellSet,
    /// The two digits that each cell has in the pattern.
    pairs: [DigitSet; 81],
}

impl DeadlyPattern<'_> {
    /// The pattern's own candidates in some cells.
    fn pairs_in(&self, cells: CellSet) -> impl Iterator<Item = Candidate> {
        self.marks.all_in(cells).filter(|mark| self.pairs[mark.cell()].contains(mark.digit()))
    }

    fn guardians(&self) -> impl Iterator<Item = Candidate> {
        self.marks.all_in(self.cells).filter(|mark| !self.pairs[mark.cell()].contains(mark.digit()))
    }

    fn step(
        &self,
        score: Score,
        victims: impl Iterator<Item = Candidate>,
        ally: Option<Ally>,
    ) -> Option<Step> {
        Step::removing((self.technique, score), victims, || Reason::Deadly {
            pattern: self.pairs_in(self.cells).collect(),
            guardians: self.guardians().collect(),
            ally,
        })
    }

    fn offer_to(&self, easiest: &mut Easiest) {
        let guarded: CellSet = self.guardians().map(Candidate::cell).collect();
        let digits: DigitSet = self.guardians().map(Candidate::digit).collect();
        let Some(first) = guarded.first() else { return };
        let (alone, shared) = self.scores;
        if guarded.len() == 1 {
            return easiest.offer(alone, || self.step(alone, self.pairs_in(guarded), None));
        }
        if let Some(digit) = digits.only() {
            let victims = self.marks.digit_in(seeing_all(guarded), digit);
            easiest.offer(shared, || self.step(shared, victims, None));
        }
        for unit in units_of(first).into_iter().filter(|&unit| guarded.is_within(cells_of(unit))) {
            easiest.offer(shared, || self.with_locked_digit(unit, guarded));
            self.offer_sets(unit, guarded, digits, easiest);
        }
    }

    /// One of two guarded cells holds a guardian, so the other holds a digit locked into them.
    fn with_locked_digit(&self, unit: Unit, guarded: CellSet) -> Option<Step> {
        let common = guarded.iter().map(|cell| self.pairs[cell]).reduce(|a, b| a & b)?;
        let is_locked = |&digit: &u8| self.marks.places(unit, digit) == guarded;
        let locked = common.iter().find(is_locked).filter(|_| guarded.len() == 2)?;
        let victims = self.pairs_in(guarded).filter(|mark| mark.digit() != locked);
        let ally = Ally::LockedDigit(unit, self.marks.digit_in(guarded, locked).collect());
        self.step(self.scores.1, victims, Some(ally))
    }

    /// The guardians act as one cell, which may form a naked set with others in the unit.
    fn offer_sets(&self, unit: Unit, guarded: CellSet, digits: DigitSet, easiest: &mut Easiest) {
        let (marks, blanks) = (self.marks, self.marks.blanks_in(unit));
        let others = blanks - guarded;
        let (masks, usable) = (marks.cell_masks(unit), places_of(unit, others));
        for size in 2..blanks.len() - 1 {
            // A large naked set is seen more easily as the hidden set that is its complement.
            let score = self.scores.1 + size.min(blanks.len() - size) as Score - 1;
            let mut try_set = |places, union: Mask| {
                let (partners, used) = (cells_at(unit, places), DigitSet::from_bits(union.into()));
                let ally = Ally::Set(unit, marks.all_in(partners).collect());
                self.step(score, marks.among(others - partners, used), Some(ally))
                    .filter(|_| used.len() == size)
            };
            let start = (PHANTOM, digits.bits() as Mask);
            easiest.offer(score, || find_set(&masks, usable, size, start, &mut try_set));
        }
    }
}

/// Unique rectangles and loops: a ring of cells that all hold the same two digits.
pub fn unique_loop(marks: &PencilMarks) -> Option<Step> {
    let mut easiest = Easiest::default();
    for start in marks.bivalue_cells() {
        let pair = marks.candidates(start);
        let holders =
            pair.iter().fold(CellSet::ALL, |cells, digit| cells & marks.cells_with(digit));
        RingWalk { marks, pair, holders, easiest: &mut easiest }.visit(start, Ring::default());
    }
    easiest.0
}

/// A ring being built. Its cells take the two digits by turns.
#[derive(Clone, Copy, Default)]
struct Ring {
    cells: CellSet,
    /// The units that hold a cell of each turn, a bit for each one's number.
    units: [u32; 2],
    extra_digits: DigitSet,
    extra_cells: usize,
}

struct RingWalk<'a> {
    marks: &'a PencilMarks,
    pair: DigitSet,
    holders: CellSet,
    easiest: &'a mut Easiest,
}

impl RingWalk<'_> {
    /// Adds a cell in the turn that its units lack, then seeks a partner in the first lone unit.
    fn visit(&mut self, cell: usize, mut ring: Ring) {
        let units: u32 =
            units_of(cell).iter().map(|&unit| 1 << Shape::CLASSIC.number_of(unit)).sum();
        let turn = usize::from(ring.units[0] & units != 0);
        let extras = self.marks.candidates(cell) - self.pair;
        ring.extra_digits |= extras;
        ring.extra_cells += usize::from(!extras.is_empty());
        if ring.units[turn] & units != 0 || ring.extra_cells > 2 && ring.extra_digits.len() > 1 {
            return;
        }
        ring.units[turn] |= units;
        ring.cells |= CellSet::of(cell);

        let lone_units = ring.units[0] ^ ring.units[1];
        if lone_units == 0 {
            self.offer(ring.cells);
        } else if ring.cells.len() < LONGEST_LOOP {
            let unit = Shape::CLASSIC.unit_numbered(lone_units.trailing_zeros() as usize);
            let partners = (self.holders & cells_of(unit)) - ring.cells;
            partners.iter().for_each(|partner| self.visit(partner, ring));
        }
    }

    fn offer(&mut self, cells: CellSet) {
        let (technique, score) = match cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let (marks, pairs) = (self.marks, [self.pair; 81]);
        DeadlyPattern { marks, technique, scores: (score, score), cells, pairs }
            .offer_to(self.easiest);
    }
}

/// The bivalue universal grave: the blanks together are a deadly pattern but for a few guardians.
pub fn bivalue_grave(marks: &PencilMarks) -> Option<Step> {
    let cells = marks.blanks();
    let mut pairs: [DigitSet; 81] = std::array::from_fn(|cell| marks.candidates(cell));
    let crowded: CellSet = cells.iter().filter(|&cell| pairs[cell].len() > 2).collect();
    let unit_digits = || all_units().flat_map(|unit| DIGITS.map(move |digit| (unit, digit)));
    // A guardian shows as a third place in a unit where its cell is the only crowded one.
    for (unit, digit) in unit_digits() {
        let places = marks.places(unit, digit);
        if let Some(cell) = (places & crowded).only().filter(|_| places.len() > 2) {
            pairs[cell] -= DigitSet::of(digit);
        }
    }
    let stands_twice = |(unit, digit)| {
        let places = marks.blanks_in(unit).iter().filter(|&cell| pairs[cell].contains(digit));
        matches!(places.count(), 0 | 2)
    };
    let mut easiest = Easiest::default();
    if cells.iter().all(|cell| pairs[cell].len() == 2) && unit_digits().all(stands_twice) {
        let technique = Technique::BivalueGrave;
        DeadlyPattern { marks, technique, scores: (56, 57), cells, pairs }.offer_to(&mut easiest);
    }
    easiest.0
}
