//! Tests of the Rust core, which need no Python.

mod allocation;
mod batch;
mod canonical;
mod counting;
mod engines;
mod exact_cover;
mod generating;
mod grid;
mod killers;
mod oracle;
mod reader;
mod strategies;
