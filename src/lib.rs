//! The core of `sudoku-dlx`. `docs/architecture.md` is the map.
//!
//! The supported interface is the Python package; these modules are public for tests, benchmarks
//! and fuzzing. Each imports only those listed above it.

pub mod grid;

pub mod random;

pub mod simd;

pub mod constraints;

pub mod clues;

pub mod puzzle;

pub mod text;

pub mod stop;

pub mod parallel;

pub mod exact_cover;

pub mod validate;

pub mod encoding;

pub mod prune;

pub mod solve;

pub mod logic;

pub mod canonical;

pub mod batch;

pub mod generate;

#[cfg(feature = "python")]
mod bindings;
