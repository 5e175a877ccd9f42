//! The tries at one puzzle: fill a grid, carve it, and start again if the recipe refuses it.

use super::carve::Carving;
use super::{Recipe, fill};
use crate::grid::Grid;
use crate::random::Random;
use crate::stop::{Stop, Stopped};

/// The rarest band and symmetry come up about once in a hundred tries, so this is ample.
const MOST_TRIES: usize = 100_000;

/// The current try at one puzzle. Its owner does the carving.
pub struct Attempt {
    pub carving: Carving,
    solution: Grid,
    recipe: Recipe,
    random: Random,
    tries: usize,
}

pub enum Verdict {
    /// The puzzle, or `None` if there is no use in trying again.
    Done(Option<Grid>),
    /// There is a new grid to carve.
    Restarted,
}

impl Attempt {
    pub fn first(recipe: Recipe, mut random: Random, stop: &mut Stop) -> Result<Self, Stopped> {
        let full = fill::full_grid(recipe.shape, &mut random, stop)?;
        let solution = full.to_grid();
        let carving = Carving::new(full, recipe.symmetry, &mut random);
        Ok(Self { carving, solution, recipe, random, tries: 1 })
    }

    /// Judges the puzzle, once it is carved.
    pub fn judge(&mut self, stop: &mut Stop) -> Result<Verdict, Stopped> {
        let puzzle = self.carving.draft().to_grid();
        Ok(match self.recipe.accepts(&puzzle, &self.solution) {
            Some(true) => Verdict::Done(Some(puzzle)),
            Some(false) if self.tries < MOST_TRIES => {
                let next = Self::first(self.recipe, self.random.clone(), stop)?;
                *self = Self { tries: self.tries + 1, ..next };
                Verdict::Restarted
            }
            _ => Verdict::Done(None),
        })
    }
}
