//! Exact cover by dancing links. Nothing here knows of Sudoku.
//!
//! The words are Knuth's. An *option* is a set of *items*. A solution is a set of options that
//! holds each *primary* item exactly once, and each *secondary* item at most once unless all the
//! options that hold it give it the same *colour*.

mod links;
mod masks;
mod problem;
mod regions;
mod search;

pub use links::{Entry, Links};
pub use problem::{Problem, Region, Restriction};
pub use regions::{Part, Solutions};
pub use search::Search;
