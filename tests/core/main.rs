//! Tests of the Rust core, which need no Python.

mod allocation;
mod batch;
mod engines;
mod exact_cover;
mod oracle;
mod reader;
