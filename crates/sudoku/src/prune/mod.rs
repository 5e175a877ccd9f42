//! Taking away the candidates that a puzzle's rules forbid, for the rules that are not exact cover.

mod derived;
mod reasons;

pub use reasons::Rehearsal;

use crate::constraints::{
    CandidateGrid, Constraint, Contradiction, House, Model, Peers, PlainSum, Watchers,
};
use crate::grid::DigitSet;
use crate::puzzle::{Group, Puzzle};

/// How much to prune.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// By the stated constraints alone. Singles are left to the search.
    Stated,
    /// By singles and derived equations too.
    Thorough,
}

/// A puzzle's constraints, and the candidates that they have left.
pub struct Pruner {
    /// The candidates.
    pub grid: CandidateGrid,
    /// Those that come first are run first: the short ones, which fail soonest. Houses come last.
    constraints: Vec<Box<dyn Constraint>>,
    /// The [work](Constraint::work) of each.
    works: Vec<usize>,
    houses: usize,
    peers: Peers,
    depth: Depth,
    last_run: Option<usize>,
}

impl Pruner {
    /// Nothing is pruned until [`Self::run`].
    pub fn new(puzzle: &Puzzle, depth: Depth) -> Self {
        let (shape, givens) = (puzzle.shape(), puzzle.givens().cells());
        let mut groups = puzzle.groups();
        let peers = Peers::new(shape.cell_count(), groups.iter().map(|group| &group.cells[..]));
        groups.retain(|group| depth == Depth::Thorough && group.cells.len() == shape.size());
        let houses = groups.len();
        let mut model = Model::new(shape, &peers, puzzle.regions());
        // Every sum is tried against each of these, and there may be thousands of extra regions.
        model.houses = groups.iter().take(5 * shape.size()).map(|group| &group.cells[..]).collect();
        puzzle.state(&mut model);
        if depth == Depth::Thorough {
            derived::equations(shape, &groups, model.totals())
                .into_iter()
                .for_each(|it| model.require(it));
        }
        let mut constraints = model.into_constraints();
        if depth == Depth::Thorough {
            constraints.sort_by_key(|constraint| constraint.cells().len());
            let house = |Group { cells, .. }| Box::new(House { cells }) as Box<dyn Constraint>;
            constraints.extend(groups.into_iter().map(house));
        }
        let works = constraints.iter().map(|constraint| constraint.work()).collect();
        let mut watchers = vec![0; givens.len()];
        for (number, constraint) in constraints.iter().enumerate() {
            let bit = 1 << (number % Watchers::BITS as usize);
            constraint.cells().iter().for_each(|&cell| watchers[cell] |= bit);
        }
        let sets = (0..givens.len()).map(|cell| puzzle.allowed(cell)).collect();
        let grid = CandidateGrid::new(sets, watchers);
        let mut pruner = Self { grid, constraints, works, houses, peers, depth, last_run: None };
        for (cell, &digit) in givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            pruner.place(cell, digit);
        }
        pruner
    }

    /// The cells of each constraint but the houses.
    pub fn scopes(&self) -> impl Iterator<Item = &[usize]> {
        let count = self.constraints.len() - self.houses;
        self.constraints[..count].iter().map(|constraint| constraint.cells())
    }

    /// Each constraint but the houses, if all are plain sums.
    pub fn plain_sums(&self) -> Option<Vec<PlainSum>> {
        let count = self.constraints.len() - self.houses;
        self.constraints[..count].iter().map(|constraint| constraint.as_plain_sum()).collect()
    }

    /// The cells of each house.
    pub fn houses(&self) -> impl Iterator<Item = &[usize]> {
        let first = self.constraints.len() - self.houses;
        self.constraints[first..].iter().map(|constraint| constraint.cells())
    }

    /// Which of the houses a constraint is, if any.
    pub fn house_of(&self, number: usize) -> Option<usize> {
        number.checked_sub(self.constraints.len() - self.houses)
    }

    /// The number of the constraint that [`Self::run`] ran last, which is to blame if that failed.
    pub fn last_run(&self) -> Option<usize> {
        self.last_run
    }

    /// A constraint, by its number.
    pub fn constraint(&self, number: usize) -> &dyn Constraint {
        &*self.constraints[number]
    }

    /// For a search that keeps the groups itself. Runs stale constraints until one fails, or changes
    /// the candidates from `before`, and returns its number. Adds their work to `work`.
    pub fn step(
        &mut self,
        before: &[DigitSet],
        work: &mut usize,
    ) -> Option<(usize, Result<(), Contradiction>)> {
        while self.grid.stale != 0 {
            let first = self.grid.stale.trailing_zeros() as usize;
            for number in
                (first..self.constraints.len() - self.houses).step_by(Watchers::BITS as usize)
            {
                *work += self.works[number];
                let outcome = self.constraints[number].prune(&mut self.grid);
                if outcome.is_err() || self.grid.sets() != before {
                    return Some((number, outcome));
                }
            }
            self.grid.stale &= self.grid.stale - 1;
        }
        None
    }

    /// Fixes a cell, and takes its digit from its peers.
    pub fn place(&mut self, cell: usize, digit: u8) {
        self.grid.keep(cell, DigitSet::of(digit));
        self.grid.strike(self.peers.of(cell), DigitSet::of(digit));
    }

    /// Prunes until nothing changes. Adds to `work` that of each constraint run.
    #[inline(always)]
    pub fn run(&mut self, work: &mut usize) -> Result<(), Contradiction> {
        let mut sharer = usize::MAX;
        self.last_run = None;
        loop {
            while let Some(cell) = self.grid.next_scarce() {
                let digit = self.grid.get(cell);
                if digit.is_empty() {
                    return Err(Contradiction(cell));
                }
                if self.depth == Depth::Thorough {
                    self.grid.strike(self.peers.of(cell), digit);
                }
            }
            // The constraints that share a bit are run one after another.
            let number = if sharer < self.constraints.len() {
                sharer
            } else {
                let first = self.grid.stale.trailing_zeros();
                if first as usize >= self.constraints.len().min(Watchers::BITS as usize) {
                    return Ok(());
                }
                self.grid.stale &= self.grid.stale - 1;
                first as usize
            };
            sharer = number + Watchers::BITS as usize;
            *work += self.works[number];
            self.last_run = Some(number);
            self.constraints[number].prune(&mut self.grid)?;
            // Its own changes seldom teach it more, but a cell that it has fixed must be checked.
            if self.constraints.len() <= Watchers::BITS as usize && !self.grid.has_scarce() {
                self.grid.stale &= !(1 << number);
            }
        }
    }
}
