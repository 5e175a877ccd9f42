//! Counting the covers of an *endgame*, the little that is left of a problem, on bit masks.
//!
//! Near the leaves, where a count spends its time, the live options fit in a few words. Choosing
//! one is then an AND with the options it is compatible with, and there is nothing to undo.

use std::collections::HashMap;

use super::links::Links;
use super::matrix::Entry;
use crate::stop::{Stop, Stopped};

/// The most live options that are worth a mask.
pub const MAX_OPTIONS: usize = 64 * MAX_WORDS;
/// The most uncovered primary items.
pub const MAX_ITEMS: usize = u128::BITS as usize;
const MAX_WORDS: usize = 8;

const UNSEEN: u32 = u32::MAX;

/// What is left of a problem, renumbered from 0: the uncovered primary items first.
#[derive(Clone, Default)]
pub struct Endgame {
    primary: usize,
    options: usize,
    /// Each entry of each live option, with that option's number.
    entries: Vec<(usize, Entry)>,
    /// The links' number for each item here, and the reverse.
    originals: Vec<u32>,
    numbers: Vec<u32>,
}

impl Endgame {
    /// Counts covers, as far as `limit`. `uncovered` lists the primary items left, in order.
    #[inline(always)]
    pub fn count(
        &mut self,
        links: &Links,
        uncovered: &[u32],
        limit: u64,
        stop: &mut Stop,
    ) -> Result<u64, Stopped> {
        self.copy_from(links, uncovered);
        stop.spend(self.entries.len() / 8)?;
        match self.options.div_ceil(64) {
            ..=1 => Masks::<1>::new(self).count(limit, stop),
            2 => Masks::<2>::new(self).count(limit, stop),
            3 | 4 => Masks::<4>::new(self).count(limit, stop),
            _ => Masks::<MAX_WORDS>::new(self).count(limit, stop),
        }
    }

    fn copy_from(&mut self, links: &Links, uncovered: &[u32]) {
        self.numbers.resize(links.item_count(), UNSEEN);
        self.originals.drain(..).for_each(|item| self.numbers[item as usize] = UNSEEN);
        self.entries.clear();
        (self.primary, self.options) = (uncovered.len(), 0);
        for &item in uncovered {
            self.number(item);
        }
        for &item in uncovered {
            // An option is in the ring of each of its items; take it from the last.
            for node in links.ring(item).filter(|&node| links.is_last_primary(node)) {
                for Entry { item, color } in links.option_at(node) {
                    let item = self.number(item);
                    self.entries.push((self.options, Entry { item, color }));
                }
                self.options += 1;
            }
        }
    }

    fn number(&mut self, item: u32) -> u32 {
        if self.numbers[item as usize] == UNSEEN {
            self.numbers[item as usize] = self.originals.len() as u32;
            self.originals.push(item);
        }
        self.numbers[item as usize]
    }
}

/// A set of options.
#[derive(Clone, Copy)]
struct Options<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Options<WORDS> {
    const NONE: Self = Self([0; WORDS]);
    const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    fn insert(&mut self, option: usize) {
        self.0[option / 64] |= 1 << (option % 64);
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }

    #[inline(always)]
    fn count_shared(&self, other: &Self) -> u32 {
        let mut count = 0;
        for word in 0..WORDS {
            count += (self.0[word] & other.0[word]).count_ones();
        }
        count
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let word = self.0.iter().position(|&bits| bits != 0)?;
        let bit = self.0[word].trailing_zeros() as usize;
        self.0[word] &= self.0[word] - 1;
        Some(64 * word + bit)
    }
}

struct Masks<const WORDS: usize> {
    primary: usize,
    /// For each item, the options that hold it.
    holders: Vec<Options<WORDS>>,
    /// For each option, those that may be chosen with it, and the primary items that it covers.
    choices: Vec<(Options<WORDS>, u128)>,
}

#[derive(Clone, Copy)]
struct Level<const WORDS: usize> {
    live: Options<WORDS>,
    untried: Options<WORDS>,
    uncovered: u128,
}

impl<const WORDS: usize> Masks<WORDS> {
    #[inline(always)]
    fn new(endgame: &Endgame) -> Self {
        let mut holders = vec![Options::NONE; endgame.originals.len()];
        let mut agreeing = HashMap::new();
        for &(option, Entry { item, color }) in &endgame.entries {
            holders[item as usize].insert(option);
            if color != 0 {
                agreeing.entry((item, color)).or_insert(Options::NONE).insert(option);
            }
        }
        let mut choices = vec![(Options::ALL, 0); endgame.options];
        for &(option, Entry { item, color }) in &endgame.entries {
            let (compatible, covered) = &mut choices[option];
            let mut rivals = holders[item as usize];
            if color != 0 {
                rivals = rivals.combine(&agreeing[&(item, color)], |all, same| all & !same);
            }
            *compatible = compatible.combine(&rivals, |kept, rivals| kept & !rivals);
            if (item as usize) < endgame.primary {
                *covered |= 1 << item;
            }
        }
        Self { primary: endgame.primary, holders, choices }
    }

    #[inline(always)]
    fn count(&self, limit: u64, stop: &mut Stop) -> Result<u64, Stopped> {
        let (mut count, mut above) = (0, Vec::with_capacity(self.primary));
        let uncovered = u128::MAX >> (MAX_ITEMS - self.primary);
        let mut level = Level {
            live: Options::ALL,
            untried: self.fewest(&Options::ALL, uncovered).unwrap_or(Options::NONE),
            uncovered,
        };
        while count < limit {
            let Some(option) = level.untried.pop() else {
                let Some(parent) = above.pop() else { break };
                level = parent;
                continue;
            };
            stop.spend(1)?;
            let (compatible, covered) = &self.choices[option];
            let (live, uncovered) = (
                level.live.combine(compatible, |live, kept| live & kept),
                level.uncovered & !covered,
            );
            if uncovered == 0 {
                count += 1;
            } else if let Some(untried) = self.fewest(&live, uncovered) {
                above.push(std::mem::replace(&mut level, Level { live, untried, uncovered }));
            }
        }
        Ok(count)
    }

    /// The live options of the item with the fewest, or `None` if an item has none.
    #[inline(always)]
    fn fewest(&self, live: &Options<WORDS>, uncovered: u128) -> Option<Options<WORDS>> {
        // The count and the item share a number, so that taking the least needs no branch.
        let mut best = u32::MAX;
        for (first, mut items) in [(0, uncovered as u64), (64, (uncovered >> 64) as u64)] {
            while items != 0 {
                let item = first + items.trailing_zeros();
                best = best.min(live.count_shared(&self.holders[item as usize]) << 8 | item);
                items &= items - 1;
            }
        }
        (best >> 8 != 0)
            .then(|| live.combine(&self.holders[best as usize & 255], |live, held| live & held))
    }
}
