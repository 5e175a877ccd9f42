//! Dancing links for a small problem whose options all hold four items, as a 9x9 Sudoku's do.
//!
//! The dance is that of `links.rs`. But an option's nodes start at a multiple of four, so the others
//! are found by XOR. Links have 16 bits and sizes 8, so the matrix fits in the first-level cache, and
//! one vector scan of the sizes does the work of a queue of scarce items.

use fearless_simd::{prelude::*, u8x32};

use super::matrix::{Demand, Entry, Matrix};

/// The nodes below this are headers.
const ITEMS: usize = 256;
const NODES: usize = 2048;
/// Set in an item's size while it is covered, and in those of the items that do not exist.
const COVERED: u8 = 1 << 7;

#[derive(Clone, Copy)]
struct Node {
    up: u16,
    down: u16,
}

#[derive(Clone, Copy, Default)]
pub struct Mark {
    hidden: usize,
    covered: usize,
}

#[repr(C, align(64))]
struct Tables {
    sizes: [u8; ITEMS],
    nodes: [Node; NODES],
    items: [u8; NODES],
    /// For each hidden option, the one node of it that was left linked.
    hidden: [u16; NODES / 4],
    covered: [u8; ITEMS],
}

/// A [`Matrix`] with no secondary items, of a size that [fits](Self::fits).
pub struct CompactLinks {
    tables: Box<Tables>,
    item_count: usize,
    end: usize,
    at: Mark,
}

impl CompactLinks {
    /// Whether a problem is small enough, given that no item has more than 127 options.
    pub const fn fits(items: usize, options: usize) -> bool {
        items <= ITEMS && ITEMS + 4 * options <= NODES
    }
}

// Indexes wrap around at the length of their table. None gets that far, but it spares the checks.
impl Tables {
    #[inline(always)]
    fn node(&mut self, node: impl Into<usize>) -> &mut Node {
        &mut self.nodes[node.into() % NODES]
    }

    /// The other nodes of an option, each with its links and item. They are in three different
    /// lists, and reading them all before any is changed keeps the CPU from waiting on each write.
    #[inline(always)]
    fn others(&self, node: usize) -> [(u16, u16, u16, usize); 3] {
        let read = |other: usize| {
            let Node { up, down } = &self.nodes[other];
            (other as u16, *up, *down, self.items[other].into())
        };
        let node = node % NODES;
        [read(node ^ 1), read(node ^ 2), read(node ^ 3)]
    }
}

impl Matrix for CompactLinks {
    type Size = u8;
    type Mark = Mark;

    #[inline(always)]
    fn new(primary: usize, secondary: usize, options: usize) -> Self {
        assert!(secondary == 0 && Self::fits(primary, options));
        let mut tables = Box::new(Tables {
            sizes: [0; ITEMS],
            nodes: [Node { up: 0, down: 0 }; NODES],
            items: [0; NODES],
            hidden: [0; NODES / 4],
            covered: [0; ITEMS],
        });
        tables.sizes[primary..].fill(COVERED);
        for (item, header) in (0..).zip(&mut tables.nodes[..ITEMS]) {
            *header = Node { up: item, down: item };
        }
        Self { tables, item_count: primary, end: ITEMS, at: Mark::default() }
    }

    #[inline(always)]
    fn add_option(&mut self, entries: &[Entry]) {
        debug_assert_eq!(entries.len(), 4);
        let tables = &mut *self.tables;
        for (node, entry) in (self.end as u16..).zip(entries) {
            let item = entry.item as u8;
            let up = std::mem::replace(&mut tables.node(item).up, node);
            tables.node(up).down = node;
            *tables.node(node) = Node { up, down: item.into() };
            tables.items[usize::from(node) % NODES] = item;
            tables.sizes[usize::from(item)] += 1;
        }
        self.end += 4;
    }

    #[inline(always)]
    fn primary_sizes(&self) -> &[u8] {
        &self.tables.sizes[..self.item_count.next_multiple_of(32)]
    }

    #[inline(always)]
    fn is_covered(&self, item: u32) -> bool {
        self.tables.sizes[item as usize % ITEMS] & COVERED != 0
    }

    #[inline(always)]
    fn below(&self, node: u32) -> Option<u32> {
        let down = self.tables.nodes[node as usize % NODES].down;
        (usize::from(down) >= ITEMS).then_some(down.into())
    }

    #[inline(always)]
    fn item_of(&self, node: u32) -> u32 {
        self.tables.items[node as usize % NODES].into()
    }

    #[inline(always)]
    fn option_of(&self, node: u32) -> usize {
        (node as usize - ITEMS) / 4
    }

    #[inline(always)]
    fn hidden_count(&self) -> usize {
        self.at.hidden
    }

    #[inline(always)]
    fn mark(&self) -> Mark {
        self.at
    }

    #[inline(always)]
    fn next_demand(&mut self, simd: impl Simd) -> Demand {
        let sizes = &self.tables.sizes;
        let (mut least, mut first_scarce) = (u8x32::splat(simd, COVERED), ITEMS);
        for start in [192, 128, 64, 0] {
            let low = u8x32::from_slice(simd, &sizes[start..start + 32]);
            let high = u8x32::from_slice(simd, &sizes[start + 32..start + 64]);
            least = least.min(low).min(high);
            let scarce = low.simd_le(1).to_bitmask() | high.simd_le(1).to_bitmask() << 32;
            let first = start + scarce.trailing_zeros() as usize;
            first_scarce = std::hint::select_unpredictable(scarce != 0, first, first_scarce);
        }
        if least.simd_eq(0).any_true() {
            Demand::Impossible(memchr::memchr(0, sizes).unwrap_or(0) as u32)
        } else if first_scarce < ITEMS {
            Demand::Forced(self.tables.nodes[first_scarce].down.into())
        } else {
            Demand::Nothing
        }
    }

    #[inline(always)]
    fn cover(&mut self, item: u32) {
        let (tables, item, mut hidden) = (&mut *self.tables, item as u8, self.at.hidden);
        tables.sizes[usize::from(item)] |= COVERED;
        tables.covered[self.at.covered % ITEMS] = item;
        let mut next = tables.node(item).down;
        while next != u16::from(item) {
            let kept = next;
            next = tables.node(kept).down;
            tables.hidden[hidden % (NODES / 4)] = kept;
            hidden += 1;
            for (_, up, down, item) in tables.others(kept.into()) {
                tables.node(up).down = down;
                tables.node(down).up = up;
                tables.sizes[item] -= 1;
            }
        }
        self.at = Mark { hidden, covered: self.at.covered + 1 };
    }

    #[inline(always)]
    fn commit(&mut self, node: u32) -> Option<u32> {
        for (.., item) in self.tables.others(node as usize) {
            self.cover(item as u32);
        }
        None
    }

    #[inline(always)]
    fn uncover_to(&mut self, mark: Mark) {
        let tables = &mut *self.tables;
        for index in (mark.hidden..self.at.hidden).rev() {
            for (node, up, down, item) in tables.others(tables.hidden[index % (NODES / 4)].into()) {
                tables.node(up).down = node;
                tables.node(down).up = node;
                tables.sizes[item] += 1;
            }
        }
        for index in mark.covered..self.at.covered {
            tables.sizes[usize::from(tables.covered[index % ITEMS])] &= !COVERED;
        }
        self.at = mark;
    }
}
