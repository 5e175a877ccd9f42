//! Exact cover by dancing links, and what every search needs. It knows no Sudoku.
//!
//! Each module imports only those listed above it.

pub mod random;

pub mod simd;

pub mod stop;

pub mod parallel;

pub mod exact_cover;
