//! The arguments that say what kind of puzzle to make, and the refusal of those that none can be.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use sudoku::generate::{Recipe, Symmetry};
use sudoku::grid::Shape;
use sudoku::logic::{Difficulty, Goal, Score, Technique};

use super::arguments;
use super::steps::in_points;
use crate::runtime::probing::{attempt, describe};
use crate::wording::listed;
use crate::wording::names::Named;

/// The largest size that can be generated in seconds.
const MAX_SIZE: usize = 16;
/// Each last cell finishes a unit, and only 21 of the 27 units are independent.
const FEWEST_CLUES_FOR_LAST_CELLS: usize = 60;
/// With three blanks or fewer, some unit always has just one.
const MOST_CLUES_FOR_OTHER_STEPS: usize = 77;

/// What the caller asked for, unchecked.
#[derive(FromPyObject)]
pub struct RecipeArguments<'py> {
    size: Bound<'py, PyAny>,
    symmetry: Option<Bound<'py, PyAny>>,
    difficulty: Option<Bound<'py, PyAny>>,
    clues: Option<Bound<'py, PyAny>>,
    score: Option<Bound<'py, PyAny>>,
    technique: Option<Bound<'py, PyAny>>,
}

impl RecipeArguments<'_> {
    pub fn to_recipe(&self) -> PyResult<Recipe> {
        let shape = self.shape()?;
        let symmetry = word("symmetry", self.symmetry.as_ref())?;
        let goal = self.goal(shape)?;
        let givens = self.clues(shape, symmetry, goal)?;
        Ok(Recipe { shape, symmetry, givens, goal })
    }

    fn shape(&self) -> PyResult<Shape> {
        let side = arguments::at_least("size", &self.size, 4)?;
        let mut shapes = Shape::usual().filter(|shape| shape.size() <= MAX_SIZE);
        shapes.find(|shape| shape.size() as u64 == side).ok_or_else(|| {
            PyValueError::new_err(format!("size must be 4, 6, 8, 9, 12 or 16, not {side}"))
        })
    }

    fn goal(&self, shape: Shape) -> PyResult<Option<Goal>> {
        let band: Option<Difficulty> = word("difficulty", self.difficulty.as_ref())?;
        let technique: Option<Technique> = word("technique", self.technique.as_ref())?;
        let range = self.score.as_ref().map(score_range).transpose()?;
        let given =
            [band.map(|_| "difficulty"), range.map(|_| "score"), technique.map(|_| "technique")];
        let Some(name) = given.into_iter().flatten().next() else { return Ok(None) };
        if shape != Shape::CLASSIC {
            let side = shape.size();
            return refuse(format!("{name} is only for 9x9 puzzles, not {side}x{side}"));
        }

        let mut scores = possible_scores(technique);
        let mut subject = technique.map_or("a puzzle".into(), |it| format!("{:?}", it.name()));
        if let Some(band) = band {
            let wanted = format!("difficulty {:?}", band.name());
            narrow(&mut scores, &subject, &wanted, |score| band.scores().contains(&score))?;
            subject = format!("{subject} of {wanted}");
        }
        if let Some((low, high)) = range {
            let wanted = format!("a score from {low:?} to {high:?}");
            // Bounds that were computed, such as 0.1 * 23, are a hair off.
            let is_wanted = |score| (low - 1e-6..=high + 1e-6).contains(&in_points(score));
            narrow(&mut scores, &subject, &wanted, is_wanted)?;
        }
        let highest = scores.last().filter(|&last| Some(last) != possible_scores(None).last());
        let (lowest, highest) = (scores[0], highest.copied().unwrap_or(Score::MAX));
        Ok(Some(Goal { lowest, highest, technique }))
    }

    fn clues(
        &self,
        shape: Shape,
        symmetry: Option<Symmetry>,
        goal: Option<Goal>,
    ) -> PyResult<Option<(usize, usize)>> {
        let last_cell = Technique::LastCell.scores().min().unwrap_or(0);
        let only_last_cells = goal.is_some_and(|goal| goal.highest == last_cell);
        let (low, high) = match &self.clues {
            Some(clues) => bounds("clues", clues, |bound| arguments::amount("clues", bound, 0))?,
            None if only_last_cells => (FEWEST_CLUES_FOR_LAST_CELLS, 70),
            None => return Ok(None),
        };
        let side = shape.size();
        let (fewest, most) = match goal {
            _ if only_last_cells => (FEWEST_CLUES_FOR_LAST_CELLS, shape.cell_count() - 1),
            Some(goal) if goal.lowest > last_cell => {
                (fewest_clues(side, symmetry), MOST_CLUES_FOR_OTHER_STEPS)
            }
            _ => (fewest_clues(side, symmetry), shape.cell_count() - usize::from(goal.is_some())),
        };
        let mut counts = (low.max(fewest)..=high.min(most))
            .filter(|&count| symmetry.is_none_or(|symmetry| symmetry.allows(count, side)));
        if let Some(first) = counts.next() {
            return Ok(Some((first, counts.next_back().unwrap_or(first))));
        }

        let wanted = if low == high { format!("{low}") } else { format!("{low} to {high}") };
        let pattern = symmetry.map_or(String::new(), |it| format!(" with {} symmetry", it.name()));
        let rated = if goal.is_some() { " of this rating" } else { "" };
        let steps = match symmetry {
            Some(Symmetry::QuarterTurn) if side % 2 == 1 => ", as a multiple of 4 or one more",
            Some(Symmetry::QuarterTurn) => ", as a multiple of 4",
            Some(symmetry) if !symmetry.allows(1, side) => ", as an even number",
            _ => "",
        };
        // Large boards are carved only as far as singles can solve them.
        let rare = match side {
            12 => "; fewer than 46 are rare",
            16 => "; fewer than 92 are rare",
            _ => "",
        };
        refuse(format!(
            "cannot make a {side}x{side} puzzle{rated}{pattern} that has {wanted} clues: ask for \
             {fewest} to {most}{steps}{rare}"
        ))
    }
}

/// Reads an argument that is one of a few words, whatever its capitals.
fn word<T: Named>(name: &str, value: Option<&Bound<PyAny>>) -> PyResult<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let Ok(text) = value.cast::<PyString>() else {
        return Err(PyTypeError::new_err(format!(
            "{name} must be a str, not {}",
            describe(value)?
        )));
    };
    let text = text.to_string_lossy();
    T::named(&text.to_lowercase()).map_or_else(|| arguments::choice(name, &text), Ok).map(Some)
}

fn refuse<T>(message: String) -> PyResult<T> {
    Err(PyValueError::new_err(message))
}

/// The fewest givens of any known puzzle with one solution. Up to 9x9, fewer are proven too few
/// where there is no symmetry.
fn fewest_clues(side: usize, symmetry: Option<Symmetry>) -> usize {
    match (side, symmetry) {
        (4, _) => 4,
        (6, _) => 8,
        (8, _) => 14,
        (9, Some(Symmetry::QuarterTurn)) => 20,
        (9, Some(Symmetry::Rotational | Symmetry::Mirror)) => 18,
        (9, _) => 17,
        (12, _) => 30,
        _ => 55,
    }
}

/// Every score that a technique, or any technique, can give, in order.
fn possible_scores(only: Option<Technique>) -> Vec<Score> {
    let techniques = Technique::NAMES.iter().map(|&(_, technique)| technique);
    let mut scores: Vec<_> = techniques
        .filter(|&technique| only.is_none_or(|only| only == technique))
        .flat_map(Technique::scores)
        .collect();
    scores.sort_unstable();
    scores.dedup();
    scores
}

/// Keeps the wanted scores, or says which there were if none is.
fn narrow(
    scores: &mut Vec<Score>,
    subject: &str,
    wanted: &str,
    is_wanted: impl Fn(Score) -> bool,
) -> PyResult<()> {
    if !scores.iter().any(|&score| is_wanted(score)) {
        let runs = scores.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
            [first, .., last] => format!("{:.1} to {:.1}", in_points(first), in_points(last)),
            _ => format!("{:.1}", in_points(run[0])),
        });
        return refuse(format!("{subject} cannot have {wanted}: it scores {}", listed(runs, "or")));
    }
    scores.retain(|&score| is_wanted(score));
    Ok(())
}

fn score_range(value: &Bound<PyAny>) -> PyResult<(f64, f64)> {
    bounds("score", value, |bound| match attempt(value.py(), bound.extract::<f64>())? {
        Some(score) if score.is_nan() => refuse("score must not be NaN".into()),
        Some(score) => Ok(score),
        None => Err(PyTypeError::new_err(format!(
            "score must be a number or (low, high), not {}",
            describe(value)?
        ))),
    })
}

/// Reads `(low, high)`, or one value that stands for both.
fn bounds<T: PartialOrd>(
    name: &str,
    value: &Bound<PyAny>,
    read: impl Fn(&Bound<PyAny>) -> PyResult<T>,
) -> PyResult<(T, T)> {
    if !value.is_instance_of::<PyTuple>() && !value.is_instance_of::<PyList>() {
        return Ok((read(value)?, read(value)?));
    }
    if value.len()? == 2 {
        let (low, high) = (read(&value.get_item(0)?)?, read(&value.get_item(1)?)?);
        if low <= high {
            return Ok((low, high));
        }
    }
    refuse(format!("{name} must be a number or (low, high) in that order, not {}", value.repr()?))
}
