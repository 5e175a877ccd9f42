//! Thermometers, arrows, dots, lines and their like.
//!
//! Each kind is a file in `kinds/`, with its check, its pruning and its drawing. The rest of this
//! crate carries a [`Clue`] without knowing its kind.

mod bans;
mod clue;
mod kinds;
mod picture;
mod sketch;

pub use bans::Ban;
use clue::Checked;
pub use clue::{Clue, ClueFault, Value};
pub use kinds::{KINDS, Kind};
pub use picture::picture;
use sketch::THIN;
pub use sketch::{Figure, Ink, Layer, Point, Sketch};
