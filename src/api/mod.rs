//! A file for each feature that Python calls.
//!
//! Doc comments on exported items are the docstrings that `help()` shows.

pub mod batch;
pub mod columns;
pub mod exact_cover;
pub mod explaining;
pub mod generating;
pub mod grid;
pub mod leetcode;
pub mod reading;
pub mod reading_variants;
pub mod solving;
pub mod stored_steps;
pub mod tracing;
pub mod variant;
