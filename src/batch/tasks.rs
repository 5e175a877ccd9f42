//! Rating, grading and canonical forms, a row at a time. A puzzle of `None` is a malformed one.

use super::each::Task;
use super::solving::Status;
use crate::canonical::Canonicalizer;
use crate::grid::{Cells, Shape};
use crate::logic::{Explainer, Rating};
use crate::simd;
use crate::solve::{Engine, Solver};
use crate::stop::{Stop, Stopped};
use crate::{text, validate};

/// How a puzzle comes out, with a solution unless that is [`Status::Unsolvable`] or worse.
fn solve(puzzle: Option<&Cells>, stop: &mut Stop) -> Result<(Status, Cells), Stopped> {
    let mut solution = [0; 81];
    let Some(cells) = puzzle else { return Ok((Status::Malformed, solution)) };
    let mut solver = Solver::classic(cells, Engine::Auto, simd::level());
    if !solver.advance(stop)? {
        let is_valid = validate::is_valid(Shape::CLASSIC, cells);
        return Ok((if is_valid { Status::Unsolvable } else { Status::Conflict }, solution));
    }
    solver.write_solution(&mut solution);
    Ok((if solver.advance(stop)? { Status::Multiple } else { Status::Solved }, solution))
}

/// Rates each puzzle that has exactly one solution.
pub struct Rate;

impl Task for Rate {
    type Input = Option<Cells>;
    type Output = Result<Rating, Status>;
    type Scratch = ();

    const CHUNK_ROWS: usize = 8;

    fn run(puzzle: &Option<Cells>, _: &mut (), stop: &mut Stop) -> Result<Self::Output, Stopped> {
        Ok(match (solve(puzzle.as_ref(), stop)?, puzzle) {
            ((Status::Solved, solution), Some(cells)) => {
                Ok(Explainer::new(cells, &solution).rating(stop)?)
            }
            ((status, _), _) => Err(status),
        })
    }
}

/// Finds the minlex form of each valid board.
pub struct Canonicalize;

impl Task for Canonicalize {
    type Input = Option<Cells>;
    type Output = Option<Cells>;
    type Scratch = Canonicalizer;

    const CHUNK_ROWS: usize = 64;

    fn run(
        board: &Option<Cells>,
        finder: &mut Canonicalizer,
        stop: &mut Stop,
    ) -> Result<Self::Output, Stopped> {
        let Some(cells) = board.filter(|cells| validate::is_valid(Shape::CLASSIC, cells)) else {
            return Ok(None);
        };
        // The fuller a board, the more views of it tie.
        stop.spend(cells.iter().filter(|&&digit| digit != 0).count().pow(2) / 4)?;
        Ok(Some(finder.minlex(&cells)))
    }
}

/// What someone gave as a puzzle's solution.
pub enum Answer {
    /// Nothing that could be one.
    Missing,
    /// A grid.
    Grid(Cells),
    /// Free text, whose last grid counts.
    Text(String),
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
    /// A digit repeats in a unit.
    Wrong,
    /// It is a solution.
    Correct,
}

/// Grades an answer to each puzzle.
pub struct Grade;

impl Task for Grade {
    type Input = (Option<Cells>, Answer);
    /// With the share of blanks filled as in the solution, if there is just one.
    type Output = (Verdict, Option<f64>);
    type Scratch = ();

    const CHUNK_ROWS: usize = 64;

    fn run(
        (puzzle, answer): &Self::Input,
        _: &mut (),
        stop: &mut Stop,
    ) -> Result<Self::Output, Stopped> {
        let ((status @ (Status::Solved | Status::Multiple), solution), Some(givens)) =
            (solve(puzzle.as_ref(), stop)?, puzzle)
        else {
            return Ok((Verdict::BadPuzzle, None));
        };
        let answer = match answer {
            Answer::Missing => None,
            Answer::Grid(cells) => Some(*cells),
            Answer::Text(text) => {
                stop.spend(text.len() / 8)?;
                text::last_grid(text)
            }
        };
        let Some(answer) = answer else { return Ok((Verdict::NoAnswer, None)) };
        let verdict = if (0..81).any(|cell| givens[cell] != 0 && givens[cell] != answer[cell]) {
            Verdict::ChangedGivens
        } else if answer.contains(&0) {
            Verdict::Incomplete
        } else if validate::is_valid(Shape::CLASSIC, &answer) {
            Verdict::Correct
        } else {
            Verdict::Wrong
        };
        let blanks = || (0..81).filter(|&cell| givens[cell] == 0);
        let right = blanks().filter(|&cell| answer[cell] == solution[cell]).count();
        let accuracy =
            if blanks().count() == 0 { 1.0 } else { right as f64 / blanks().count() as f64 };
        Ok((verdict, (status == Status::Solved).then_some(accuracy)))
    }
}
