//! The tries at one puzzle: fill a grid, carve it, and start again if the recipe refuses it.

use std::sync::atomic::Ordering;

use dlx::random::Random;
use dlx::stop::{Stop, Stopped};

use super::carve::Carving;
use super::{Progress, Recipe, fill};
use crate::grid::Grid;

/// The current try at one puzzle. Its owner does the carving.
pub struct Attempt {
    pub carving: Carving,
    solution: Grid,
    recipe: Recipe,
    random: Random,
}

impl Attempt {
    pub fn new(recipe: Recipe, mut random: Random, stop: &mut Stop) -> Result<Self, Stopped> {
        let full = fill::full_grid(recipe.shape, &mut random, stop)?;
        let solution = full.to_grid();
        let floor =
            recipe.givens.map_or(0, |(fewest, most)| fewest + random.below(most - fewest + 1));
        let carving = Carving::new(full, recipe.symmetry, floor, &mut random);
        Ok(Self { carving, solution, recipe, random })
    }

    /// Returns the carved puzzle if it suits the recipe. If not, there is a new grid to carve.
    pub fn accept_or_restart(
        &mut self,
        progress: &Progress,
        stop: &mut Stop,
    ) -> Result<Option<Grid>, Stopped> {
        let puzzle = self.carving.draft().to_grid();
        if self.recipe.accepts(&puzzle, &self.solution, stop)? {
            progress.made.fetch_add(1, Ordering::Relaxed);
            return Ok(Some(puzzle));
        }
        progress.refused.fetch_add(1, Ordering::Relaxed);
        *self = Self::new(self.recipe, self.random.clone(), stop)?;
        Ok(None)
    }
}
