//! A relation between each cell of a line and the next.

use std::sync::Arc;

use super::{CandidateGrid, Constraint, Contradiction};
use crate::grid::DigitSet;

/// A set's partners are looked up this many digits at a time.
const CHUNK: usize = 5;

/// Which digits may follow which.
#[derive(Clone)]
pub struct Relation {
    after: Partners,
    before: Partners,
}

/// For each chunk of a set, the digits that go with some digit in it.
#[derive(Clone)]
struct Partners(Arc<[[DigitSet; 1 << CHUNK]]>);

impl Relation {
    /// `may_follow` takes a digit and the next.
    pub fn new(size: usize, may_follow: impl Fn(i32, i32) -> bool) -> Self {
        Self {
            after: Partners::new(size, &may_follow),
            before: Partners::new(size, |digit, other| may_follow(other, digit)),
        }
    }
}

impl Partners {
    fn new(size: usize, goes_with: impl Fn(i32, i32) -> bool) -> Self {
        let table = |first: usize| {
            let mut table = [DigitSet::EMPTY; 1 << CHUNK];
            for bit in 0..CHUNK.min(size - first) {
                let is_partner = |&other: &u8| goes_with((first + bit + 1) as i32, other.into());
                let partners: DigitSet = (1..=size as u8).filter(is_partner).collect();
                (0..1 << bit).for_each(|lower| table[1 << bit | lower] = table[lower] | partners);
            }
            table
        };
        Self((0..size).step_by(CHUNK).map(table).collect())
    }

    #[inline(always)]
    fn of(&self, set: DigitSet) -> DigitSet {
        let (mut bits, mut partners) = (set.bits() as usize, DigitSet::EMPTY);
        for table in self.0.iter() {
            partners |= table[bits % table.len()];
            bits >>= CHUNK;
        }
        partners
    }
}

pub struct RelatedLine {
    pub cells: Vec<usize>,
    pub relation: Relation,
}

impl Constraint for RelatedLine {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// One pass each way leaves just the digits that some filling of the whole line has.
    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let Relation { after, before } = &self.relation;
        let mut narrow = |from: usize, to: usize, partners: &Partners| {
            let allowed = partners.of(grid.get(from));
            if !grid.get(to).is_within(allowed) {
                grid.keep(to, allowed);
            }
        };
        self.cells.windows(2).for_each(|pair| narrow(pair[0], pair[1], after));
        self.cells.windows(2).rev().for_each(|pair| narrow(pair[1], pair[0], before));
        if grid.get(self.cells[0]).is_empty() { Err(Contradiction(self.cells[0])) } else { Ok(()) }
    }
}
