//! Candidates, and the contests that they compete in.
//!
//! A *contest* is nine candidates of which exactly one is true: the digits of a cell, or the places
//! for a digit in a unit. Most techniques treat both alike.

use crate::grid::{CellSet, Shape, Unit, set_bits};

const SHAPE: Shape = Shape::CLASSIC;

/// Some of nine things, a bit for each. The mask of a cell's contest is the bits of its `DigitSet`.
pub type Mask = u16;
pub const ALL_NINE: Mask = 0x1FF;

/// The masks of a candidate's four contests side by side, its cell's lowest.
pub type Neighbourhood = u64;

/// The members of a mask, from 0.
pub fn bits(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    set_bits(mask.into())
}

/// Every unit, boxes first, where a pattern is easier to see.
pub fn all_units() -> impl Iterator<Item = Unit> {
    (18..27).chain(0..18).map(|number| SHAPE.unit_numbered(number))
}

/// The cell at a place in a unit.
pub fn cell_at(unit: Unit, place: usize) -> usize {
    TABLES.members[Contest::of_unit(unit, 1).index()][place].cell()
}

/// The cells at some places in a unit. Bits past the ninth stand for no cell.
pub fn cells_at(unit: Unit, places: Mask) -> CellSet {
    bits(places & ALL_NINE).map(|place| cell_at(unit, place)).collect()
}

/// The places in a unit that some cells take.
pub fn places_of(unit: Unit, cells: CellSet) -> Mask {
    (0..9)
        .fold(0, |places, place| places | Mask::from(cells.contains(cell_at(unit, place))) << place)
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u16);

impl Candidate {
    pub(super) const COUNT: usize = 729;

    /// The cell counts from 0, and the digit from 1.
    pub const fn new(cell: usize, digit: u8) -> Self {
        Self(9 * cell as u16 + digit as u16 - 1)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell, from 0.
    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    /// The digit, from 1.
    pub const fn digit(self) -> u8 {
        (self.0 % 9) as u8 + 1
    }

    /// Its contests, its cell's first, each with its own bit in that contest's mask.
    #[inline]
    pub(super) fn contests(self) -> &'static [(Contest, Mask); 4] {
        &TABLES.contests[self.index()]
    }

    /// Takes a mask for every contest.
    #[inline]
    pub(super) fn gather(self, masks: &[Mask; Contest::COUNT]) -> Neighbourhood {
        let contests = self.contests().iter().rev();
        contests.fold(0, |all, (contest, _)| all << Mask::BITS | u64::from(masks[contest.index()]))
    }

    /// Its own bit in each contest; and each other candidate's, in the first that they share.
    #[inline]
    pub(super) fn own_and_rivals(self) -> (Neighbourhood, Neighbourhood) {
        TABLES.own_and_rivals[self.index()]
    }

    /// The candidates at some bits of its neighbourhood, each with its contest.
    #[inline]
    pub(super) fn neighbours(self, bits: Neighbourhood) -> impl Iterator<Item = (Contest, Self)> {
        let contests = self.contests();
        set_bits(bits).map(|bit| {
            let (contest, _) = contests[bit / 16 % 4];
            (contest, TABLES.members[contest.index()][bit % 16])
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest(u16);

impl Contest {
    pub const COUNT: usize = 324;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    pub const fn of_unit(unit: Unit, digit: u8) -> Self {
        Self(81 + 9 * SHAPE.number_of(unit) as u16 + digit as u16 - 1)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The unit, unless this is a cell's contest.
    pub fn unit(self) -> Option<Unit> {
        self.index().checked_sub(81).map(|index| SHAPE.unit_numbered(index / 9))
    }

    /// The candidates at the set bits of `mask`.
    #[inline]
    pub fn members(self, mask: Mask) -> impl Iterator<Item = Candidate> {
        bits(mask).map(move |place| TABLES.members[self.index()][place])
    }
}

struct Tables {
    contests: [[(Contest, Mask); 4]; Candidate::COUNT],
    members: [[Candidate; 9]; Contest::COUNT],
    own_and_rivals: [(Neighbourhood, Neighbourhood); Candidate::COUNT],
}

static TABLES: Tables = {
    let mut tables = Tables {
        contests: [[(Contest(0), 0); 4]; Candidate::COUNT],
        members: [[Candidate(0); 9]; Contest::COUNT],
        own_and_rivals: [(0, 0); Candidate::COUNT],
    };
    let mut entry = 0;
    while entry < 9 * Contest::COUNT {
        let (contest, place) = (entry / 9, entry % 9);
        let (slot, candidate) = if contest < 81 {
            (0, Candidate::new(contest, place as u8 + 1))
        } else {
            let (unit, digit) = (SHAPE.unit_numbered(contest / 9 - 9), (contest % 9) as u8 + 1);
            (1 + unit.kind as usize, Candidate::new(SHAPE.cell_at(unit, place), digit))
        };
        tables.contests[candidate.index()][slot] = (Contest(contest as u16), 1 << place);
        tables.members[contest][place] = candidate;
        // In a box, the candidate's row and column are dealt with already.
        let seen =
            if slot == 3 { 0o7 << (place / 3 * 3) | 0o111 << (place % 3) } else { 1 << place };
        let (own, rivals) = &mut tables.own_and_rivals[candidate.index()];
        *own |= 1 << (16 * slot + place);
        *rivals |= (ALL_NINE as u64 & !seen) << (16 * slot);
        entry += 1;
    }
    tables
};
