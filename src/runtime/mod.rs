//! Living with the interpreter: signals, the GIL, its exit, and calls back into the package.

pub mod exit_guard;
pub mod interrupt;
pub mod package;
pub mod probing;
