//! Solving one grid, with a choice of engine. Batches use [`lanes`] directly.

pub mod counting;
pub mod lanes;
mod links;
pub mod planes;

use self::links::LinkSearch;
use self::planes::PlaneSearch;
use crate::grid::{Cells, Grid, Shape};
use crate::puzzle::{Encoding, Puzzle};
use crate::simd::{self, Level};
use crate::stop::{Stop, Stopped};

/// Which search to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Dancing links, after vector propagation when the grid is 9x9.
    Dlx,
    /// Dancing links and nothing else: the search that a trace shows.
    Links,
    /// The fastest for the size: digit planes for 9x9, otherwise dancing links.
    Auto,
}

enum State {
    Planes(PlaneSearch),
    Links(Box<LinkSearch>),
}

/// A lazy search through the solutions of one grid, in an order that is the same on every CPU.
pub struct Solver {
    shape: Shape,
    state: State,
}

impl Solver {
    /// Starts on any puzzle.
    pub fn new(puzzle: &Puzzle, engine: Engine) -> Self {
        match puzzle.as_classic() {
            Some(cells) => Self::classic(cells, engine, simd::level()),
            None => Self::plain_links(puzzle),
        }
    }

    /// Starts on the givens of a classic puzzle.
    #[inline]
    pub fn classic(cells: &Cells, engine: Engine, level: Level) -> Self {
        if engine == Engine::Links {
            return Self::plain_links(&Grid::from(*cells).into());
        }
        let mut planes = PlaneSearch::new(cells, level);
        // A grid that propagation settles, either way, leaves nothing to link.
        let open = if engine == Engine::Dlx { planes.propagate() } else { None };
        let state = match open {
            Some(open) => {
                let encoding = Encoding::of_candidates(Shape::CLASSIC, &open.known, &open.digits);
                State::Links(Box::new(LinkSearch::new(&open.known, encoding)))
            }
            None => State::Planes(planes),
        };
        Self { shape: Shape::CLASSIC, state }
    }

    #[inline(never)]
    fn plain_links(puzzle: &Puzzle) -> Self {
        let search = LinkSearch::new(puzzle.givens().cells(), Encoding::of(puzzle));
        Self { shape: puzzle.shape(), state: State::Links(Box::new(search)) }
    }

    /// Moves to the next solution, or returns false when none is left. After [`Stopped`], another
    /// call goes on from where this one paused.
    #[inline]
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        match &mut self.state {
            State::Planes(search) => search.advance(stop),
            State::Links(search) => search.advance(stop),
        }
    }

    /// Advances until `count` reaches `limit` or no solution is left. It can resume as
    /// [`Self::advance`] does.
    pub fn count_up_to(
        &mut self,
        limit: u64,
        count: &mut u64,
        stop: &mut Stop,
    ) -> Result<(), Stopped> {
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
            State::Links(search) => search.write_solution(cells),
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
        match &self.state {
            State::Planes(search) => search.effort(),
            State::Links(search) => Effort { link_nodes: search.nodes(), ..Effort::default() },
        }
    }
}

/// Counts of work, which unlike times are the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Passes of vector propagation over a whole grid.
    pub sweeps: u64,
    /// Branch points of a vector engine.
    pub guesses: u64,
    /// Options tried by dancing links.
    pub link_nodes: u64,
}
