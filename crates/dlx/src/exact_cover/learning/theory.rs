//! Conditions that items cannot state, in the form that learning needs.

use super::trail::{Literal, Trail};

/// The trail breaks a [`Theory`].
pub struct Refuted;

/// Rules out options, and says why only when a dead end is traced back to one of them.
pub trait Theory: Send + Sync {
    /// Rules out some options with [`Trail::rule_out`], if it can. It is called whenever the items
    /// and clauses have nothing more to say. If it refutes the trail, it fills `conflict` with false
    /// literals of which one must be true.
    fn propagate(&mut self, trail: &mut Trail, conflict: &mut Vec<Literal>) -> Result<(), Refuted>;

    /// Adds to `reason` the literals whose falsehood made it rule out an option.
    fn explain(&mut self, option: usize, trail: &Trail, reason: &mut Vec<Literal>);

    /// The trail is about to be cut to this length.
    fn back_to(&mut self, length: usize, trail: &Trail);

    /// The work done since this was last asked.
    fn take_work(&mut self) -> usize;
}
