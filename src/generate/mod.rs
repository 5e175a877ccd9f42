//! Making puzzles from a seed.

mod shuffle;

pub use shuffle::shuffle;
