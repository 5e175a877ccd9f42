//! The counts of the remainders that a search has met, within a bound on their bytes.

use std::collections::HashMap;

use num_bigint::BigUint;

/// The bytes of an entry besides its key and its digits: its slot, spare slots and two allocations.
const ENTRY_BYTES: usize = 192;

/// What lies under a node of the search.
#[derive(Clone, Default)]
pub struct Subtree {
    pub solutions: BigUint,
    /// The nodes that a search with no memory would visit. It may overflow to infinity.
    pub nodes: f64,
}

pub struct Memory {
    /// Each with the number of entries that were made before it.
    subtrees: HashMap<Box<[u64]>, (Subtree, u64)>,
    made: u64,
    bytes: usize,
    most_bytes: usize,
}

impl Memory {
    pub fn new(most_bytes: usize) -> Self {
        Self { subtrees: HashMap::new(), made: 0, bytes: 0, most_bytes }
    }

    pub fn get(&self, key: &[u64]) -> Option<&Subtree> {
        self.subtrees.get(key).map(|(subtree, _)| subtree)
    }

    pub fn insert(&mut self, key: &[u64], subtree: &Subtree) {
        self.bytes += cost(key, subtree);
        self.subtrees.insert(key.into(), (subtree.clone(), self.made));
        self.made += 1;
        if self.bytes > self.most_bytes {
            self.forget_the_cheaper_half();
        }
    }

    pub fn clear(&mut self) {
        self.subtrees.clear();
        self.bytes = 0;
    }

    /// Of two that cost the same to count, the newer is the likelier to be met again.
    fn forget_the_cheaper_half(&mut self) {
        // Positive floats are in the order of their bits.
        let worth = |(subtree, made): &(Subtree, u64)| (subtree.nodes.to_bits(), *made);
        let mut worths: Vec<_> = self.subtrees.values().map(worth).collect();
        let median = *worths.select_nth_unstable(self.subtrees.len() / 2).1;
        self.subtrees.retain(|_, entry| worth(entry) > median);
        self.bytes = self.subtrees.iter().map(|(key, (subtree, _))| cost(key, subtree)).sum();
    }
}

fn cost(key: &[u64], subtree: &Subtree) -> usize {
    ENTRY_BYTES + size_of_val(key) + subtree.solutions.bits() as usize / 8
}
