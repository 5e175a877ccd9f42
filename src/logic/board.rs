//! A grid with its pencil marks.

use super::step::Step;
use super::units::{Candidate, CellSet, Group, UnitId, cell_at, cells_in, unit_cells};
use crate::grid::Cells;

/// For each group, a bit for each of its candidates that is still possible.
pub type GroupMasks = [u16; Group::COUNT];

/// The digits placed, and the candidates left in the other cells.
#[derive(Clone)]
pub struct Board {
    cells: Cells,
    blanks: CellSet,
    groups: GroupMasks,
    cells_with: [CellSet; 9],
}

impl Board {
    pub(super) fn new(puzzle: &Cells) -> Self {
        let all = (1 << 81) - 1;
        let mut board = Self {
            cells: [0; 81],
            blanks: all,
            groups: [0x1FF; Group::COUNT],
            cells_with: [all; 9],
        };
        for (cell, &digit) in puzzle.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            board.place(Candidate::new(cell, usize::from(digit) - 1));
        }
        board
    }

    /// The digits placed so far, from 1, with 0 for a blank.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    /// A cell's candidates; bit 0 is the digit 1.
    pub fn digits(&self, cell: usize) -> u16 {
        self.mask(Group::of_cell(cell))
    }

    pub(super) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    pub(super) fn blanks(&self) -> CellSet {
        self.blanks
    }

    pub(super) fn blanks_in(&self, unit: UnitId) -> CellSet {
        self.blanks & unit_cells(unit)
    }

    /// The cells with exactly two candidates.
    pub(super) fn bivalue_cells(&self) -> impl Iterator<Item = usize> {
        cells_in(self.blanks).filter(|&cell| self.digits(cell).count_ones() == 2)
    }

    /// The candidates at each place in a unit.
    pub(super) fn digits_in(&self, unit: UnitId) -> [u16; 9] {
        std::array::from_fn(|place| self.digits(cell_at(unit, place)))
    }

    pub(super) fn cells_with(&self, digit: usize) -> CellSet {
        self.cells_with[digit]
    }

    pub(super) fn masks(&self) -> &GroupMasks {
        &self.groups
    }

    pub(super) fn mask(&self, group: Group) -> u16 {
        self.groups[group.index()]
    }

    pub(super) fn live(&self, group: Group) -> impl Iterator<Item = Candidate> + use<> {
        group.members(self.mask(group))
    }

    /// The candidates among `cells` whose digit is among `digits`.
    pub(super) fn candidates(
        &self,
        cells: CellSet,
        digits: u16,
    ) -> impl Iterator<Item = Candidate> {
        cells_in(cells & self.blanks)
            .flat_map(move |cell| Group::of_cell(cell).members(self.digits(cell) & digits))
    }

    pub(super) fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.remove(candidate));
        step.placements.iter().for_each(|&candidate| self.place(candidate));
    }

    fn place(&mut self, candidate: Candidate) {
        self.cells[candidate.cell()] = candidate.digit() as u8 + 1;
        self.blanks &= !(1 << candidate.cell());
        for (group, _) in candidate.groups() {
            self.live(group).for_each(|member| self.remove(member));
        }
    }

    fn remove(&mut self, candidate: Candidate) {
        self.cells_with[candidate.digit()] &= !(1 << candidate.cell());
        for (group, bit) in candidate.groups() {
            self.groups[group.index()] &= !bit;
        }
    }
}
