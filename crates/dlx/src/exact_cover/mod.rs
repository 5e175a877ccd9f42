//! Exact cover by dancing links. Nothing here knows of Sudoku.
//!
//! The words are Knuth's. An *option* is a set of *items*. A solution is a set of options that
//! holds each *primary* item exactly once, and each *secondary* item at most once unless all the
//! options that hold it give it the same *colour*. A primary item may instead have a *quota*:
//! the fewest and the most times that it is held.

mod bounded;
mod cheapest;
mod compact_links;
mod counting;
mod diving;
mod learning;
mod links;
mod listing;
mod masks;
mod matrix;
mod memory;
mod part;
mod prices;
mod problem;
mod quotas;
mod recording;
mod relaxation;
mod remembering;
mod search;
mod traversal;

pub use compact_links::{CompactLinks, Nodes, Place};
pub use learning::{LearningSearch, Literal, Refuted, Theory, Trail};
pub use links::Links;
pub use listing::Solutions;
pub use matrix::{Demand, Entry, Failures, Matrix};
pub use part::Part;
pub use problem::{Problem, Quota, Restriction, Sector};
pub use recording::{MOST_MOVES, Move, Recording};
pub use search::{CoverSearch, Observer, Veto};
