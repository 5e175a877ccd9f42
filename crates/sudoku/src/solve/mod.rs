//! Solving one grid, with a choice of engine. Batches use [`lanes`] directly.

pub mod counting;
pub mod lanes;
mod learning;
mod links;
mod narrowing;
pub mod planes;
mod pruning_theory;
pub mod pruning_veto;
mod renaming;
mod state;
mod sum_team;
mod turns;

use std::collections::BTreeSet;

use dlx::exact_cover::CoverSearch;
use dlx::simd::{self, Level};
use dlx::stop::{Stop, Stopped};
pub use state::Effort;

use self::lanes::team::Purpose;
use self::links::LinkSearch;
use self::narrowing::NarrowingSearch;
use self::planes::PlaneSearch;
use self::state::State;
use self::turns::{FIRST_TURN, Turns};
use crate::grid::{Cells, Grid, Shape};
use crate::prune::Depth;
use crate::puzzle::Puzzle;

/// The guesses, and the options tried, after which a search with no new solution is taken to be lost.
/// Hardly any of the hardest known puzzles needs as many.
const PLANES_PATIENCE: u64 = 800;
const LOOK_AHEAD_PATIENCE: u64 = 600;
/// Any search gets at least this much more after each solution.
const PATIENCE_AFTER_SOLUTION: u64 = 600;
/// Plain links count their forced moves too.
const LINKS_PATIENCE: u64 = 6000;
/// The guesses in force at which a search with several dead ends is worth all the lanes. A proof
/// visits the whole tree, so it wastes none of their work and calls them sooner.
const TEAM_DEPTH: usize = 4;
const TEAM_DEPTH_OF_PROOF: usize = 3;
/// A sound variant may have few givens, and so need far more.
const VARIANT_PATIENCE: u64 = 50_000;
/// The options that a lost classic puzzle's links try before they restart. Each wait is half as long
/// again.
const RESTART_PATIENCE: u64 = 500;
/// A search that begins again must know its earlier solutions, so as to skip them. One that has
/// found this many goes on as it is.
const MOST_REMEMBERED: usize = 16;
/// Searches that take turns differ far more, so they remember this many cells of solutions.
const MOST_CELLS_REMEMBERED: usize = 1 << 20;

/// Which search to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Dancing links. They look ahead with the digit planes if the puzzle is classic, and prune
    /// thoroughly if it has cages or clues.
    Dlx,
    /// Dancing links and nothing else but the stated totals and clues: the search that a trace shows.
    Links,
    /// The fastest: digit planes and then a team of lanes for a classic puzzle, narrowing for cages
    /// and clues, and otherwise dancing links. A long search of the last two goes on to clause learning.
    Auto,
}

/// What to do about a search that is lost.
enum Fallback {
    Nothing,
    /// Begin again in another order, with more patience.
    Restart {
        patience: u64,
    },
    /// Begin again with plain dancing links. Unlike a sweep, they know which item ran out of
    /// options, and a restart needs that.
    Link(Cells),
    /// Start the searches that learn from dead ends.
    Learn(Box<Puzzle>),
    /// Let the next search have a turn.
    TakeTurns(Box<Turns>),
}

/// A lazy search through the solutions of one puzzle, in an order that is the same on every CPU.
///
/// A depth-first search can spend seconds under one bad guess. So unless the engine is plain links,
/// one that goes long without a solution begins again in another way. That is decided by work done,
/// never by time.
pub struct Solver {
    shape: Shape,
    state: State,
    fallback: Fallback,
    /// The effort at which the fallback is applied.
    lost_at: u64,
    /// The solutions so far but the latest, while there is a fallback or has been one.
    earlier: BTreeSet<Box<[u8]>>,
    has_solution: bool,
    has_begun_again: bool,
    purpose: Purpose,
}

impl Solver {
    /// Starts on any puzzle.
    pub fn new(puzzle: &Puzzle, engine: Engine) -> Self {
        match puzzle.as_classic() {
            Some(cells) => Self::classic(cells, engine, simd::level()),
            None => Self::general(puzzle, engine),
        }
    }

    /// Starts on the givens of a classic puzzle.
    #[inline]
    pub fn classic(cells: &Cells, engine: Engine, level: Level) -> Self {
        if engine == Engine::Links {
            return Self::general(&Grid::from(*cells).into(), engine);
        }
        let mut planes = PlaneSearch::new(cells, level);
        // A grid that propagation settles, either way, leaves nothing to link.
        let links = if engine == Engine::Dlx { planes.link() } else { None };
        let (state, patience) = match links {
            Some(links) => {
                (State::LookAhead(Box::new(CoverSearch::new(links))), LOOK_AHEAD_PATIENCE)
            }
            None => {
                planes.pause_when_bushy(TEAM_DEPTH);
                (State::Planes(planes), PLANES_PATIENCE)
            }
        };
        Self::starting(Shape::CLASSIC, state, Fallback::Link(*cells), patience)
    }

    #[inline(never)]
    fn general(puzzle: &Puzzle, engine: Engine) -> Self {
        let shape = puzzle.shape();
        let links = |puzzle: &Puzzle, depth| State::Links(LinkSearch::new(puzzle, depth));
        if engine == Engine::Links {
            return Self::starting(
                shape,
                links(puzzle, Depth::Stated),
                Fallback::Nothing,
                u64::MAX,
            );
        }
        let puzzle = puzzle.with_implied_regions();
        if engine == Engine::Auto && !puzzle.is_exact_cover() {
            let state = State::Narrowing(Box::new(NarrowingSearch::new(&puzzle)));
            return Self::starting(shape, state, Fallback::Learn(Box::new(puzzle)), FIRST_TURN);
        }
        let is_patient =
            puzzle.is_variant() && !(engine == Engine::Auto && puzzle.is_mostly_skeleton());
        let patience = if is_patient { VARIANT_PATIENCE } else { LINKS_PATIENCE };
        let patience = patience + 4 * shape.cell_count() as u64;
        let state = links(&puzzle, Depth::Thorough);
        let fallback = match engine {
            Engine::Auto => Fallback::Learn(Box::new(puzzle)),
            _ => Fallback::Restart { patience },
        };
        Self::starting(shape, state, fallback, patience)
    }

    #[inline]
    fn starting(shape: Shape, state: State, fallback: Fallback, lost_at: u64) -> Self {
        let earlier = BTreeSet::new();
        Self {
            shape,
            state,
            fallback,
            lost_at,
            earlier,
            has_solution: false,
            has_begun_again: false,
            purpose: Purpose::Solving,
        }
    }

    /// Moves to the next solution, or returns false when none is left. After [`Stopped`], another
    /// call goes on from where this one paused.
    #[inline]
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        if std::mem::take(&mut self.has_solution) && !matches!(self.fallback, Fallback::Nothing) {
            self.remember_solution();
        }
        loop {
            let found = match &mut self.state {
                State::Planes(search) => search.advance_until(self.lost_at, stop)?,
                State::Team(team) => team.advance_until(self.lost_at, stop)?,
                State::LookAhead(search) => search.advance_until(self.lost_at, stop)?,
                State::Links(links) => links.search.advance_until(self.lost_at, stop)?,
                State::Narrowing(search) => search.advance_until(self.lost_at, stop)?,
                State::SumTeam(team) => team.advance_until(self.lost_at, stop)?,
                State::Learning(search) => search.advance_until(self.lost_at, stop)?,
                State::Renaming(search) => search.advance_until(self.lost_at, stop)?,
            };
            match found {
                None => match &self.state {
                    State::Planes(search) => self.state = State::Team(search.team(self.purpose)),
                    _ => self.begin_again(),
                },
                Some(true) if self.has_begun_again && self.is_repeat() => {}
                Some(found) => {
                    self.has_solution = found;
                    return Ok(found);
                }
            }
        }
    }

    fn remember_solution(&mut self) {
        self.earlier.insert(self.solution().cells().into());
        // Where solutions are many, planes reach the next one sooner than a team does.
        if let (State::Planes(search), 2..) = (&mut self.state, self.earlier.len()) {
            search.pause_when_bushy(usize::MAX);
        }
        self.lost_at = self.lost_at.max(self.effort().steps() + PATIENCE_AFTER_SOLUTION);
        let most = match self.fallback {
            Fallback::Learn(_) | Fallback::TakeTurns(_) => {
                MOST_CELLS_REMEMBERED / self.shape.cell_count()
            }
            _ => MOST_REMEMBERED,
        };
        if self.earlier.len() == most {
            (self.fallback, self.lost_at) = (Fallback::Nothing, u64::MAX);
        }
    }

    #[cold]
    fn begin_again(&mut self) {
        self.has_begun_again = true;
        match (std::mem::replace(&mut self.fallback, Fallback::Nothing), &mut self.state) {
            (Fallback::Restart { patience }, State::Links(links)) => {
                links.search.restart();
                self.lost_at = links.search.nodes().saturating_add(patience);
                self.fallback =
                    Fallback::Restart { patience: patience.saturating_add(patience / 2) };
            }
            (Fallback::Link(cells), _) => {
                self.state = State::Links(LinkSearch::new(&cells.into(), Depth::Stated));
                self.fallback = Fallback::Restart { patience: RESTART_PATIENCE };
                self.lost_at = RESTART_PATIENCE;
            }
            (Fallback::Learn(puzzle), _) => self.take_turn(Turns::new(&puzzle)),
            (Fallback::TakeTurns(turns), _) => self.take_turn(turns),
            _ => {}
        }
    }

    fn take_turn(&mut self, mut turns: Box<Turns>) {
        self.lost_at = turns.pass(&mut self.state);
        self.fallback = Fallback::TakeTurns(turns);
    }

    #[cold]
    fn is_repeat(&self) -> bool {
        self.earlier.contains(self.solution().cells())
    }

    /// Advances until `count` reaches `limit` or no solution is left. It can resume as
    /// [`Self::advance`] does. Which solutions it passes may depend on the CPU.
    pub fn count_up_to(
        &mut self,
        limit: u64,
        count: &mut u64,
        stop: &mut Stop,
    ) -> Result<(), Stopped> {
        if let (State::Planes(search), 2) = (&mut self.state, limit) {
            search.pause_when_bushy(TEAM_DEPTH_OF_PROOF);
            self.purpose = Purpose::Proving;
        }
        while *count < limit && self.advance(stop)? {
            *count += 1;
        }
        Ok(())
    }

    /// Writes the solution just found over one slot for each cell.
    #[inline]
    pub fn write_solution(&self, cells: &mut [u8]) {
        match &self.state {
            State::Planes(search) => cells.copy_from_slice(&search.solution()),
            State::Team(team) => cells.copy_from_slice(team.solution()),
            State::LookAhead(search) => cells.copy_from_slice(&search.links().solution()),
            State::Links(search) => search.write_solution(cells),
            State::Narrowing(search) => search.write_solution(cells),
            State::SumTeam(team) => team.write_solution(cells),
            State::Learning(search) => search.write_solution(cells),
            State::Renaming(search) => search.write_solution(cells),
        }
    }

    /// The solution just found.
    pub fn solution(&self) -> Grid {
        let mut cells = [0; Shape::MAX_SIZE * Shape::MAX_SIZE];
        let cells = &mut cells[..self.shape.cell_count()];
        self.write_solution(cells);
        Grid::from_checked(self.shape, cells)
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        self.state.effort()
    }
}

#[cfg(test)]
mod tests;
