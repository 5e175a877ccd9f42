//! Counting with a memory of the remainders already counted, after Knuth's Algorithm Z.
//!
//! A *remainder* is the options still live and the room that each primary item has. Those options
//! already show what has become of the secondary items.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::bounded::Walk;
use super::matrix::Matrix;
use super::part::Part;
use super::quotas::{Mark, QuotaLinks};
use super::sweep::sweep_order;

/// How many items ahead in the sweep are watched for having one choice or none.
const LOOKAHEAD: usize = 64;
/// The bytes of an entry besides its key and its digits: its slot, spare slots and two allocations.
const ENTRY_BYTES: usize = 176;

/// What lies under a node of the search.
#[derive(Clone, Default)]
struct Subtree {
    solutions: BigUint,
    /// The nodes that a search with no memory would visit.
    nodes: f64,
}

/// The remainders counted so far.
struct Memory {
    subtrees: HashMap<Box<[u64]>, Subtree>,
    bytes: usize,
    most_bytes: usize,
}

impl Memory {
    fn cost(key: &[u64], subtree: &Subtree) -> usize {
        ENTRY_BYTES + size_of_val(key) + subtree.solutions.bits() as usize / 8
    }

    fn insert(&mut self, key: &[u64], subtree: &Subtree) {
        self.bytes += Self::cost(key, subtree);
        self.subtrees.insert(key.into(), subtree.clone());
        if self.bytes > self.most_bytes {
            self.forget_the_cheaper_half();
        }
    }

    fn forget_the_cheaper_half(&mut self) {
        let mut sizes: Vec<_> = self.subtrees.values().map(|subtree| subtree.nodes).collect();
        let middle = sizes.len() / 2;
        let median = *sizes.select_nth_unstable_by(middle, f64::total_cmp).1;
        self.subtrees.retain(|_, subtree| subtree.nodes > median);
        self.bytes = self.subtrees.iter().map(|(key, subtree)| Self::cost(key, subtree)).sum();
    }
}

/// A count that runs a slice at a time.
pub struct RememberingCount<'a> {
    part: &'a Part,
    order: Vec<u32>,
    /// The bits that each primary item's room takes in a key.
    widths: Vec<u32>,
    regions_begun: usize,
    walk: Option<Walk>,
    must_backtrack: bool,
    /// For each open branch, what is under its finished children, and whether to remember it.
    open: Vec<(Subtree, bool)>,
    total: Subtree,
    memory: Memory,
    key: Vec<u64>,
    visited: f64,
    spared: f64,
}

impl<'a> RememberingCount<'a> {
    /// Its memory stays within about `most_bytes`.
    pub fn new(part: &'a Part, most_bytes: usize) -> Self {
        let widths = match part.problem.quotas() {
            Some(quotas) => quotas.iter().map(|quota| quota.high.max(1).ilog2() + 1).collect(),
            None => vec![1; part.problem.item_counts().0],
        };
        Self {
            part,
            order: sweep_order(&part.problem),
            widths,
            regions_begun: 0,
            walk: None,
            must_backtrack: false,
            open: Vec::new(),
            total: Subtree::default(),
            memory: Memory { subtrees: HashMap::new(), bytes: 0, most_bytes },
            key: Vec::new(),
            visited: 0.0,
            spared: 0.0,
        }
    }

    /// The nodes that memory has spared, for each one visited.
    pub fn gain(&self) -> f64 {
        self.spared / self.visited.max(1.0)
    }

    /// Works until `credit` is spent. Returns the count once it is known, or once it reaches `limit`.
    pub fn advance(&mut self, credit: &mut f64, limit: Option<&BigUint>) -> Option<BigUint> {
        while *credit > 0.0 {
            let work = match self.walk.take() {
                Some(mut walk) => {
                    let (work, goes_on) = self.step(&mut walk);
                    self.walk = goes_on.then_some(walk);
                    work
                }
                None if self.begin_region() => self.part.problem.linking_work(),
                None => return Some(self.total.solutions.clone()),
            };
            *credit -= work as f64;
            let latest = self.open.last().map_or(&self.total, |(subtree, _)| subtree);
            if let Some(limit) = limit.filter(|&limit| latest.solutions >= *limit) {
                return Some(limit.clone());
            }
        }
        None
    }

    fn begin_region(&mut self) -> bool {
        let Some(region) = self.part.regions.get(self.regions_begun) else { return false };
        self.walk = QuotaLinks::new(&self.part.problem, region).map(Walk::new);
        (self.regions_begun, self.must_backtrack) = (self.regions_begun + 1, false);
        // A key says nothing of the options that a region never linked.
        self.memory.subtrees.clear();
        self.memory.bytes = 0;
        true
    }

    /// Moves one node. Returns the work done, and whether the walk goes on.
    fn step(&mut self, walk: &mut Walk) -> (usize, bool) {
        let hidden_before = walk.links.links().hidden_count();
        let mut work = 2;
        if !self.must_backtrack {
            work += self.visit(walk);
        }
        let Some(is_at_child) = walk.next_child(&mut |_, _| ()) else { return (work, false) };
        self.must_backtrack = !is_at_child;
        if !is_at_child && let Some((subtree, is_kept)) = self.open.pop() {
            if is_kept {
                work += self.write_key(&walk.links);
                self.memory.insert(&self.key, &subtree);
            }
            add(&mut self.open, &mut self.total, &subtree);
        }
        (work + walk.links.links().hidden_count().abs_diff(hidden_before) / 4, true)
    }

    /// Counts a node that is a solution or is remembered, or else branches there. Returns the work.
    fn visit(&mut self, walk: &mut Walk) -> usize {
        self.visited += 1.0;
        let (links, node) = (&walk.links, |solutions| Subtree { solutions, nodes: 1.0 });
        let is_open = |&place: &usize| !links.links().is_covered(self.order[place]);
        let Some(first) = (walk.first_open() as usize..self.order.len()).find(is_open) else {
            add(&mut self.open, &mut self.total, &node(1u8.into()));
            return 0;
        };
        let ahead = self.order[first..]
            .iter()
            .take(LOOKAHEAD)
            .map(|&item| (links.choices(item).min(2), item));
        let (choices, item) = ahead.min_by_key(|&(choices, _)| choices).unwrap_or_default();
        let work = if choices > 1 { self.write_key(links) } else { 0 };
        if choices == 0 {
            add(&mut self.open, &mut self.total, &node(BigUint::ZERO));
        } else if choices > 1
            && let Some(known) = self.memory.subtrees.get(&self.key[..])
        {
            self.spared += known.nodes;
            add(&mut self.open, &mut self.total, known);
        } else {
            self.open.push((node(BigUint::ZERO), choices > 1));
            walk.open(item, first as u32);
        }
        work + 2
    }

    /// Returns the work of writing the key and of looking it up.
    fn write_key(&mut self, links: &QuotaLinks) -> usize {
        let (key, options) = (&mut self.key, self.part.problem.option_count());
        key.clear();
        key.resize(options.div_ceil(64), 0);
        links
            .removed_since(Mark::default())
            .for_each(|option| key[option as usize / 64] |= 1 << (option % 64));
        let (mut word, mut used) = (0, 0);
        for (item, &width) in (0..).zip(&self.widths) {
            if used + width > u64::BITS {
                key.push(word);
                (word, used) = (0, 0);
            }
            (word, used) = (word << width | u64::from(links.room(item)), used + width);
        }
        key.push(word);
        6 + (options + self.widths.len()) / 24
    }
}

/// Adds a child's subtree to its parent's.
fn add(open: &mut [(Subtree, bool)], total: &mut Subtree, child: &Subtree) {
    let parent = open.last_mut().map_or(total, |(subtree, _)| subtree);
    parent.solutions += &child.solutions;
    parent.nodes += child.nodes;
}
