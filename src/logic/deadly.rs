//! Techniques that rely on the puzzle having one solution.
//!
//! In a *deadly pattern* each cell has two candidates and each of those stands twice in each of its
//! units, so any way to fill it gives a second. One of the other candidates in its cells, the
//! *guardians*, must therefore be true.

use super::board::Board;
use super::locked::find_set;
use super::step::{Easiest, Score, Step};
use super::units::{
    Candidate, CellSet, Group, UnitId, bits, cell_at, cells_at, cells_in, seeing_all, unit_cells,
    units_of,
};

/// Longer loops are too rare to repay the search.
const LONGEST_LOOP: usize = 12;

struct Pattern<'a> {
    board: &'a Board,
    name: &'static str,
    /// The scores when one cell has all the guardians, and when several do.
    scores: (Score, Score),
    /// The two digits that each cell has in the pattern; 0 outside it.
    pairs: [u16; 81],
}

impl Pattern<'_> {
    fn guardians(&self) -> impl Iterator<Item = Candidate> {
        let cells = (0..81).filter(|&cell| self.pairs[cell] != 0);
        cells.flat_map(|cell| self.board.candidates(1 << cell, !self.pairs[cell]))
    }

    fn step(&self, argument: &'static str, score: Score) -> Step {
        let pattern = (0..81).flat_map(|cell| Group::of_cell(cell).members(self.pairs[cell]));
        Step::new(self.name, argument, score).with_part(pattern).with_part(self.guardians())
    }

    fn offer_to(&self, easiest: &mut Easiest) {
        let (cells, digits) =
            self.guardians().fold((0, 0), |(cells, digits): (CellSet, u16), guardian| {
                (cells | 1 << guardian.cell(), digits | 1 << guardian.digit())
            });
        let Some(first) = cells_in(cells).next() else { return };
        let (board, (alone, shared)) = (self.board, self.scores);
        if cells.is_power_of_two() {
            return easiest.offer(alone, || {
                self.step("guardians", alone).removing(board.candidates(cells, self.pairs[first]))
            });
        }
        if digits.is_power_of_two() {
            easiest.offer(shared, || {
                self.step("guardians", shared).removing(board.candidates(seeing_all(cells), digits))
            });
        }
        for unit in units_of(first).into_iter().filter(|&unit| cells & !unit_cells(unit) == 0) {
            easiest.offer(shared, || self.with_locked_digit(unit, cells));
            self.offer_sets(unit, cells, digits, easiest);
        }
    }

    /// One of two guarded cells holds a guardian, so the other holds a digit locked into them.
    fn with_locked_digit(&self, unit: UnitId, cells: CellSet) -> Option<Step> {
        let common = cells_in(cells).fold(!0, |common, cell| common & self.pairs[cell]);
        let is_locked = |&digit: &usize| self.board.cells_with(digit) & unit_cells(unit) == cells;
        let locked = bits(common).find(is_locked).filter(|_| cells.count_ones() == 2)?;
        let victims = cells_in(cells)
            .flat_map(|cell| self.board.candidates(1 << cell, self.pairs[cell] & !(1 << locked)));
        let step = self.step("guardians and locked digit", self.scores.1).removing(victims)?;
        Some(step.in_units([unit]).with_part(self.board.candidates(cells, 1 << locked)))
    }

    /// The guardians act as one cell, which may form a naked set with others in the unit.
    fn offer_sets(&self, unit: UnitId, cells: CellSet, digits: u16, easiest: &mut Easiest) {
        let (board, others) = (self.board, self.board.blanks_in(unit) & !cells);
        let masks = board.digits_in(unit);
        let usable = (0..9).fold(0, |usable, place| {
            usable | ((others >> cell_at(unit, place) & 1) as u16) << place
        });
        let blanks = board.blanks_in(unit).count_ones() as usize;
        for size in 2..blanks - 1 {
            // A large naked set is seen more easily as the hidden set that is its complement.
            let score = self.scores.1 + size.min(blanks - size) as Score - 1;
            easiest.offer(score, || {
                find_set(&masks, usable, size, (1 << 9, digits), &mut |places, union| {
                    let partners = cells_at(unit, places);
                    let step = self
                        .step("guardians and set", score)
                        .removing(board.candidates(others & !partners, union))?;
                    Some(step.in_units([unit]).with_part(board.candidates(partners, !0)))
                        .filter(|_| union.count_ones() as usize == size)
                })
            });
        }
    }
}

/// Unique rectangles and loops: a ring of cells that all hold the same two digits.
pub fn unique_loop(board: &Board) -> Option<Step> {
    let mut easiest = Easiest::default();
    for start in board.bivalue_cells() {
        let pair = board.digits(start);
        let holders = bits(pair).fold(!0, |holders, digit| holders & board.cells_with(digit));
        let mut search = LoopSearch { board, pair, holders, easiest: &mut easiest };
        search.visit(start, Ring::default());
    }
    easiest.0
}

/// A ring being built. Its cells take the two digits by turns.
#[derive(Clone, Copy, Default)]
struct Ring {
    cells: [CellSet; 2],
    /// The units that hold a cell of each turn, one bit each.
    units: [u32; 2],
    extra_digits: u16,
    extra_cells: usize,
}

struct LoopSearch<'a> {
    board: &'a Board,
    pair: u16,
    holders: CellSet,
    easiest: &'a mut Easiest,
}

impl LoopSearch<'_> {
    /// Adds a cell in the turn that its units lack, then seeks a partner in the first lone unit.
    fn visit(&mut self, cell: usize, mut ring: Ring) {
        let units = units_of(cell).iter().fold(0, |units, unit| units | 1 << unit);
        let turn = usize::from(ring.units[0] & units != 0);
        let extras = self.board.digits(cell) & !self.pair;
        ring.extra_digits |= extras;
        ring.extra_cells += usize::from(extras != 0);
        if ring.units[turn] & units != 0
            || ring.extra_cells > 2 && !ring.extra_digits.is_power_of_two()
        {
            return;
        }
        ring.units[turn] |= units;
        ring.cells[turn] |= 1 << cell;

        let (cells, lone_units) = (ring.cells[0] | ring.cells[1], ring.units[0] ^ ring.units[1]);
        if lone_units == 0 {
            self.offer(cells);
        } else if (cells.count_ones() as usize) < LONGEST_LOOP {
            let partners = self.holders & unit_cells(lone_units.trailing_zeros() as usize) & !cells;
            cells_in(partners).for_each(|partner| self.visit(partner, ring));
        }
    }

    fn offer(&mut self, cells: CellSet) {
        let (name, score) = match cells.count_ones() {
            4 => ("unique rectangle", 45),
            6 => ("unique loop", 46),
            8 => ("unique loop", 47),
            _ => ("unique loop", 50),
        };
        let pairs = std::array::from_fn(|cell| if cells >> cell & 1 == 1 { self.pair } else { 0 });
        Pattern { board: self.board, name, scores: (score, score), pairs }.offer_to(self.easiest);
    }
}

/// The bivalue universal grave: the blanks together are a deadly pattern but for a few guardians.
pub fn bivalue_grave(board: &Board) -> Option<Step> {
    let mut pairs: [u16; 81] = std::array::from_fn(|cell| board.digits(cell));
    let crowded = cells_in(board.blanks())
        .filter(|&cell| pairs[cell].count_ones() > 2)
        .fold(0, |crowded: CellSet, cell| crowded | 1 << cell);
    // A guardian shows as a third place in a unit where its cell is the only crowded one.
    for unit in 0..27 {
        for digit in
            (0..9).filter(|&digit| board.mask(Group::of_unit(unit, digit)).count_ones() > 2)
        {
            let suspects = crowded & unit_cells(unit) & board.cells_with(digit);
            if suspects.is_power_of_two() {
                pairs[suspects.trailing_zeros() as usize] &= !(1 << digit);
            }
        }
    }
    let places = |unit, digit: usize| {
        cells_in(board.blanks_in(unit)).filter(|&cell| pairs[cell] >> digit & 1 == 1).count()
    };
    let is_deadly = cells_in(board.blanks()).all(|cell| pairs[cell].count_ones() == 2)
        && (0..27).all(|unit| (0..9).all(|digit| matches!(places(unit, digit), 0 | 2)));
    let mut easiest = Easiest::default();
    if is_deadly {
        Pattern { board, name: "bivalue universal grave", scores: (56, 57), pairs }
            .offer_to(&mut easiest);
    }
    easiest.0
}
