//! What titles, captions and keys say: of a grid's role, and of a puzzle's rules.

pub mod heading;
pub mod keys;
pub mod names;
pub mod roles;
pub mod titles;
