//! Reading puzzles and variants from text. `docs/formats.md` and `docs/variant-files.md` list the forms.
//!
//! ```text
//!                ┌─ containers ─ records ─┐                     ┌─ variants
//! bytes ─ routes ┤                        ├─ parts ─ entries ───┤
//!                └─ lines ────────────────┘                     └─ puzzles
//! ```
//!
//! A *part* is what one stretch of text states: givens, a layout, some cages, a rule's name or
//! damage. Parts that belong together make an *entry*. Each entry is then a variant, or a plain
//! puzzle, or an error, so whatever looks like a puzzle is accounted for.

mod answers;
mod bytes;
mod containers;
mod entry;
mod error;
mod forms;
mod lines;
mod puzzles;
mod records;
mod routes;
mod span;
mod stream;
mod variants;
mod words;

pub use answers::answer_in;
pub use bytes::Checkpoint;
pub use error::{
    BinaryFormat, Limit, LinkFault, NotJson, Place, ReadError, ReadFault, RuleFault, StatedRule,
};
pub use forms::link::{MAX_CODE_LENGTH, MAX_UNPACKED_LENGTH};
pub use forms::{Arguments, LeftOut, Value};
pub use puzzles::{PuzzleOrMarks, Reader};
pub use records::Column;
pub use variants::{StatedVariant, VariantReader, starts_variant};
pub use words::keys::ARGUMENTS;
pub use words::names::AddedRules;
