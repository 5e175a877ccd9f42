//! Random cases for proptest, the same on every run. The tests of every crate use it.

#![allow(dead_code, reason = "each crate's tests use a part of it")]

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(36);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Some values of a strategy, for tests about a whole collection.
pub fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::new(seeded(0));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

/// Some of the numbers below `count`, in any order.
pub fn some_of(count: usize, sizes: std::ops::Range<usize>) -> impl Strategy<Value = Vec<usize>> {
    subsequence(Vec::from_iter(0..count), sizes).prop_shuffle()
}
