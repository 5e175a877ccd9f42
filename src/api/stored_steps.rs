//! Opening the steps of pickle format 1, which named an argument and listed its parts.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku::grid::{Shape, Unit};
use sudoku::logic::{Ally, Candidate, Chain, Fact, Inference, Reason, Step, StrongLink, Technique};

use crate::convert::steps::{RawCandidate, RawStep};
use crate::wording::names::Named;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct StoredStep {
    technique: String,
    argument: String,
    score: f64,
    placements: Vec<RawCandidate>,
    eliminations: Vec<RawCandidate>,
    units: Vec<usize>,
    pattern: Vec<Vec<RawCandidate>>,
}

/// Return a step of pickle format 1 as find_steps would give it today.
#[pyfunction]
pub fn upgrade_step(stored: StoredStep) -> PyResult<RawStep> {
    let step =
        stored.to_step().ok_or_else(|| PyValueError::new_err("this pickled Step is damaged"));
    Ok(RawStep::from(&step?))
}

impl StoredStep {
    fn to_step(&self) -> Option<Step> {
        let unit = |&number: &usize| (number < 27).then(|| Shape::CLASSIC.unit_numbered(number));
        let units: Vec<_> = self.units.iter().map(unit).collect::<Option<_>>()?;
        let pattern: Vec<_> = self.pattern.iter().map(|part| marks(part)).collect::<Option<_>>()?;
        Some(Step {
            technique: Technique::named(&self.technique)?,
            score: (self.score * 10.0).round() as u8,
            reason: reason(&self.argument, &units, &pattern)?,
            placement: marks(&self.placements)?.pop(),
            eliminations: marks(&self.eliminations)?,
        })
    }
}

fn marks(raw: &[RawCandidate]) -> Option<Vec<Candidate>> {
    let mark = |&(row, col, digit): &RawCandidate| {
        (row < 9 && col < 9 && (1..=9).contains(&digit))
            .then(|| Candidate::new(9 * row + col, digit))
    };
    raw.iter().map(mark).collect()
}

fn reason(argument: &str, units: &[Unit], pattern: &[Vec<Candidate>]) -> Option<Reason> {
    let (unit, part) = (units.first().copied(), |index: usize| pattern.get(index).cloned());
    let deadly = |ally| Some(Reason::Deadly { pattern: part(0)?, guardians: part(1)?, ally });
    Some(match argument {
        "last cell" => Reason::LastCell(unit?),
        "hidden single" => Reason::HiddenSingle(unit?),
        "naked single" => Reason::NakedSingle,
        "naked set" => Reason::NakedSet { unit: unit?, inside: part(0)? },
        "hidden set" | "direct set" => Reason::HiddenSet { unit: unit?, inside: part(0)? },
        "intersection" | "direct intersection" | "fish" => {
            let half = units.len() / 2;
            let (bases, covers) = (units[..half].to_vec(), units[half..2 * half].to_vec());
            Reason::Confined {
                bases,
                covers,
                inside: part(0)?,
                leaving: units.get(2 * half).copied(),
            }
        }
        "strong links" => {
            let link = |(&unit, [near, far]): (_, &[Vec<_>; 2])| StrongLink {
                unit,
                near: near.clone(),
                far: far.clone(),
            };
            Reason::StrongLinks(units.iter().zip(pattern.as_chunks().0).map(link).collect())
        }
        "wing" => Reason::Wing { tip: part(0)?, body: part(1)? },
        "guardians" => deadly(None)?,
        "guardians and locked digit" => deadly(Some(Ally::LockedDigit(unit?, part(2)?)))?,
        "guardians and set" => deadly(Some(Ally::Set(unit?, part(2)?)))?,
        "refutation" => Reason::Refutation { chain: chain(&part(0)?), clash: part(1)?.pop()? },
        "cases" => Reason::Cases { unit, chains: pattern.iter().map(|case| chain(case)).collect() },
        "search" => Reason::Search,
        _ => return None,
    })
}

/// That format kept only the candidates that a chain makes true.
fn chain(truths: &[Candidate]) -> Chain {
    let link = |&candidate| Inference { fact: Fact { candidate, is_true: true }, causes: vec![] };
    truths.iter().map(link).collect()
}
