//! From bytes as stored to lines of characters: gzip, encodings, and look-alike characters.

mod line;
mod lines;
mod unwrap;

pub use line::{Line, plain};
pub use lines::{Checkpoint, Lines};
