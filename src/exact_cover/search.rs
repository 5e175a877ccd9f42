//! Knuth's Algorithms X and C, as a loop that can pause and resume.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::links::Links;
use super::masks::{self, Remainder};
use super::matrix::{Demand, Matrix};
use crate::simd;
use crate::stop::{Stop, Stopped};

/// How many items, from the first uncovered one, compete to be branched on. Without a bound, a deep
/// search of a huge problem would be quadratic. Forced items are found wherever they are.
const WINDOW: usize = 8192;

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

/// An item being branched on.
#[derive(Clone, Copy)]
struct Branch<Mark> {
    /// The node of the option being tried; the item's header before the first.
    node: u32,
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
    /// How often each primary item has run out of options. Among the items with the fewest options,
    /// the search takes the one that has failed most.
    failures: Vec<u32>,
    /// Whether failures count for more than a tie-break, as they do after a restart.
    heeds_failures: bool,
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
        let primary = links.primary_sizes().len();
        Self {
            root: links.mark(),
            links,
            veto,
            branches: Vec::with_capacity(16),
            chosen: Vec::with_capacity(primary.min(128)),
            failures: vec![0; primary],
            heeds_failures: false,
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
        self.heeds_failures = true;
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
            self.open_branch(window);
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
        stop.spend(self.failures.len().min(WINDOW) / 256)?;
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
            let emptied = self.links.commit(node);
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
        let failures = &mut self.failures[item as usize];
        *failures = failures.saturating_add(1);
        self.must_backtrack = true;
    }

    /// The items that compete to be branched on, or `None` if all are covered.
    #[inline(always)]
    fn window(&self) -> Option<Range<usize>> {
        let from = self.branches.last().map_or(0, |branch| branch.first_uncovered);
        let first =
            (from..self.failures.len() as u32).find(|&item| !self.links.is_covered(item))? as usize;
        Some(first..self.failures.len().min(first + WINDOW))
    }

    #[inline(always)]
    fn best_in(&self, window: Range<usize>) -> u32 {
        let sizes = &self.links.primary_sizes()[window.clone()];
        let failures = &self.failures[window.clone()];
        let best = if self.heeds_failures {
            self.likeliest_to_fail(window.clone())
        } else {
            best_item(sizes, failures)
        };
        window.start as u32 + best
    }

    /// The index with the most failures for its size.
    #[inline(never)]
    fn likeliest_to_fail(&self, window: Range<usize>) -> u32 {
        let items =
            self.links.primary_sizes()[window.clone()].iter().zip(&self.failures[window.clone()]);
        let (mut best, mut best_failures, mut best_size) = (0, 0, 1);
        for (index, (&size, &failures)) in (0..).zip(items) {
            let (size, failures) = (u64::from(size.into()), u64::from(failures) + 1);
            if !self.links.is_covered(window.start as u32 + index)
                && failures * best_size > best_failures * size * size
            {
                (best, best_failures, best_size) = (index, failures, size * size);
            }
        }
        best
    }

    /// Covers the item with the fewest options, which the next backtrack then begins to try.
    #[inline(always)]
    fn open_branch(&mut self, window: Range<usize>) {
        let (first_uncovered, item) = (window.start as u32, self.best_in(window));
        self.links.cover(item);
        let (mark, chosen) = (self.links.mark(), self.chosen.len() as u32);
        self.branches.push(Branch { node: item, mark, chosen, first_uncovered });
    }

    /// Backs up to the deepest branch with an untried option, and returns a node of that option.
    #[inline(always)]
    fn next_sibling(&mut self) -> Option<u32> {
        while let Some(branch) = self.branches.last_mut() {
            // A covered item's own ring is never changed, so this can be read before uncovering.
            if let Some(node) = self.links.below(branch.node) {
                branch.node = node;
                self.links.uncover_to(branch.mark);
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
        let item = self.branches[0].node;
        Ok((item, self.links.ring(item).map(|node| self.links.option_of(node)).collect()))
    }

    #[inline(always)]
    fn count_inline(
        &mut self,
        simd: impl Simd,
        limit: u64,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        let (mut count, mut remainder, mut uncovered) = (0, Remainder::default(), Vec::new());
        while count < limit && self.settle(simd, &mut (), stop)? {
            self.must_backtrack = true;
            let Some(window) = self.window() else {
                count += 1;
                continue;
            };
            uncovered.clear();
            if self.links.live_options() <= masks::MAX_OPTIONS && window.end == self.failures.len()
            {
                uncovered.extend(
                    (window.start as u32..window.end as u32)
                        .filter(|&item| !self.links.is_covered(item)),
                );
            }
            if (1..=masks::MAX_ITEMS).contains(&uncovered.len()) {
                count += remainder.count(&self.links, &uncovered, limit - count, stop)?;
            } else {
                self.open_branch(window);
            }
        }
        Ok(count)
    }
}

/// The index with the least size, then the most failures, then the lowest index. Both passes are
/// plain reductions, which the compiler turns into vector code.
#[inline(always)]
fn best_item<T: Copy + Ord>(sizes: &[T], failures: &[u32]) -> u32 {
    const INDEX_BITS: u32 = WINDOW.ilog2();
    const LAST: u32 = WINDOW as u32 - 1;
    let fewest = sizes.iter().fold(sizes[0], |least, &size| least.min(size));
    let mut best = 0;
    for (index, (&size, &failed)) in (0..).zip(sizes.iter().zip(failures)) {
        let key = failed.min(u32::MAX >> INDEX_BITS) << INDEX_BITS | (LAST - index);
        best = best.max(if size == fewest { key } else { 0 });
    }
    LAST - (best & LAST)
}
