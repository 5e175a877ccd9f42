//! Knuth's Algorithms X and C, as a loop that can pause and resume.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::links::Links;
use super::masks::{self, Endgame};
use super::matrix::{Demand, Failures, Matrix, WINDOW};
use crate::simd;
use crate::stop::{Stop, Stopped};

/// Told of each thing that a search does. `()` ignores it all, and so compiles to nothing.
pub trait Observer<M = Links> {
    /// The option that holds `node` has been chosen for that node's item, and its rivals hidden.
    fn chose(&mut self, _links: &M, _node: u32) {}
    /// An item has no option left.
    fn failed(&mut self, _item: u32) {}
    /// All but the first `depth` choices have been taken back.
    fn backed_up(&mut self, _depth: usize) {}
}

impl<M> Observer<M> for () {}

/// Enforces conditions that items cannot state. `()` has none, and so compiles to nothing.
pub trait Veto<M> {
    /// The option that holds `node` has become choice number `depth`, from 1. This may cover
    /// secondary items, or return a primary item to blame for a dead end. It adds to `work`.
    fn after(
        &mut self,
        _links: &mut M,
        _node: u32,
        _depth: usize,
        _work: &mut usize,
    ) -> Option<u32> {
        None
    }
}

impl<M> Veto<M> for () {}

impl<M, V: Veto<M>> Veto<M> for Option<V> {
    #[inline(always)]
    fn after(&mut self, links: &mut M, node: u32, depth: usize, work: &mut usize) -> Option<u32> {
        self.as_mut()?.after(links, node, depth, work)
    }
}

/// An item being branched on.
#[derive(Clone, Copy)]
struct Branch<Mark> {
    /// The node of the next option to try.
    next: Option<u32>,
    /// The links just after the item was covered.
    mark: Mark,
    chosen: u32,
    first_uncovered: u32,
}

/// A depth-first search for exact covers.
pub struct CoverSearch<M: Matrix = Links, V = ()> {
    links: M,
    veto: V,
    root: M::Mark,
    branches: Vec<Branch<M::Mark>>,
    /// One node of each option in the partial solution.
    chosen: Vec<u32>,
    failures: Failures,
    must_backtrack: bool,
    nodes: u64,
}

impl<M: Matrix> CoverSearch<M> {
    /// A search that has not begun.
    pub fn new(links: M) -> Self {
        Self::with_veto(links, ())
    }
}

impl<M: Matrix, V: Veto<M>> CoverSearch<M, V> {
    /// A search that asks `veto` after each choice.
    pub fn with_veto(mut links: M, veto: V) -> Self {
        links.seal();
        let primary = links.primary_count();
        Self {
            root: links.mark(),
            links,
            veto,
            branches: Vec::with_capacity(16),
            chosen: Vec::with_capacity(primary.min(128)),
            failures: Failures { counts: vec![0; primary], are_heeded: false },
            must_backtrack: false,
            nodes: 0,
        }
    }

    /// Moves to the next solution, or returns false when none is left. After [`Stopped`], another
    /// call goes on from where this one paused.
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        Ok(self.advance_until(u64::MAX, stop)? == Some(true))
    }

    /// As [`Self::advance`], and tells `observer` of every move.
    pub fn advance_observed(
        &mut self,
        observer: &mut impl Observer<M>,
        stop: &mut Stop,
    ) -> Result<bool, Stopped> {
        let found =
            dispatch!(simd::level(), simd => self.advance_inline(simd, u64::MAX, observer, stop));
        Ok(found? == Some(true))
    }

    /// As [`Self::advance`], but returns `None` at the first choice after `most_nodes` in all.
    pub fn advance_until(
        &mut self,
        most_nodes: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        dispatch!(simd::level(), simd => self.advance_inline(simd, most_nodes, &mut (), stop))
    }

    /// The options of the solution that [`Self::advance`] just found, in the order chosen.
    pub fn solution(&self) -> impl Iterator<Item = usize> {
        self.chosen.iter().map(|&node| self.links.option_of(node))
    }

    /// The number of options tried so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Abandons the search, and puts every link back as it was.
    pub fn reset(&mut self) {
        self.links.uncover_to(self.root);
        self.branches.clear();
        self.chosen.clear();
        self.must_backtrack = false;
    }

    /// Begins again, now going first to the items that have failed most. A search that is lost has
    /// usually been branching far from the few items that cannot all be covered.
    pub fn restart(&mut self) {
        self.reset();
        self.failures.are_heeded = true;
        // Old failures must fade, or each restart repeats the mistakes of the one before.
        self.failures.counts.iter_mut().for_each(|count| *count /= 4);
    }

    /// The links as they stand.
    pub fn links(&self) -> &M {
        &self.links
    }

    #[inline(always)]
    fn advance_inline(
        &mut self,
        simd: impl Simd,
        most_nodes: u64,
        observer: &mut impl Observer<M>,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        while self.settle(simd, observer, stop)? {
            self.must_backtrack = true;
            let Some(window) = self.window() else { return Ok(Some(true)) };
            self.open_branch(simd, window);
            if self.nodes >= most_nodes {
                return Ok(None);
            }
        }
        Ok(Some(false))
    }

    /// Backtracks if need be and makes forced moves, until every uncovered item has a choice.
    /// Returns false when there is nothing left to try.
    #[inline(always)]
    fn settle(
        &mut self,
        simd: impl Simd,
        observer: &mut impl Observer<M>,
        stop: &mut Stop,
    ) -> Result<bool, Stopped> {
        // This much for the scan of the window that follows.
        stop.spend(self.failures.counts.len().min(WINDOW) / 256)?;
        loop {
            let hidden_before = self.links.hidden_count();
            let node = if self.must_backtrack {
                let sibling = self.next_sibling();
                observer.backed_up(self.chosen.len());
                let Some(node) = sibling else { return Ok(false) };
                node
            } else {
                match self.links.next_demand(simd) {
                    Demand::Nothing => return Ok(true),
                    Demand::Impossible(item) => {
                        self.fail(item, observer);
                        continue;
                    }
                    Demand::Forced(node) => {
                        self.links.cover(self.links.item_of(node));
                        node
                    }
                }
            };
            self.nodes += 1;
            self.chosen.push(node);
            let (depth, mut work) = (self.chosen.len(), 1);
            let emptied = self.links.commit(simd, node);
            let emptied =
                emptied.or_else(|| self.veto.after(&mut self.links, node, depth, &mut work));
            observer.chose(&self.links, node);
            if let Some(item) = emptied {
                self.fail(item, observer);
            }
            stop.spend(work + self.links.hidden_count().abs_diff(hidden_before) / 16)?;
        }
    }

    #[inline(always)]
    fn fail(&mut self, item: u32, observer: &mut impl Observer<M>) {
        observer.failed(item);
        let failures = &mut self.failures.counts[item as usize];
        *failures = failures.saturating_add(1);
        self.must_backtrack = true;
    }

    /// The items that compete to be branched on, or `None` if all are covered.
    #[inline(always)]
    fn window(&self) -> Option<Range<usize>> {
        let from = self.branches.last().map_or(0, |branch| branch.first_uncovered);
        let first = (from..self.failures.counts.len() as u32)
            .find(|&item| !self.links.is_covered(item))? as usize;
        Some(first..self.failures.counts.len().min(first + WINDOW))
    }

    /// Covers the item to branch on, whose options the next backtrack then begins to try.
    #[inline(always)]
    fn open_branch(&mut self, simd: impl Simd, window: Range<usize>) {
        let first_uncovered = window.start as u32;
        let item = self.links.choose(simd, window, &self.failures);
        self.links.cover(item);
        let (mark, chosen) = (self.links.mark(), self.chosen.len() as u32);
        self.branches.push(Branch { next: self.links.below(item), mark, chosen, first_uncovered });
    }

    /// Backs up to the deepest branch with an untried option, and returns a node of that option.
    #[inline(always)]
    fn next_sibling(&mut self) -> Option<u32> {
        while let Some(branch) = self.branches.last_mut() {
            if let Some(node) = branch.next {
                self.links.uncover_to(branch.mark);
                branch.next = self.links.below(node);
                self.chosen.truncate(branch.chosen as usize);
                self.must_backtrack = false;
                return Some(node);
            }
            self.branches.pop();
        }
        self.links.uncover_to(self.root);
        self.chosen.clear();
        None
    }
}

impl CoverSearch {
    /// Counts the solutions not yet found, as far as `limit`. This cannot resume after [`Stopped`].
    pub(super) fn count(&mut self, limit: u64, stop: &mut Stop) -> Result<u64, Stopped> {
        dispatch!(simd::level(), simd => self.count_inline(simd, limit, stop))
    }

    /// Makes the forced moves of a search that has not begun. Returns the first item about which
    /// there is a choice, with its options, or else whether there is a solution.
    pub(super) fn first_choice(mut self) -> Result<(u32, Vec<usize>), bool> {
        if let Ok(Some(has_solution)) = self.advance_until(0, &mut Stop::never()) {
            return Err(has_solution);
        }
        let item = self.links.item_of(self.branches[0].next.ok_or(false)?);
        Ok((item, self.links.ring(item).map(|node| self.links.option_of(node)).collect()))
    }

    #[inline(always)]
    fn count_inline(
        &mut self,
        simd: impl Simd,
        limit: u64,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        let (mut count, mut endgame, mut uncovered) = (0, Endgame::default(), Vec::new());
        while count < limit && self.settle(simd, &mut (), stop)? {
            self.must_backtrack = true;
            let Some(window) = self.window() else {
                count += 1;
                continue;
            };
            uncovered.clear();
            if self.links.live_options() <= masks::MAX_OPTIONS
                && window.end == self.failures.counts.len()
            {
                uncovered.extend(
                    (window.start as u32..window.end as u32)
                        .filter(|&item| !self.links.is_covered(item)),
                );
            }
            if (1..=masks::MAX_ITEMS).contains(&uncovered.len()) {
                count += endgame.count(&self.links, &uncovered, limit - count, stop)?;
            } else {
                self.open_branch(simd, window);
            }
        }
        Ok(count)
    }
}
