//! Reading and writing puzzles as text. `docs/formats.md` lists the forms.
//!
//! ```text
//! bytes ─ lines ─ decode ─ parser ─┬─ table, record ───────────┬─ cells ─ Grid
//!                            │     ├─ brackets ─┬─ row ─ block ┤
//!                        long_row  ├────────────┘              │
//!                                  └─ markup ──────────────────┘
//! ```
//!
//! One rule guides every guess: text that could be a puzzle becomes a grid or an error, never
//! nothing.

mod block;
mod brackets;
mod cells;
mod decode;
mod error;
mod labels;
mod lines;
mod long_row;
mod markup;
mod parser;
mod reader;
mod record;
mod row;
mod span;
mod table;

pub use cells::{digit_for, plain_cells, to_line};
pub use error::{Fault, MAX_DEPTH, MAX_LINE_BYTES, Place, ReadError};
pub use reader::Reader;
pub use table::Column;

use crate::grid::{Grid, Shape};

/// Reads text that holds exactly one puzzle.
pub fn read_one(text: &[u8], shape: Shape) -> Result<Grid, ReadError> {
    let mut puzzles = Reader::new(text, shape, None);
    let first = puzzles.next().unwrap_or(Err(ReadError::new(None, Fault::NoPuzzle(shape))))?;
    match puzzles.next() {
        None => Ok(first),
        Some(Ok(_)) => Err(ReadError::new(None, Fault::SeveralPuzzles)),
        Some(Err(error)) => Err(error),
    }
}
