//! Tests of the solvers, the batches and the generator, against a plain oracle.

mod allocation;
#[path = "../../../dlx/tests/counting/mod.rs"]
mod allocator;
mod batch;
mod canonical;
mod counting;
mod engines;
mod generating;
mod grid;
mod killers;
mod oracle;
#[path = "../../../dlx/tests/seeding/mod.rs"]
mod seeding;
mod strategies;
