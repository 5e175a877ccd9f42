//! Counting with a memory of the remainders already counted, after Knuth's Algorithm Z.
//!
//! A *remainder* is the options still live and the room that each primary item has. Those options
//! already show what has become of the secondary items.

use num_bigint::BigUint;

use super::bounded::Walk;
use super::matrix::Matrix;
use super::memory::{Memory, Subtree};
use super::part::Part;
use super::quotas::{Mark, QuotaLinks};
use super::traversal::Traversal;

/// How many items ahead in the traversal are watched for having one choice or none.
const LOOKAHEAD: usize = 64;

/// The places in the traversal between which a remainder may differ from another. Every item before
/// `first` is covered, and nothing has touched any item or option after `reach`.
#[derive(Clone, Copy)]
struct Front {
    first: u32,
    reach: u32,
}

/// A branch under way.
struct Open {
    /// What is under its finished children.
    subtree: Subtree,
    is_remembered: bool,
    front: Front,
    entry: Mark,
}

/// A count that runs a slice at a time.
pub struct RememberingCount<'a> {
    part: &'a Part,
    traversal: Traversal,
    /// The bits that a primary item's room takes in a key, for each place in the traversal.
    widths: Vec<u32>,
    sectors_begun: usize,
    walk: Option<Walk>,
    /// Where the walk began. What was removed before that is the same in every remainder.
    root: Mark,
    must_backtrack: bool,
    open: Vec<Open>,
    total: Subtree,
    memory: Memory,
    key: Vec<u64>,
    visited: f64,
    spared: f64,
}

impl<'a> RememberingCount<'a> {
    /// Its memory stays within about `most_bytes`.
    pub fn new(part: &'a Part, most_bytes: usize) -> Self {
        let traversal = Traversal::new(&part.problem);
        let most = |item: u32| part.problem.quotas().map_or(1, |it| it[item as usize].high.max(1));
        Self {
            part,
            widths: traversal.order.iter().map(|&item| most(item).ilog2() + 1).collect(),
            traversal,
            sectors_begun: 0,
            walk: None,
            root: Mark::default(),
            must_backtrack: false,
            open: Vec::new(),
            total: Subtree::default(),
            memory: Memory::new(most_bytes),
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
                None if self.begin_sector() => self.part.problem.linking_work(),
                None => return Some(self.total.solutions.clone()),
            };
            *credit -= work as f64;
            let latest = self.open.last().map_or(&self.total, |open| &open.subtree);
            if let Some(limit) = limit.filter(|&limit| latest.solutions >= *limit) {
                return Some(limit.clone());
            }
        }
        None
    }

    fn begin_sector(&mut self) -> bool {
        let Some(sector) = self.part.sectors.get(self.sectors_begun) else { return false };
        self.walk = QuotaLinks::new(&self.part.problem, sector).map(Walk::new);
        self.root = self.walk.as_ref().map(|walk| walk.links.mark()).unwrap_or_default();
        (self.sectors_begun, self.must_backtrack) = (self.sectors_begun + 1, false);
        // A key says nothing of the options that a sector never linked.
        self.memory.clear();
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
        if !is_at_child && let Some(Open { subtree, is_remembered, front, .. }) = self.open.pop() {
            if is_remembered {
                work += self.write_key(&walk.links, front);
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
        let order = &self.traversal.order;
        let is_open = |&place: &usize| !links.links().is_covered(order[place]);
        let Some(first) = (walk.first_open() as usize..order.len()).find(is_open) else {
            add(&mut self.open, &mut self.total, &node(1u8.into()));
            return 0;
        };
        let ahead =
            order[first..].iter().take(LOOKAHEAD).map(|&item| (links.choices(item).min(2), item));
        let (choices, item) = ahead.min_by_key(|&(choices, _)| choices).unwrap_or_default();
        // An item ahead may be closed with no option removed.
        let reach = self.reach(links).max((first + LOOKAHEAD) as u32);
        let front = Front { first: first as u32, reach };
        let work = if choices > 1 { self.write_key(links, front) } else { 0 };
        if choices == 0 {
            add(&mut self.open, &mut self.total, &node(BigUint::ZERO));
        } else if choices > 1
            && let Some(known) = self.memory.get(&self.key)
        {
            self.spared += known.nodes;
            add(&mut self.open, &mut self.total, known);
        } else {
            let (subtree, is_remembered) = (node(BigUint::ZERO), choices > 1);
            self.open.push(Open { subtree, is_remembered, front, entry: links.mark() });
            walk.open(item, first as u32);
        }
        work + 2
    }

    /// A key holds only what lies along the front, so a long problem costs no more for each node than
    /// a short one. Returns the work of writing the key and of looking it up.
    fn write_key(&mut self, links: &QuotaLinks, Front { first, reach }: Front) -> usize {
        let (key, traversal) = (&mut self.key, &self.traversal);
        let places = first as usize..traversal.order.len().min(1 + reach as usize);
        let ranks = traversal.first_ranks[places.start]..traversal.first_ranks[places.end];
        key.clear();
        key.resize(ranks.len().div_ceil(64), 0);
        // Until the front reached this far, only earlier options were removed.
        let behind = self.open.partition_point(|open| open.front.reach < first);
        let since = self.open[..behind].last().map_or(self.root, |open| open.entry);
        for option in links.removed_since(since) {
            if let Some(bit) = traversal.ranks[option as usize].checked_sub(ranks.start) {
                key[bit as usize / 64] |= 1 << (bit % 64);
            }
        }
        let (mut word, mut used) = (0, 0);
        for (&item, &width) in
            traversal.order[places.clone()].iter().zip(&self.widths[places.clone()])
        {
            if used + width > u64::BITS {
                key.push(word);
                (word, used) = (0, 0);
            }
            (word, used) = (word << width | u64::from(links.room(item)), used + width);
        }
        key.extend([word, u64::from(first) << 32 | u64::from(reach)]);
        6 + (ranks.len() + places.len()) / 24
    }

    /// The furthest place in the traversal that any decision in force has touched.
    fn reach(&self, links: &QuotaLinks) -> u32 {
        let parent = self.open.last();
        let (since, reach) = parent.map_or((self.root, 0), |it| (it.entry, it.front.reach));
        let removed = links.removed_since(since);
        removed.map(|option| self.traversal.last_places[option as usize]).fold(reach, u32::max)
    }
}

/// Adds a child's subtree to its parent's.
fn add(open: &mut [Open], total: &mut Subtree, child: &Subtree) {
    let parent = open.last_mut().map_or(total, |open| &mut open.subtree);
    parent.solutions += &child.solutions;
    parent.nodes += child.nodes;
}
