//! What the search needs of a linked matrix, however that lies in memory.

use std::ops::Range;

use fearless_simd::Simd;

/// How many items, from the first uncovered one, compete to be branched on. Without a bound, a deep
/// search of a huge problem would be quadratic. Forced items are found wherever they are.
pub const WINDOW: usize = 8192;

/// An item as one option holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Primary items are numbered first, then secondary ones.
    pub item: u32,
    /// The colour given to a secondary item, or 0 for none.
    pub color: u32,
}

impl Entry {
    /// An item with no colour.
    pub const fn plain(item: u32) -> Self {
        Self { item, color: 0 }
    }
}

/// What the items that are running out of options demand.
pub enum Demand {
    /// An item has no option left.
    Impossible(u32),
    /// An item has one option left, which holds this node.
    Forced(u32),
    /// Every uncovered primary item has a choice.
    Nothing,
}

/// What a search has learnt from its dead ends.
pub struct Failures {
    /// How often each primary item has run out of options.
    pub counts: Vec<u32>,
    /// Whether those count for more than a tie-break, as they do after a restart.
    pub are_heeded: bool,
}

/// Options and items as linked lists, which can be taken apart and put back together.
pub trait Matrix {
    /// A point that [`Self::uncover_to`] can return to.
    type Mark: Copy;

    /// Gets ready to search. No option may be added afterwards.
    fn seal(&mut self) {}

    /// The number of primary items.
    fn primary_count(&self) -> usize;

    /// Whether an item is covered.
    fn is_covered(&self, item: u32) -> bool;

    /// The node below this one, unless that is the header. An item's number is its header.
    fn below(&self, node: u32) -> Option<u32>;

    /// The item whose list holds a node.
    fn item_of(&self, node: u32) -> u32;

    /// The number of the option that holds a node.
    fn option_of(&self, node: u32) -> usize;

    /// The number of options hidden.
    fn hidden_count(&self) -> usize;

    /// The point as things stand.
    fn mark(&self) -> Self::Mark;

    /// Finds an uncovered primary item with one option or none.
    fn next_demand(&mut self, simd: impl Simd) -> Demand;

    /// The item to branch on, in a window that holds an uncovered one.
    fn choose(&self, simd: impl Simd, window: Range<usize>, failures: &Failures) -> u32;

    /// Covers a primary item: hides all its options from the other items.
    fn cover(&mut self, item: u32);

    /// Covers or colours the other items of the option that holds `node`, whose own item is covered
    /// already. It may stop early at, and return, an item that this leaves with no option.
    fn commit<S: Simd>(&mut self, simd: S, node: u32) -> Option<u32>;

    /// Undoes everything since `mark`, in reverse order.
    fn uncover_to(&mut self, mark: Self::Mark);
}
