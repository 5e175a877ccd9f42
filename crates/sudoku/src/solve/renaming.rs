//! A search for variants with few givens: fill the groups first, and name the digits afterwards.
//!
//! Groups do not mind which digit is which. So where they are hard to fill, any other search meets
//! the same dead ends again for every way to name the digits. This one fills the *skeleton*, the
//! groups alone with one house in order. It then tries the renamings of each filling that suit the
//! givens and the constraints. Every solution is one renaming of one filling.

use dlx::stop::{Stop, Stopped};

use super::learning::Learner;
use crate::constraints::Contradiction;
use crate::grid::DigitSet;
use crate::prune::{Depth, Pruner};
use crate::puzzle::Puzzle;

pub struct RenamingSearch {
    skeleton: Box<Learner>,
    pruner: Pruner,
    /// For each cell, its digit in the latest filling. Cells with the same one are a *class*.
    classes: Vec<u8>,
    /// The candidates that the puzzle starts with, or none if it is refuted by pruning alone.
    root: Vec<DigitSet>,
    /// Candidates still to be searched under this filling, end to end, each with its guess to make.
    saved: Vec<DigitSet>,
    guesses: Vec<(usize, DigitSet)>,
    work: u64,
}

impl RenamingSearch {
    /// A search that has not begun.
    pub fn new(puzzle: &Puzzle) -> Box<Self> {
        let mut pruner = Pruner::new(puzzle, Depth::Thorough);
        let root = pruner.run(&mut 0).map_or(Vec::new(), |()| pruner.grid.sets().to_vec());
        let (skeleton, classes) = (Learner::new(&puzzle.skeleton()), vec![0; root.len()]);
        Box::new(Self {
            skeleton,
            pruner,
            classes,
            root,
            saved: Vec::new(),
            guesses: Vec::new(),
            work: 0,
        })
    }

    /// Moves to the next solution, or returns false when none is left, or `None` after `most_work`
    /// in all. Another call goes on from there, as it does after [`Stopped`].
    pub fn advance_until(
        &mut self,
        most_work: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        while !self.root.is_empty() {
            if self.work() >= most_work {
                return Ok(None);
            }
            let Some((cell, digits)) = self.guesses.pop() else {
                match self.skeleton.advance_until(most_work - self.work, stop)? {
                    Some(true) => self.skeleton.write_solution(&mut self.classes),
                    other => return Ok(other),
                }
                self.saved.clone_from(&self.root);
                self.guesses.push((0, self.root[0]));
                continue;
            };
            let start = self.guesses.len() * self.root.len();
            self.pruner.grid.restore(&self.saved[start..]);
            self.saved.truncate(start);
            self.pruner.grid.keep(cell, digits);
            let mut work = 0;
            let outcome = self.prune(&mut work);
            self.work += work as u64;
            if outcome.is_ok() && !self.branch() {
                return Ok(Some(true));
            }
            stop.spend(work)?;
        }
        Ok(Some(false))
    }

    /// Writes the solution just found over one slot for each cell.
    pub fn write_solution(&self, cells: &mut [u8]) {
        self.pruner.grid.write_digits(cells);
    }

    /// The work done so far, as a [`Stop`] counts it.
    pub fn work(&self) -> u64 {
        self.work + self.skeleton.work()
    }

    /// Prunes, and holds each class to the digits that all its cells have, until nothing changes.
    fn prune(&mut self, work: &mut usize) -> Result<(), Contradiction> {
        loop {
            self.pruner.run(work)?;
            *work += self.classes.len() / 8;
            let (grid, mut shared) = (&mut self.pruner.grid, [DigitSet::from_bits(!0); 32]);
            let classes = self.classes.iter().map(|&class| usize::from(class)).enumerate();
            classes.clone().for_each(|(cell, class)| shared[class] &= grid.get(cell));
            if classes.clone().all(|(cell, class)| grid.get(cell) == shared[class]) {
                return Ok(());
            }
            classes.for_each(|(cell, class)| grid.keep(cell, shared[class]));
        }
    }

    /// Stacks both sides of a guess in the open class with the fewest digits, if there is one.
    fn branch(&mut self) -> bool {
        let sets = self.pruner.grid.sets();
        let open = self.pruner.scopes().flatten().copied().chain(0..sets.len());
        let Some(cell) = open.filter(|&cell| sets[cell].len() > 1).min_by_key(|&it| sets[it].len())
        else {
            return false;
        };
        let least: DigitSet = sets[cell].first().into_iter().collect();
        for digits in [sets[cell] - least, least] {
            self.saved.extend_from_slice(sets);
            self.guesses.push((cell, digits));
        }
        true
    }
}
