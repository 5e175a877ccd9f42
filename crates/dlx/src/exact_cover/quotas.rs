//! The links together with each item's quota: what Knuth's Algorithms M, C$ and Z move through.
//!
//! An item that may be held again cannot be covered when an option is taken. So that option is
//! unlinked by itself, and the item is covered only once it has no *room* left.

use std::ops::Range;

use super::links::{self, Links};
use super::matrix::Matrix;
use super::problem::{Problem, Quota, Restriction, Sector};

/// A point that [`QuotaLinks::undo_to`] can return to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    links: links::Mark,
    decisions: u32,
}

/// What a search does, for those who watch.
pub enum Event {
    /// It took an option for an item, and has removed options `since` it began to branch there.
    Took { option: u32, item: u32, choices: u32, since: Mark },
    /// It took the last of those back.
    Undid,
    /// An item has too few options left.
    Failed(u32),
}

/// An option taken or skipped.
#[derive(Clone, Copy)]
struct Decision {
    node: u32,
    is_taken: bool,
    before: links::Mark,
}

pub struct QuotaLinks {
    links: Links,
    /// The problem's number for the option of each node.
    owners: Vec<u32>,
    /// How many more times each primary item must be held. It goes below zero.
    needs: Vec<i32>,
    /// By how much each primary item may exceed its need.
    slacks: Vec<i32>,
    decisions: Vec<Decision>,
}

impl QuotaLinks {
    /// Returns `None` if the sector takes options that cannot go together.
    pub fn new(problem: &Problem, sector: &Sector) -> Option<Self> {
        Self::with_watcher(problem, sector, &mut |_, _| ())
    }

    /// As [`Self::new`], and tells `watch` of the options that the sector takes.
    pub fn with_watcher(
        problem: &Problem,
        sector: &Sector,
        watch: &mut impl FnMut(&Self, Event),
    ) -> Option<Self> {
        let (primary, secondary) = problem.item_counts();
        let mut owners = vec![u32::MAX; primary + secondary];
        let mut links =
            problem.link(sector, |number, option| owners.extend(option.iter().map(|_| number)));
        links.seal();
        let quotas = problem.quotas().map_or_else(|| vec![Quota::ONCE; primary], <[_]>::to_vec);
        for (item, _) in (0..).zip(&quotas).filter(|(_, quota)| quota.high == 0) {
            links.cover(item);
        }
        let needs = quotas.iter().map(|quota| quota.low as i32).collect();
        let slacks = quotas.iter().map(|quota| (quota.high - quota.low) as i32).collect();
        let mut this = Self { links, owners, needs, slacks, decisions: Vec::new() };
        for restriction in sector {
            if let Restriction::Take(option) = *restriction {
                let (since, node) = (this.mark(), this.take_option(option)?);
                watch(
                    &this,
                    Event::Took { option, item: this.links.item_of(node), choices: 1, since },
                );
            }
        }
        Some(this)
    }

    pub fn links(&self) -> &Links {
        &self.links
    }

    pub fn primary_count(&self) -> usize {
        self.needs.len()
    }

    /// The problem's number for the option that holds a node.
    #[inline(always)]
    pub fn option_of(&self, node: u32) -> u32 {
        self.owners[node as usize]
    }

    /// How many more times a primary item must be held.
    #[inline(always)]
    pub fn need(&self, item: u32) -> u32 {
        self.needs[item as usize].max(0) as u32
    }

    /// How many more times a primary item may be held.
    #[inline(always)]
    pub fn room(&self, item: u32) -> u32 {
        let room = self.needs[item as usize] + self.slacks[item as usize];
        if self.links.is_covered(item) { 0 } else { room as u32 }
    }

    /// The ways to go on with a primary item: by each option that could be the first of those that
    /// it still takes, or by none. A covered item has more than any other.
    #[inline(always)]
    pub fn choices(&self, item: u32) -> u32 {
        (self.links.primary_sizes()[item as usize] + 1).saturating_sub(self.need(item))
    }

    /// Whether a primary item is covered, or needs nothing and has nothing left to take.
    #[inline(always)]
    pub fn is_settled(&self, item: u32) -> bool {
        self.links.is_covered(item)
            || self.links.primary_sizes()[item as usize] == 0 && self.need(item) == 0
    }

    /// Of some items that are not all settled, the first with the fewest [`Self::choices`]. Those
    /// that need nothing come after those that do, since they cannot fail.
    #[inline(always)]
    pub fn tightest(&self, items: Range<u32>) -> u32 {
        let window = items.start as usize..items.end as usize;
        let pairs = self.links.primary_sizes()[window.clone()].iter().zip(&self.needs[window]);
        let ranks = pairs.map(|(&size, &need)| {
            let optional = if size == 0 { u32::MAX } else { size | 1 << 30 };
            if need > 0 { (size + 1).saturating_sub(need as u32) } else { optional }
        });
        let best = ranks.clone().fold(u32::MAX, u32::min);
        items.start + ranks.take_while(|&rank| rank != best).count() as u32
    }

    /// The options taken, in order.
    pub fn taken(&self) -> impl Iterator<Item = u32> {
        let taken = self.decisions.iter().filter(|decision| decision.is_taken);
        taken.map(|decision| self.option_of(decision.node))
    }

    /// The options taken, skipped or hidden since a mark.
    pub fn removed_since(&self, mark: Mark) -> impl Iterator<Item = u32> {
        self.nodes_removed_since(mark).map(|node| self.option_of(node))
    }

    /// The items of those options, some of them several times.
    pub fn touched_since(&self, mark: Mark) -> impl Iterator<Item = u32> {
        let entries = self.nodes_removed_since(mark).flat_map(|node| self.links.option_at(node));
        entries.map(|entry| entry.item)
    }

    fn nodes_removed_since(&self, mark: Mark) -> impl Iterator<Item = u32> {
        let decided =
            self.decisions[mark.decisions as usize..].iter().map(|decision| &decision.node);
        decided.chain(self.links.hidden_since(mark.links)).copied()
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark { links: self.links.mark(), decisions: self.decisions.len() as u32 }
    }

    /// Puts the option that holds `node` in the solution.
    #[inline(always)]
    pub fn take(&mut self, first: u32) {
        self.decide(first, true);
        let mut node = first;
        loop {
            let item = self.links.item_of(node);
            if let Some(need) = self.needs.get_mut(item as usize) {
                *need -= 1;
            }
            let is_full = item as usize >= self.needs.len() || self.room(item) == 0;
            // Only an item that already has this option's colour can be covered here.
            if is_full && !self.links.is_covered(item) {
                self.links.claim(node);
            }
            node = self.links.next_in_option(node);
            if node == first {
                return;
            }
        }
    }

    /// Takes an option by the problem's number for it, and returns one of its nodes, if it is live.
    pub fn take_option(&mut self, option: u32) -> Option<u32> {
        self.live_node_of(option).inspect(|&node| self.take(node))
    }

    /// Rules out the option that holds `node`.
    #[inline(always)]
    pub fn skip(&mut self, node: u32) {
        self.decide(node, false);
    }

    /// Lets a primary item be held no more often than it is.
    #[inline(always)]
    pub fn close(&mut self, item: u32) {
        self.links.cover(item);
    }

    #[inline(always)]
    pub fn undo_to(&mut self, mark: Mark) {
        while self.decisions.len() > mark.decisions as usize
            && let Some(Decision { node: first, is_taken, before }) = self.decisions.pop()
        {
            self.links.uncover_to(before);
            self.links.relink(first);
            let mut next = Some(first).filter(|_| is_taken);
            while let Some(node) = next {
                if let Some(need) = self.needs.get_mut(self.links.item_of(node) as usize) {
                    *need += 1;
                }
                next = Some(self.links.next_in_option(node)).filter(|&next| next != first);
            }
        }
        self.links.uncover_to(mark.links);
    }

    #[inline(always)]
    fn decide(&mut self, node: u32, is_taken: bool) {
        self.decisions.push(Decision { node, is_taken, before: self.links.mark() });
        self.links.unlink(node);
    }

    fn live_node_of(&self, option: u32) -> Option<u32> {
        let open = (0..self.primary_count() as u32).filter(|&item| !self.links.is_covered(item));
        open.flat_map(|item| self.links.ring(item)).find(|&node| self.option_of(node) == option)
    }
}
