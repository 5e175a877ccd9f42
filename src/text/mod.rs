//! Reading and writing puzzles as text. `docs/formats.md` lists the forms.
//!
//! ```text
//!                         ┌─ json ─ node ─ tree ─┐
//!         ┌─ containers/ ─┼─ csv ─ table ────────┼─ field ─┐
//! bytes/ ─┤               └─ markup ─ xml ───────┘         ├─ cells ─ solutions ─ Grid
//!         └─ loose/ ───────────────────────────────────────┘
//! ```
//!
//! The container is decided at the first puzzle, and a library parses it. Only `loose` guesses; a
//! container hands it the lines and fields that have no structure of their own. One rule serves
//! them all: whatever looks like a grid is yielded, reported as damaged, or marked as a solution.

mod answer;
mod binary;
mod bytes;
mod cells;
mod containers;
mod error;
mod labels;
mod lookalike;
mod loose;
mod reader;
mod solutions;
mod span;

pub use answer::last_grid;
pub use binary::Binary;
pub use bytes::Checkpoint;
pub use cells::{digit_for, plain_cells, to_line};
pub use containers::Column;
pub use error::{Fault, MAX_DEPTH, MAX_LINE_BYTES, Place, ReadError};
pub use reader::Reader;
