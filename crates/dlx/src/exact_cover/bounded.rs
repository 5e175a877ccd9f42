//! Knuth's Algorithm M: the search for covers in which items have quotas.
//!
//! To branch on an item, take its first option; then skip that for good and take the second, and so
//! on. So a set of options is met in one order only.

use fearless_simd::dispatch;

use super::matrix::Matrix;
use super::quotas::{Event, Mark, QuotaLinks};
use crate::simd;
use crate::stop::{Stop, Stopped};

/// How many items, from the first uncovered one, compete to be branched on.
const WINDOW: u32 = 1024;

/// An item being branched on.
struct Branch {
    item: u32,
    choices: u32,
    entry: Mark,
    /// The node of the option being tried, and the point before it was taken.
    trying: Option<(u32, Mark)>,
    /// The place of the first uncovered item, in whatever order the search looks at them.
    first_open: u32,
}

/// The tree of choices, walked one node at a time.
pub struct Walk {
    pub links: QuotaLinks,
    branches: Vec<Branch>,
}

impl Walk {
    pub fn new(links: QuotaLinks) -> Self {
        Self { links, branches: Vec::new() }
    }

    /// All the items before this place were covered when the last branch was opened.
    #[inline(always)]
    pub fn first_open(&self) -> u32 {
        self.branches.last().map_or(0, |branch| branch.first_open)
    }

    #[inline(always)]
    pub fn open(&mut self, item: u32, first_open: u32) {
        let (choices, entry) = (self.links.choices(item), self.links.mark());
        self.branches.push(Branch { item, choices, entry, trying: None, first_open });
    }

    /// Moves to the next child of the deepest branch. If there is none, it leaves the links as that
    /// branch found them and returns false. Returns `None` if no branch is open.
    #[inline(always)]
    pub fn next_child(&mut self, watch: &mut impl FnMut(&QuotaLinks, Event)) -> Option<bool> {
        let (links, branch) = (&mut self.links, self.branches.last_mut()?);
        let Branch { item, choices, entry, .. } = *branch;
        let mut has_more = !links.links().is_covered(item);
        if let Some((node, before)) = branch.trying.take() {
            watch(links, Event::Undid);
            links.undo_to(before);
            has_more = links.choices(item) > 1;
            if has_more {
                links.skip(node);
            }
        }
        if !has_more {
            links.undo_to(entry);
            self.branches.pop();
        } else if let Some(node) = links.links().below(item) {
            branch.trying = Some((node, links.mark()));
            links.take(node);
            watch(
                links,
                Event::Took { option: links.option_of(node), item, choices, since: entry },
            );
        } else {
            links.close(item);
        }
        Some(has_more)
    }
}

/// A depth-first search that can pause and resume.
pub struct BoundedSearch {
    walk: Walk,
    must_backtrack: bool,
}

impl BoundedSearch {
    pub fn new(links: QuotaLinks) -> Self {
        Self { walk: Walk::new(links), must_backtrack: false }
    }

    /// Moves to the next solution, or returns false when none is left.
    pub fn advance(
        &mut self,
        watch: &mut impl FnMut(&QuotaLinks, Event),
        stop: &mut Stop,
    ) -> Result<bool, Stopped> {
        dispatch!(simd::level(), _ => self.advance_inline(watch, stop))
    }

    #[inline(always)]
    fn advance_inline(
        &mut self,
        watch: &mut impl FnMut(&QuotaLinks, Event),
        stop: &mut Stop,
    ) -> Result<bool, Stopped> {
        let scan = self.walk.links.primary_count().min(WINDOW as usize) / 32;
        loop {
            if !std::mem::replace(&mut self.must_backtrack, true) {
                match self.tightest() {
                    None => return Ok(true),
                    Some((item, 0, _)) => watch(&self.walk.links, Event::Failed(item)),
                    Some((item, _, first_open)) => self.walk.open(item, first_open),
                }
            }
            let hidden_before = self.walk.links.links().hidden_count();
            let Some(is_at_child) = self.walk.next_child(watch) else { return Ok(false) };
            self.must_backtrack = !is_at_child;
            stop.spend(
                1 + scan + self.walk.links.links().hidden_count().abs_diff(hidden_before) / 16,
            )?;
        }
    }

    /// The options of the solution just found.
    pub fn solution(&self) -> impl Iterator<Item = u32> {
        self.walk.links.taken()
    }

    pub fn count(&mut self, limit: u64, stop: &mut Stop) -> Result<u64, Stopped> {
        let mut count = 0;
        while count < limit && self.advance(&mut |_, _| (), stop)? {
            count += 1;
        }
        Ok(count)
    }

    /// Makes the forced moves of a search that has not begun. Returns the first option about which
    /// there is a choice, or else whether there is a solution.
    pub fn first_choice(mut self) -> Result<u32, bool> {
        while let Some((item, choices, first_open)) = self.tightest() {
            match (choices, self.walk.links.links().below(item)) {
                (0, _) => return Err(false),
                (2.., Some(node)) => return Ok(self.walk.links.option_of(node)),
                _ => self.walk.open(item, first_open),
            }
            self.walk.next_child(&mut |_, _| ());
        }
        Err(true)
    }

    /// The item to branch on, its number of choices, and how far the search for it came. That goes
    /// once through the items for one that needs an option, and then again for one that may take any.
    #[inline(always)]
    fn tightest(&self) -> Option<(u32, u32, u32)> {
        let (links, end) = (&self.walk.links, self.walk.links.primary_count() as u32);
        let item_at = |place: u32| if place < end { place } else { place - end };
        let is_open = |&place: &u32| match place < end {
            true => links.need(place) > 0,
            false => !links.is_settled(item_at(place)),
        };
        let place = (self.walk.first_open()..2 * end).find(is_open)?;
        let item = links.tightest(item_at(place)..end.min(item_at(place) + WINDOW));
        Some((item, links.choices(item), place))
    }
}
