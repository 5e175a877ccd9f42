//! Reading puzzles and variants from text. `docs/formats.md` and `docs/variant-files.md` list the forms.
//!
//! ```text
//!                                    ┌─ records ─┐                     ┌─ variants
//! bytes ─ containers ─ routes ───────┤           ├─ parts ─ entries ───┤
//!         know no Sudoku             └─ lines ───┘                     └─ puzzles
//! ```
//!
//! A *part* is what one stretch of text states: givens, a layout, some cages, a rule's name or
//! damage. Parts that belong together make an *entry*. Each entry is then a variant, or a plain
//! puzzle, or an error, so whatever looks like a puzzle is accounted for.
//!
//! Each module imports only those listed above it.

mod error;

mod span;

mod bytes;

mod containers;

mod words;

mod forms;

mod entry;

mod lines;

mod records;

mod routes;

mod stream;

mod puzzles;

mod variants;

mod answers;

pub use answers::answer_in;
pub use bytes::Checkpoint;
pub use error::{
    BinaryFormat, FormFault, Limit, LinkFault, NotJson, PartFault, Place, ReadError, ReadFault,
    StatedRule,
};
pub use forms::link::{MAX_CODE_LENGTH, MAX_UNPACKED_LENGTH};
pub use forms::{Arguments, LeftOut, Value};
pub use puzzles::{Position, Reader};
pub use records::Column;
pub use variants::{StatedVariant, VariantReader, starts_variant};
pub use words::keys::ARGUMENTS;
pub use words::names::AddedRules;
