//! From bytes as stored to lines of characters: gzip, encodings, and look-alike characters.

mod decoding;
mod line;
mod lines;

pub use line::{Line, plain};
pub use lines::{Checkpoint, Lines};
