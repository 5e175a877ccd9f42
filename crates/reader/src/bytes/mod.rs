//! From bytes as stored to lines: gzip, a byte-order mark, and line endings.

mod decoding;
mod lines;

pub use lines::{Checkpoint, Line, Lines};
