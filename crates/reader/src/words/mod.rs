//! What titles, captions and keys say: of a grid's role, and of a puzzle's rules.

mod heading;
pub mod keys;
pub mod names;
pub mod roles;
pub mod titles;

pub use heading::Heading;
pub use keys::KeyMeaning;
pub use names::Name;
pub use roles::Role;
