//! Making puzzles from a seed.
//!
//! With no difficulty, a seed must give the same puzzle in every release. So the engines are asked
//! only whether a solution exists, which no change to their search order can affect.

mod carve;
mod fill;
mod shuffle;
mod symmetry;

pub use shuffle::shuffle;
pub use symmetry::Symmetry;

use crate::grid::{Grid, Shape};
use crate::logic::{Difficulty, Explainer};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::stop::{Stop, Stopped};

/// The rarest band and symmetry come up about once in a hundred tries, so this is ample.
const MOST_TRIES: usize = 100_000;

/// What kind of puzzle to make.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// Its shape.
    pub shape: Shape,
    /// The pattern of its givens.
    pub symmetry: Option<Symmetry>,
    /// Its band, which only a 9x9 puzzle has.
    pub difficulty: Option<Difficulty>,
}

/// A puzzle with one solution, or `None` if none of the difficulty turned up.
pub fn generate(
    recipe: Recipe,
    mut random: Random,
    stop: &mut Stop,
) -> Result<Option<Grid>, Stopped> {
    for _ in 0..MOST_TRIES {
        let full = fill::full_grid(recipe.shape, &mut random, stop)?;
        let solution = Puzzle::from(full.to_grid());
        let puzzle = Puzzle::from(carve::carve(full, recipe.symmetry, &mut random, stop)?);
        let is_wanted = match (recipe.difficulty, puzzle.as_classic().zip(solution.as_classic())) {
            (None, _) => true,
            (Some(wanted), Some((puzzle, solution))) => {
                Explainer::new(puzzle, solution).has_difficulty(wanted)
            }
            (Some(_), None) => break,
        };
        if is_wanted {
            return Ok(Some(puzzle.givens().clone()));
        }
    }
    Ok(None)
}
