//! Python's values into the core's, and back: lists, arrays, columns, arguments and errors.

pub mod arguments;
pub mod array;
mod blanks;
pub mod cells;
pub mod classes;
pub mod clues;
pub mod errors;
pub mod forms;
pub mod lists;
pub mod puzzle;
pub mod recipe;
pub mod rows;
pub mod source;
pub mod steps;
