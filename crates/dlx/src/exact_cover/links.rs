//! The linked matrix, and the steps that take it apart and put it back together.
//!
//! One flat array holds a header node for each item, then each option's nodes side by side. `up`
//! and `down` ring the nodes of an item; `next` rings the nodes of an option.
//!
//! ```text
//!              item A    item B    item C
//! headers       [0]       [1]       [2]
//!                ↕         ↕         ↕
//! option 0      [3] ───────┼──────→ [4] → back to [3]
//!                          ↕         ↕
//! option 1                [5] ────→ [6] → back to [5]
//! ```
//!
//! An unlinked node keeps its own links, so it can be put back: that is the dance. What was hidden
//! is also written to a trail, so that uncovering is one flat loop and walks no rings.

use std::ops::Range;

use fearless_simd::Simd;

use super::matrix::{Demand, Entry, Failures, Matrix, WINDOW};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    up: u32,
    down: u32,
    next: u32,
    item: u32,
}

/// Set in an item's size while it is covered. Like [`SECONDARY`], it keeps the item from ever
/// looking like the one with the fewest options.
const COVERED: u32 = 1 << 31;
/// Always set in a secondary item's size.
const SECONDARY: u32 = 1 << 30;
/// The bits of a place in a window.
const INDEX_BITS: u32 = WINDOW.ilog2();

#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    hidden: u32,
    covered: u32,
    scarce_read: u32,
    scarce_written: u32,
}

/// An exact-cover problem as linked lists.
#[derive(Clone, Debug)]
pub struct Links {
    primary: usize,
    nodes: Vec<Node>,
    /// The colour of each node, as far as the last coloured one.
    colors: Vec<u32>,
    /// The first node of each option.
    starts: Vec<u32>,
    /// The options left to each item, with the two flags above.
    sizes: Vec<u32>,
    /// For each hidden option, the one node of it that was left linked.
    hidden: Vec<u32>,
    /// For each covered item, the node that covered it.
    covered: Vec<u32>,
    /// A queue of the items whose size fell to one or none, which spares most steps a scan.
    scarce: Vec<u32>,
    at: Mark,
}

impl Matrix for Links {
    type Mark = Mark;

    /// Sizes the trails and queues the items that start scarce.
    fn seal(&mut self) {
        self.hidden = vec![0; self.starts.len()];
        self.covered = vec![0; self.sizes.len()];
        // An item is queued at size one and again at none; `hide` also writes one slot ahead.
        self.scarce = vec![0; 2 * self.primary + 1];
        for item in 0..self.primary {
            self.scarce[self.at.scarce_written as usize] = item as u32;
            self.at.scarce_written += u32::from(self.sizes[item] <= 1);
        }
    }

    #[inline(always)]
    fn primary_count(&self) -> usize {
        self.primary
    }

    #[inline(always)]
    fn is_covered(&self, item: u32) -> bool {
        self.sizes[item as usize] & COVERED != 0
    }

    #[inline(always)]
    fn below(&self, node: u32) -> Option<u32> {
        let down = self.nodes[node as usize].down;
        (down as usize >= self.sizes.len()).then_some(down)
    }

    #[inline(always)]
    fn item_of(&self, node: u32) -> u32 {
        self.nodes[node as usize].item
    }

    #[inline]
    fn option_of(&self, node: u32) -> usize {
        self.starts.partition_point(|&start| start <= node) - 1
    }

    #[inline(always)]
    fn mark(&self) -> Mark {
        self.at
    }

    #[inline(always)]
    fn hidden_count(&self) -> usize {
        self.at.hidden as usize
    }

    /// Reads the queue of scarce items as far as the first that is not covered.
    #[inline(always)]
    fn next_demand(&mut self, _: impl Simd) -> Demand {
        while self.at.scarce_read < self.at.scarce_written {
            let item = self.scarce[self.at.scarce_read as usize];
            self.at.scarce_read += 1;
            match self.sizes[item as usize] {
                0 => return Demand::Impossible(item),
                1 => return Demand::Forced(self.nodes[item as usize].down),
                _ => {}
            }
        }
        Demand::Nothing
    }

    /// The least size, then the most failures; or, once those are heeded, the most failures for the
    /// square of its size. Each pass is a plain reduction, which the compiler turns into vector code.
    #[inline(always)]
    fn choose(&self, _: impl Simd, window: Range<usize>, failures: &Failures) -> u32 {
        let sizes = &self.sizes[window.clone()];
        let items = sizes.iter().copied().zip(failures.counts[window.clone()].iter().copied());
        let best = if failures.are_heeded {
            first_greatest(items.map(|(size, failed)| {
                let (weight, size_float) = (failed as f32 + 1.0, size as i32 as f32);
                // Positive floats are in the order of their bits.
                let rank = (weight / (size_float * size_float)).to_bits() >> INDEX_BITS;
                if size & COVERED == 0 { rank } else { 0 }
            }))
        } else {
            let fewest = sizes.iter().fold(sizes[0], |least, &size| least.min(size));
            let most = (u32::MAX >> INDEX_BITS) - 1;
            first_greatest(
                items.map(|(size, failed)| if size == fewest { failed.min(most) + 1 } else { 0 }),
            )
        };
        window.start as u32 + best
    }

    #[inline(always)]
    fn cover(&mut self, item: u32) {
        self.flag_covered(item, item);
        self.hide_options_of(item, 0);
    }

    #[inline(always)]
    fn commit<S: Simd>(&mut self, _: S, node: u32) -> Option<u32> {
        // Flag them all first, so that losing their options does not queue them as scarce.
        let first_flagged = self.at.covered;
        let mut other = self.nodes[node as usize].next;
        while other != node {
            let Node { item, next, .. } = self.nodes[other as usize];
            // Only an item that already has this option's colour can be covered here.
            if !self.is_covered(item) {
                self.flag_covered(item, other);
            }
            other = next;
        }
        for flagged in first_flagged..self.at.covered {
            let other = self.covered[flagged as usize];
            let emptied = self.hide_options_of(self.nodes[other as usize].item, self.color(other));
            if emptied.is_some() {
                return emptied;
            }
        }
        None
    }

    #[inline(always)]
    fn uncover_to(&mut self, mark: Mark) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        for &kept in self.hidden[mark.hidden as usize..self.at.hidden as usize].iter().rev() {
            let mut node = nodes[kept as usize].next;
            while node != kept {
                let Node { up, down, next, item } = nodes[node as usize];
                nodes[up as usize].down = node;
                nodes[down as usize].up = node;
                sizes[item as usize] += 1;
                node = next;
            }
        }
        for &node in &self.covered[mark.covered as usize..self.at.covered as usize] {
            sizes[nodes[node as usize].item as usize] &= !COVERED;
        }
        self.at = mark;
    }
}

impl Links {
    /// The most items plus entries that a problem may have.
    pub const MAX_NODES: usize = SECONDARY as usize;

    /// A problem with no options yet, and room for about this many.
    pub fn new(primary: usize, secondary: usize, options: usize) -> Self {
        let items = primary + secondary;
        let mut nodes = Vec::with_capacity(items + 4 * options);
        nodes.extend((0..items as u32).map(|item| Node { up: item, down: item, next: item, item }));
        let mut sizes = vec![SECONDARY; items];
        sizes[..primary].fill(0);
        Self {
            primary,
            nodes,
            colors: Vec::new(),
            starts: Vec::with_capacity(options),
            sizes,
            hidden: Vec::new(),
            covered: Vec::new(),
            scarce: Vec::new(),
            at: Mark::default(),
        }
    }

    /// Appends an option. It must hold a primary item, no item twice, and colours only on secondary
    /// items.
    #[inline(always)]
    pub fn add_option(&mut self, entries: &[Entry]) {
        let first = self.nodes.len() as u32;
        let last = first + entries.len() as u32 - 1;
        self.starts.push(first);
        self.nodes.resize(last as usize + 1, Node { up: 0, down: 0, next: 0, item: 0 });
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        for (node, &Entry { item, color }) in (first..).zip(entries) {
            let up = std::mem::replace(&mut nodes[item as usize].up, node);
            nodes[up as usize].down = node;
            let next = if node == last { first } else { node + 1 };
            nodes[node as usize] = Node { up, down: item, next, item };
            sizes[item as usize] += 1;
            if color != 0 {
                self.colors.resize(node as usize, 0);
                self.colors.push(color);
            }
        }
    }

    /// The sizes of the primary items. A covered item's is larger than any other's.
    #[inline(always)]
    pub fn primary_sizes(&self) -> &[u32] {
        &self.sizes[..self.primary]
    }

    /// The options that an item has left, or had when it was covered.
    pub(super) fn size_of(&self, item: u32) -> u32 {
        self.sizes[item as usize] & !(COVERED | SECONDARY)
    }

    /// A node of each hidden option, in the order hidden.
    pub(super) fn hidden_nodes(&self) -> &[u32] {
        &self.hidden[..self.at.hidden as usize]
    }

    /// As [`Self::hidden_nodes`], but only those hidden since a mark.
    pub(super) fn hidden_since(&self, mark: Mark) -> &[u32] {
        &self.hidden_nodes()[mark.hidden as usize..]
    }

    /// The items of each option, in order.
    pub fn options(&self) -> impl Iterator<Item = Vec<Entry>> {
        self.starts.iter().map(|&start| self.option_at(start).collect())
    }

    /// The nodes of the options that an item has left.
    #[inline]
    pub(super) fn ring(&self, item: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.below(item), |&node| self.below(node))
    }

    /// The entries of the option that holds a node.
    #[inline]
    pub(super) fn option_at(&self, node: u32) -> impl Iterator<Item = Entry> {
        let next =
            move |&other: &u32| Some(self.nodes[other as usize].next).filter(|&next| next != node);
        std::iter::successors(Some(node), next)
            .map(|other| Entry { item: self.item_of(other), color: self.color(other) })
    }

    /// Whether no node after this one in its option is of a primary item.
    #[inline]
    pub(super) fn is_last_primary(&self, node: u32) -> bool {
        let next = |&other: &u32| Some(self.next_in_option(other)).filter(|&next| next > other);
        let mut later = std::iter::successors(next(&node), next);
        later.all(|other| self.item_of(other) as usize >= self.primary_sizes().len())
    }

    pub(super) fn item_count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of options not hidden.
    #[inline(always)]
    pub(super) fn live_options(&self) -> usize {
        self.starts.len() - self.at.hidden as usize
    }

    /// The next node round the ring of an option.
    #[inline(always)]
    pub(super) fn next_in_option(&self, node: u32) -> u32 {
        self.nodes[node as usize].next
    }

    /// Covers or colours the item of a node, as that node's option has it.
    #[inline(always)]
    pub(super) fn claim(&mut self, node: u32) {
        let item = self.item_of(node);
        self.flag_covered(item, node);
        self.hide_options_of(item, self.color(node));
    }

    /// Takes an option out of all its items' rings. This is on no trail: [`Self::relink`] undoes it.
    #[inline(always)]
    pub(super) fn unlink(&mut self, first: u32) {
        self.for_each_node(first, |nodes, size, _, Node { up, down, .. }| {
            (nodes[up as usize].down, nodes[down as usize].up) = (down, up);
            *size -= 1;
        });
    }

    #[inline(always)]
    pub(super) fn relink(&mut self, first: u32) {
        self.for_each_node(first, |nodes, size, node, Node { up, down, .. }| {
            (nodes[up as usize].down, nodes[down as usize].up) = (node, node);
            *size += 1;
        });
    }

    #[inline(always)]
    fn for_each_node(&mut self, first: u32, visit: impl Fn(&mut [Node], &mut u32, u32, Node)) {
        let mut node = first;
        loop {
            let links = self.nodes[node as usize];
            visit(&mut self.nodes, &mut self.sizes[links.item as usize], node, links);
            node = links.next;
            if node == first {
                return;
            }
        }
    }

    /// Whether every link and size equals the other's.
    pub fn same_as(&self, other: &Self) -> bool {
        self.nodes == other.nodes && self.sizes == other.sizes
    }

    #[inline(always)]
    fn color(&self, node: u32) -> u32 {
        self.colors.get(node as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn flag_covered(&mut self, item: u32, node: u32) {
        self.covered[self.at.covered as usize] = node;
        self.at.covered += 1;
        self.sizes[item as usize] |= COVERED;
    }

    /// Hides an item's options, but for those that give it `spared_color` when that is not 0.
    /// Returns an item left with no option, if there is one.
    #[inline(always)]
    fn hide_options_of(&mut self, item: u32, spared_color: u32) -> Option<u32> {
        let (nodes, sizes, scarce) =
            (&mut self.nodes[..], &mut self.sizes[..], &mut self.scarce[..]);
        let (mut hidden, mut written) = (self.at.hidden as usize, self.at.scarce_written as usize);
        let mut emptied = u32::MAX;
        let mut kept = nodes[item as usize].down;
        while kept != item {
            if spared_color == 0 || self.colors.get(kept as usize) != Some(&spared_color) {
                self.hidden[hidden] = kept;
                hidden += 1;
                let mut node = nodes[kept as usize].next;
                while node != kept {
                    let Node { up, down, next, item } = nodes[node as usize];
                    nodes[up as usize].down = down;
                    nodes[down as usize].up = up;
                    let size = sizes[item as usize] - 1;
                    sizes[item as usize] = size;
                    // Written every time and kept only when scarce: a branch here would mispredict.
                    scarce[written] = item;
                    written += usize::from(size <= 1);
                    emptied = std::hint::select_unpredictable(size == 0, item, emptied);
                    node = next;
                }
            }
            kept = nodes[kept as usize].down;
        }
        (self.at.hidden, self.at.scarce_written) = (hidden as u32, written as u32);
        (emptied != u32::MAX).then_some(emptied)
    }
}

/// The index of the first greatest of a window's ranks, which must leave room for it in a number.
#[inline(always)]
fn first_greatest(ranks: impl Iterator<Item = u32>) -> u32 {
    const LAST: u32 = WINDOW as u32 - 1;
    let mut best = 0;
    for (index, rank) in ranks.enumerate() {
        best = best.max(rank << INDEX_BITS | (LAST - index as u32));
    }
    LAST - (best & LAST)
}
