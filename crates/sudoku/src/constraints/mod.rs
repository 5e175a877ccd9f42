//! Propagators, which take candidates away. They know cells and digits, but no puzzle.
//!
//! A rule that is not exact cover states itself to a [`Model`], which makes [`Constraint`]s of it.

mod bounds;
mod candidate_grid;
mod combinations;
mod constraint;
mod equation;
mod house;
mod model;
mod onlookers;
mod peers;
mod relation;
mod stretches;
mod sum;

pub use candidate_grid::{CandidateGrid, Contradiction, Watchers};
pub use combinations::Combinations;
pub use constraint::{Constraint, PlainSum};
pub use equation::Equation;
pub use house::House;
pub use model::Model;
pub use onlookers::Onlookers;
pub use peers::Peers;
pub use relation::Relation;
pub use stretches::{Stretch, Stretches};

#[cfg(test)]
mod tests;
