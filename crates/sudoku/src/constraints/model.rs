//! Where rules state what they ask, and each statement gets the constraint that suits it.

use super::bounds::Bounds;
use super::relation::{RelatedLine, Relation};
use super::sum::{self, Sum};
use super::{CandidateGrid, Combinations, Constraint, Equation, Peers};
use crate::grid::{DigitSet, Shape, combinations};

/// Only a large cage on a grid beyond 16x16 has more.
const MOST_COMBINATIONS: usize = 4096;
/// With more sums than this that must be equal, each is tied only to the next.
const MOST_SUMS_TIED_IN_PAIRS: usize = 8;
/// Refuting cannot be interrupted. One pass is enough where every cell is filled.
const MOST_PASSES: usize = 4;

/// The constraints stated so far, and what they may assume of the grid.
pub struct Model<'a> {
    /// The grid's.
    pub shape: Shape,
    /// The cells that other rules keep different.
    pub peers: &'a Peers,
    /// The houses whose totals may be used to shorten a sum.
    pub houses: Vec<&'a [usize]>,
    regions: &'a [Vec<usize>],
    constraints: Vec<Box<dyn Constraint>>,
    totals: Vec<Equation>,
}

impl<'a> Model<'a> {
    /// `regions` are a jigsaw's, or none.
    pub fn new(shape: Shape, peers: &'a Peers, regions: &'a [Vec<usize>]) -> Self {
        Self {
            shape,
            peers,
            houses: Vec::new(),
            regions,
            constraints: Vec::new(),
            totals: Vec::new(),
        }
    }

    /// The number of a cell's box, or of its region in a jigsaw.
    pub fn box_or_region_of(&self, cell: usize) -> usize {
        let region = self.regions.iter().position(|cells| cells.contains(&cell));
        region.unwrap_or(self.shape.units_of(cell)[2].index())
    }

    /// States a constraint of the rule's own.
    pub fn add(&mut self, constraint: impl Constraint + 'static) {
        self.constraints.push(Box::new(constraint));
    }

    /// States a relation between each cell and the next, which is another. A cell may come again.
    pub fn relate(&mut self, mut cells: &[usize], relation: &Relation) {
        while cells.len() > 1 {
            let is_new = |&end: &usize| !cells[..end].contains(&cells[end]);
            let end = (2..cells.len().min(self.shape.size())).take_while(is_new).count() + 2;
            self.add(RelatedLine { cells: cells[..end].to_vec(), relation: relation.clone() });
            cells = &cells[end - 1..];
        }
    }

    /// States an equation, and what is left of it without the houses that it mostly covers.
    pub fn equate(&mut self, equation: Equation) {
        let shorter = |equation: &Equation| equation.less_a_house(&self.houses);
        if let Some(shortest) = std::iter::successors(shorter(&equation), shorter).last() {
            self.require(shortest);
        }
        self.require(equation);
    }

    /// States that several lists of cells all have the same sum.
    pub fn equate_sums(&mut self, lists: &[&[usize]]) {
        let reach = if lists.len() > MOST_SUMS_TIED_IN_PAIRS { 1 } else { lists.len() };
        for (place, left) in lists.iter().enumerate() {
            for right in lists[place + 1..].iter().take(reach) {
                self.equate(Equation::of_sides(left, right));
            }
        }
    }

    /// States an equation as it stands.
    pub fn require(&mut self, equation: Equation) {
        let Equation { cells, weights, total } = &equation;
        let size = self.shape.size();
        if (1..=size).contains(&cells.len()) && weights.iter().all(|&weight| weight == 1) {
            self.totals.push(equation.clone());
        }
        if let Some(&sign @ (1 | -1)) = weights.first()
            && weights.iter().all(|&other| other == sign)
            && self.peers.all_differ(cells)
            && let Ok(total) = (sign * total).try_into()
            && let Some(sets) =
                combinations(DigitSet::up_to(size), cells.len(), total, MOST_COMBINATIONS)
        {
            return self.add(Combinations::new(cells, &sets, self.peers));
        }
        let bounds = Bounds::new(&equation, self.peers);
        if cells.len() <= sum::LONGEST && weights.iter().all(|weight| weight.abs() == 1) {
            self.add(Sum::new(equation, Some(bounds).filter(Bounds::has_peers), self.peers));
        } else {
            self.add(bounds);
        }
    }

    /// The equations so far that are plain totals of no more cells than a house has.
    pub fn totals(&self) -> &[Equation] {
        &self.totals
    }

    /// All that has been stated.
    pub fn into_constraints(self) -> Vec<Box<dyn Constraint>> {
        self.constraints
    }

    /// Whether pruning shows that these cells cannot have these digits, whatever the others hold.
    pub fn refutes(&self, digits: impl Iterator<Item = (usize, u8)>) -> bool {
        let mut sets = vec![DigitSet::up_to(self.shape.size()); self.shape.cell_count()];
        digits.for_each(|(cell, digit)| sets[cell] = DigitSet::of(digit));
        let mut grid = CandidateGrid::new(sets, vec![1; self.shape.cell_count()]);
        let mut order: Vec<_> = self.constraints.iter().collect();
        for _ in 0..MOST_PASSES {
            if std::mem::take(&mut grid.stale) == 0 {
                break;
            }
            for constraint in &order {
                let fails = constraint.prune(&mut grid).is_err();
                if fails || constraint.cells().iter().any(|&cell| grid.get(cell).is_empty()) {
                    return true;
                }
            }
            order.reverse();
        }
        false
    }
}
