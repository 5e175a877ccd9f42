//! JSON as values that know their places, whatever they hold.

mod document;
mod node;

pub use document::Document;
pub use node::Node;
