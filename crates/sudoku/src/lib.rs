//! Sudoku and its variants: checking, solving, rating and making them. `docs/architecture.md` is
//! the map.
//!
//! Each module imports only those listed above it.

pub mod grid;

pub mod constraints;

pub mod clues;

pub mod puzzle;

pub mod validate;

pub mod encoding;

pub mod prune;

pub mod solve;

pub mod logic;

pub mod canonical;

pub mod batch;

pub mod generate;
