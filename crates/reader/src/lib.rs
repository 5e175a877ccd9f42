//! Reading and writing puzzles as text. `docs/formats.md` lists the forms.
//!
//! ```text
//!                         ┌─ json ─ tree ────────┐
//!         ┌─ containers/ ─┼─ csv ─ table ────────┼─ field ─┐
//! bytes/ ─┤               └─ markup ─ xml ───────┘         ├─ cells ─ solutions ─ lone_rules ─ Grid
//!         └─ loose/ ───────────────────────────────────────┘
//! ```
//!
//! The container is decided at the first puzzle, and a library parses it. Only `loose` guesses; a
//! container hands it the lines and fields that have no structure of their own. One rule serves
//! them all: whatever looks like a grid is yielded, reported as damaged, or marked as a solution.
//!
//! `variants/` reads the same lines into a variant's arguments, and hands what is only a grid to the
//! reader above, which refuses a variant. Both know its forms from `variant_forms/`.

mod answers;
mod binary;
mod bytes;
mod cells;
mod containers;
mod error;
mod json;
mod labels;
mod lone_rules;
mod lookalike;
mod loose;
mod reader;
mod solutions;
mod span;
mod variant_forms;
mod variants;

pub use answers::answer_in;
pub use binary::BinaryFormat;
pub use bytes::Checkpoint;
pub use cells::{digit_for, drawn_cells, plain_cells, to_line};
pub use containers::Column;
pub use error::{
    LinkFault, MAX_CODE_LENGTH, MAX_DEPTH, MAX_LINE_BYTES, MAX_UNPACKED_LENGTH, NotJson, PartFault,
    Place, ReadError, ReadFault, StatedRule, Stretch, VariantFault,
};
pub use reader::Reader;
pub use variant_forms::{
    Value, keys::is_read_as_variant, names::AddedRules, record::KEYS as VARIANT_KEYS,
};
pub use variants::{StatedVariant, VariantReader, starts_variant};
