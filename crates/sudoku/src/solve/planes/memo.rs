//! The counts of remainders met lately.

use fearless_simd::prelude::*;

use super::state::{Planes, StoredPlanes};

/// A small count should not pay to clear a large table.
const FIRST_ENTRIES: usize = 1 << 8;
/// 2.5 MB. Beyond that, cache misses cost more than the extra hits save.
const MOST_ENTRIES: usize = 1 << 14;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Counted {
    remainder: StoredPlanes,
    count: u64,
}

/// A hash table in which a new entry evicts the old. Whole keys are compared, so it is exact.
pub struct Memo {
    entries: Vec<Counted>,
    insertions: usize,
}

impl Memo {
    pub fn new() -> Self {
        // No remainder is empty, so this matches none.
        let vacant = Counted { remainder: StoredPlanes([[0; 4]; 9]), count: 0 };
        Self { entries: vec![vacant; FIRST_ENTRIES], insertions: 0 }
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, digest: u32, remainder: Planes<S>) -> Option<u64> {
        let entry = &self.entries[self.place(digest)];
        remainder.equals(&entry.remainder).then_some(entry.count)
    }

    #[inline(always)]
    pub fn insert(&mut self, digest: u32, remainder: &StoredPlanes, count: u64) {
        let place = self.place(digest);
        self.entries[place] = Counted { remainder: *remainder, count };
        self.insertions += 1;
        if self.insertions == 2 * self.entries.len() && self.entries.len() < MOST_ENTRIES {
            // Whichever half a digest now points to, its entry is there.
            self.entries.extend_from_within(..);
        }
    }

    #[inline(always)]
    fn place(&self, digest: u32) -> usize {
        digest as usize & (self.entries.len() - 1)
    }
}
