//! Making puzzles from a seed.
//!
//! With no goal for its rating, a seed must give the same puzzle in every release. So the engines are asked
//! only whether a solution exists, which no change to their search order can affect.

mod attempt;
mod carve;
mod fill;
mod lane_carver;
mod shuffle;
mod symmetry;
mod tiling;
mod variant;

use std::sync::atomic::AtomicUsize;

use dlx::parallel;
use dlx::random::Random;
use dlx::simd::Level;
use dlx::stop::{Stop, Stopped};
pub use shuffle::shuffle;
pub use symmetry::Symmetry;
pub use variant::generate_variant;

use self::attempt::Attempt;
use crate::grid::{Grid, Shape};
use crate::logic::{Explainer, Goal};

/// With fewer puzzles than this for each thread, so many lanes would idle that planes is faster.
const FEWEST_FOR_LANES: usize = 12;

/// What kind of puzzle to make.
#[derive(Clone, Copy)]
pub struct Recipe {
    /// Its shape.
    pub shape: Shape,
    /// The pattern of its givens.
    pub symmetry: Option<Symmetry>,
    /// The fewest and the most givens. With `None` it is carved as far as it will go.
    pub givens: Option<(usize, usize)>,
    /// Its rating, which only a 9x9 puzzle has.
    pub goal: Option<Goal>,
}

impl Recipe {
    /// Whether a carved puzzle is of the kind asked for.
    fn accepts(&self, puzzle: &Grid, solution: &Grid, stop: &mut Stop) -> Result<bool, Stopped> {
        let givens = || puzzle.cells().iter().filter(|&&digit| digit != 0).count();
        if self.givens.is_some_and(|(_, most)| givens() > most) {
            return Ok(false);
        }
        match (self.goal, puzzle.cells().try_into(), solution.cells().try_into()) {
            (Some(goal), Ok(puzzle), Ok(solution)) => {
                Explainer::new(puzzle, solution).meets(goal, stop)
            }
            _ => Ok(true),
        }
    }
}

/// How far some work has come, for another thread to watch.
#[derive(Default)]
pub struct Progress {
    /// The puzzles finished.
    pub made: AtomicUsize,
    /// The puzzles carved and then refused.
    pub refused: AtomicUsize,
}

/// A puzzle with one solution. It tries until one suits the recipe, or it is stopped.
pub fn generate(
    recipe: Recipe,
    random: Random,
    progress: &Progress,
    stop: &mut Stop,
) -> Result<Grid, Stopped> {
    let mut attempt = Attempt::new(recipe, random, stop)?;
    loop {
        attempt.carving.finish(stop)?;
        if let Some(puzzle) = attempt.accept_or_restart(progress, stop)? {
            return Ok(puzzle);
        }
    }
}

/// What [`generate`] makes of each of the first `count` forks of `random`.
pub fn generate_many(
    recipe: Recipe,
    random: &Random,
    count: usize,
    threads: usize,
    level: Level,
    progress: &Progress,
    stop: &mut Stop,
) -> Result<Vec<Grid>, Stopped> {
    let share = count / threads.max(1);
    if recipe.shape != Shape::CLASSIC || share < FEWEST_FOR_LANES {
        return parallel::map(count, threads, stop, |index, stop| {
            generate(recipe, random.fork(index as u64), progress, stop)
        });
    }
    let batch =
        lane_carver::SharedBatch { recipe, random, count, share, claimed: 0.into(), progress };
    let work = |stop: &mut Stop| batch.work(level, stop);
    Ok(parallel::in_order(parallel::with_helpers(threads, stop, work, work)?))
}
