//! JSON, delimited text and markup, each parsed by a library. They know no Sudoku.

pub mod delimited;
mod document;
pub mod json;
pub mod markup;
mod node;

pub use document::parse;
pub use node::Node;
