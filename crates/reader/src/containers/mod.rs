//! JSON, delimited text, markup and outlines, as values and lines. They know no Sudoku.

pub mod delimited;
pub mod documents;
mod elements;
mod json;
pub mod markup;
mod node;
pub mod outline;
mod tree;

pub use json::parse;
pub use node::Node;
