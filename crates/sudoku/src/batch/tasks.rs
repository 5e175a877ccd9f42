//! Rating, grading and canonical forms, a row at a time. A puzzle of `None` is a malformed one.

use dlx::simd;
use dlx::stop::{Stop, Stopped};

use super::each::Task;
use super::solving::Status;
use crate::canonical::Canonicalizer;
use crate::grid::{Cells, Grid, Shape};
use crate::logic::{Explainer, Rating};
use crate::puzzle::Puzzle;
use crate::solve::{Engine, Solver};
use crate::validate;

/// How a search comes out. Its first solution is written to `solution`.
fn solve(mut solver: Solver, solution: &mut [u8], stop: &mut Stop) -> Result<Status, Stopped> {
    if !solver.advance(stop)? {
        return Ok(Status::Unsolvable);
    }
    solver.write_solution(solution);
    Ok(if solver.advance(stop)? { Status::Multiple } else { Status::Solved })
}

/// Rates each puzzle that has exactly one solution.
pub struct Rate;

impl Task for Rate {
    type Input = Option<Cells>;
    type Output = Result<Rating, Status>;
    type Scratch = ();

    const CHUNK_ROWS: usize = 8;

    fn run(puzzle: &Option<Cells>, _: &mut (), stop: &mut Stop) -> Result<Self::Output, Stopped> {
        let Some(cells) = puzzle else { return Ok(Err(Status::Malformed)) };
        let (solver, mut solution) = (Solver::classic(cells, Engine::Auto, simd::level()), [0; 81]);
        Ok(match solve(solver, &mut solution, stop)? {
            Status::Solved => Ok(Explainer::new(cells, &solution).rating(stop)?),
            Status::Unsolvable if !validate::is_valid(Shape::CLASSIC, cells) => {
                Err(Status::Conflict)
            }
            status => Err(status),
        })
    }
}

/// Finds the minlex form of each valid board.
pub struct Canonicalize;

impl Task for Canonicalize {
    type Input = Option<Grid>;
    type Output = Option<Grid>;
    type Scratch = Canonicalizer;

    const CHUNK_ROWS: usize = 64;

    fn run(
        board: &Option<Grid>,
        finder: &mut Canonicalizer,
        stop: &mut Stop,
    ) -> Result<Self::Output, Stopped> {
        let Some(board) = board.as_ref().filter(|it| validate::is_valid(it.shape(), it.cells()))
        else {
            return Ok(None);
        };
        // The fuller a board, the more views of it tie.
        stop.spend(board.cells().iter().filter(|&&digit| digit != 0).count().pow(2) / 4)?;
        Ok(Some(finder.form(board)))
    }
}

/// What someone gave as a puzzle's solution.
pub enum Answer {
    /// Nothing that could be one.
    Missing,
    /// A grid.
    Grid(Grid),
    /// Free text, and the function that finds the answer to a puzzle in it.
    Text(String, fn(&str, &Grid) -> Option<Vec<u8>>),
}

/// The first of these that applies to an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The puzzle is malformed or has no solution.
    BadPuzzle,
    /// There is no grid in the answer.
    NoAnswer,
    /// A given is blank, or is another digit.
    ChangedGivens,
    /// There are blanks left.
    Incomplete,
    /// A digit breaks a rule, or is too large.
    Wrong,
    /// It is a solution.
    Correct,
}

/// Grades an answer to each puzzle.
pub struct Grade;

impl Task for Grade {
    type Input = (Option<Puzzle>, Answer);
    /// With the share of blanks filled as in the solution, if there is just one.
    type Output = (Verdict, Option<f64>);
    type Scratch = ();

    const CHUNK_ROWS: usize = 64;

    fn run(
        (puzzle, answer): &Self::Input,
        _: &mut (),
        stop: &mut Stop,
    ) -> Result<Self::Output, Stopped> {
        let Some(puzzle) = puzzle else { return Ok((Verdict::BadPuzzle, None)) };
        let (shape, givens) = (puzzle.shape(), puzzle.givens().cells());
        let mut solution = vec![0; givens.len()];
        let status = solve(Solver::new(puzzle, Engine::Auto), &mut solution, stop)?;
        if status == Status::Unsolvable {
            return Ok((Verdict::BadPuzzle, None));
        }
        let answer = match answer {
            Answer::Missing => None,
            Answer::Grid(grid) => Some(grid.cells().to_vec()).filter(|it| it.len() == givens.len()),
            Answer::Text(text, answer_in) => {
                stop.spend(text.len() / 8)?;
                answer_in(text, puzzle.givens())
            }
        };
        let Some(answer) = answer else { return Ok((Verdict::NoAnswer, None)) };
        let cells = || 0..givens.len();
        let are_digits = answer.iter().all(|&digit| usize::from(digit) <= shape.size());
        let verdict = if cells().any(|cell| givens[cell] != 0 && givens[cell] != answer[cell]) {
            Verdict::ChangedGivens
        } else if answer.contains(&0) {
            Verdict::Incomplete
        } else if are_digits && validate::obeys(puzzle, &answer) {
            Verdict::Correct
        } else {
            Verdict::Wrong
        };
        let blanks = || cells().filter(|&cell| givens[cell] == 0);
        let right = blanks().filter(|&cell| answer[cell] == solution[cell]).count();
        let accuracy =
            if blanks().count() == 0 { 1.0 } else { right as f64 / blanks().count() as f64 };
        Ok((verdict, (status == Status::Solved).then_some(accuracy)))
    }
}
