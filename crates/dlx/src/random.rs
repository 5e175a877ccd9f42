//! The project's one source of random choices.
//!
//! A seed must give the same puzzles in every release, so the algorithms here are fixed for good.
//! That is why they do not come from a library, which would be free to change them.

/// The SplitMix64 generator of Steele, Lea and Flood.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    /// The sequence for a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The sequence for a seed of any length.
    pub fn from_bytes(seed: &[u8]) -> Self {
        seed.iter().fold(Self(0), |random, &byte| random.fork(byte.into()))
    }

    /// An unrelated sequence for each `number`, whatever order they are asked for in.
    pub fn fork(&self, number: u64) -> Self {
        Self(Self(self.clone().next_u64() ^ number).next_u64())
    }

    fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number below `bound`. For the small bounds used here, the bias is beyond measuring.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Puts a slice in random order.
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
    }

    /// The numbers below `count`, in random order.
    pub fn permutation(&mut self, count: usize) -> Vec<usize> {
        let mut numbers: Vec<_> = (0..count).collect();
        self.shuffle(&mut numbers);
        numbers
    }
}
