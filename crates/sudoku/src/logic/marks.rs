//! A grid with its pencil marks.

use super::contests::{Candidate, Contest, Mask, cell_at};
use super::step::Step;
use crate::grid::{Candidates, CellSet, Cells, DigitSet, Draft, Geometry, Shape, Unit, classic};

/// For each contest, a bit for each of its candidates that is still possible.
pub type ContestMasks = [Mask; Contest::COUNT];

/// The digits placed, and the candidates left in the other cells, indexed every way.
#[derive(Clone)]
pub struct PencilMarks {
    cells: Cells,
    blanks: CellSet,
    contests: ContestMasks,
    /// Indexed by digit.
    cells_with: [CellSet; 10],
}

impl PencilMarks {
    /// Marks every digit that a blank's peers leave it.
    pub fn new(cells: &Cells) -> Self {
        let draft = Draft::new(&(*cells).into());
        let mut marks = Self {
            cells: *cells,
            blanks: (0..81).filter(|&cell| cells[cell] == 0).collect(),
            contests: [0; Contest::COUNT],
            cells_with: [CellSet::EMPTY; 10],
        };
        for cell in marks.blanks.iter() {
            draft.candidates(cell).iter().for_each(|digit| marks.add(Candidate::new(cell, digit)));
        }
        marks
    }

    /// Keeps only the candidates that are among those allowed in their cell.
    pub fn narrowed_to(mut self, allowed: &[DigitSet; 81]) -> Self {
        for cell in self.blanks.iter() {
            let erased = self.candidates(cell) - allowed[cell];
            erased.iter().for_each(|digit| self.remove(Candidate::new(cell, digit)));
        }
        self
    }

    /// The digits placed so far, with 0 for a blank.
    pub fn cells(&self) -> &Cells {
        &self.cells
    }

    pub(super) fn blanks(&self) -> CellSet {
        self.blanks
    }

    pub(super) fn blanks_in(&self, unit: Unit) -> CellSet {
        self.blanks & classic::cells_of(unit)
    }

    /// The cells with exactly two candidates.
    pub(super) fn bivalue_cells(&self) -> impl Iterator<Item = usize> {
        self.blanks.iter().filter(|&cell| self.candidates(cell).len() == 2)
    }

    /// The mask of the cell at each place in a unit.
    pub(super) fn cell_masks(&self, unit: Unit) -> [Mask; 9] {
        std::array::from_fn(|place| self.mask(Contest::of_cell(cell_at(unit, place))))
    }

    pub(super) fn cells_with(&self, digit: u8) -> CellSet {
        self.cells_with[usize::from(digit)]
    }

    pub(super) fn cells_by_digit(&self) -> [CellSet; 10] {
        self.cells_with
    }

    /// The cells of a unit that may take a digit.
    pub(super) fn places(&self, unit: Unit, digit: u8) -> CellSet {
        self.cells_with(digit) & classic::cells_of(unit)
    }

    pub(super) fn masks(&self) -> &ContestMasks {
        &self.contests
    }

    pub(super) fn mask(&self, contest: Contest) -> Mask {
        self.contests[contest.index()]
    }

    pub(super) fn live(&self, contest: Contest) -> impl Iterator<Item = Candidate> + use<> {
        contest.members(self.mask(contest))
    }

    /// The candidates in some cells.
    pub(super) fn all_in(&self, cells: CellSet) -> impl Iterator<Item = Candidate> {
        self.among(cells, DigitSet::up_to(9))
    }

    /// The candidates in some cells that are one digit.
    pub(super) fn digit_in(&self, cells: CellSet, digit: u8) -> impl Iterator<Item = Candidate> {
        (cells & self.cells_with(digit)).iter().map(move |cell| Candidate::new(cell, digit))
    }

    /// The candidates in some cells that are among some digits.
    pub(super) fn among(
        &self,
        cells: CellSet,
        digits: DigitSet,
    ) -> impl Iterator<Item = Candidate> {
        (cells & self.blanks).iter().flat_map(move |cell| {
            (self.candidates(cell) & digits).iter().map(move |digit| Candidate::new(cell, digit))
        })
    }

    pub(super) fn apply(&mut self, step: &Step) {
        step.eliminations.iter().for_each(|&candidate| self.remove(candidate));
        step.placement.into_iter().for_each(|candidate| self.place(candidate));
    }

    fn place(&mut self, candidate: Candidate) {
        self.cells[candidate.cell()] = candidate.digit();
        self.blanks -= CellSet::of(candidate.cell());
        for &(contest, _) in candidate.contests() {
            self.live(contest).for_each(|member| self.remove(member));
        }
    }

    fn add(&mut self, candidate: Candidate) {
        self.cells_with[usize::from(candidate.digit())] |= CellSet::of(candidate.cell());
        for &(contest, bit) in candidate.contests() {
            self.contests[contest.index()] |= bit;
        }
    }

    fn remove(&mut self, candidate: Candidate) {
        self.cells_with[usize::from(candidate.digit())] -= CellSet::of(candidate.cell());
        for &(contest, bit) in candidate.contests() {
            self.contests[contest.index()] &= !bit;
        }
    }
}

impl Candidates for PencilMarks {
    #[inline]
    fn geometry(&self) -> &'static Geometry {
        Shape::CLASSIC.geometry()
    }

    #[inline]
    fn candidates(&self, cell: usize) -> DigitSet {
        DigitSet::from_bits(self.mask(Contest::of_cell(cell)).into())
    }
}
