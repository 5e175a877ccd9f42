//! A step as the plain data that Python keeps: what it does, its sentence, and what to draw.

use pyo3::prelude::*;
use sudoku::grid::{CellSet, Shape, Unit, classic};
use sudoku::logic::{Ally, Candidate, Chain, Reason, Score, Step, StrongLink};

use crate::wording;
use crate::wording::names::Named;

/// A row and a column from 0, and a digit from 1.
pub type RawCandidate = (usize, usize, u8);

/// From some candidates to others. If the flag is set, the first being false makes one of the
/// second true. If not, one of the first being true makes the second false.
type RawArrow = (Vec<RawCandidate>, Vec<RawCandidate>, bool);

/// Becomes a dict.
#[derive(IntoPyObject)]
pub struct RawStep {
    technique: &'static str,
    score: f64,
    placements: Vec<RawCandidate>,
    eliminations: Vec<RawCandidate>,
    sentence: String,
    /// The units that the argument speaks of, by number: rows, then columns, then boxes.
    units: Vec<usize>,
    /// The cells of those units, or those that it fills together.
    shaded: Vec<(usize, usize)>,
    /// The candidates that the argument rests on.
    pattern: Vec<RawCandidate>,
    /// The inferences of a chain, in order.
    arrows: Vec<RawArrow>,
}

impl From<&Step> for RawStep {
    fn from(step: &Step) -> Self {
        let (units, mut pattern) = parts(&step.reason);
        pattern.sort_unstable();
        pattern.dedup();
        let shaded = match &step.reason {
            Reason::Exclusion { base, .. } => base.iter().map(|mark| mark.cell()).collect(),
            _ => units.iter().fold(CellSet::EMPTY, |all, &unit| all | classic::cells_of(unit)),
        };
        Self {
            technique: step.technique.name(),
            score: in_points(step.score),
            placements: raw(step.placement.as_slice()),
            eliminations: raw(&step.eliminations),
            sentence: wording::steps::sentence(step),
            units: units.iter().map(|&unit| Shape::CLASSIC.number_of(unit)).collect(),
            shaded: shaded.iter().map(|cell| Shape::CLASSIC.position(cell)).collect(),
            pattern: raw(&pattern),
            arrows: arrows(&step.reason),
        }
    }
}

pub fn in_points(score: Score) -> f64 {
    f64::from(score) / 10.0
}

fn raw(candidates: &[Candidate]) -> Vec<RawCandidate> {
    let one = |mark: &Candidate| {
        let (row, col) = Shape::CLASSIC.position(mark.cell());
        (row, col, mark.digit())
    };
    candidates.iter().map(one).collect()
}

/// The units and the candidates that an argument speaks of.
fn parts(reason: &Reason) -> (Vec<Unit>, Vec<Candidate>) {
    match reason {
        Reason::NakedSingle | Reason::Search => (vec![], vec![]),
        Reason::LastCell(unit) | Reason::HiddenSingle(unit) => (vec![*unit], vec![]),
        Reason::NakedSet { unit, inside } | Reason::HiddenSet { unit, inside } => {
            (vec![*unit], inside.clone())
        }
        Reason::Confined { bases, covers, inside, leaving } => {
            ([bases, covers, leaving.as_slice()].concat(), inside.clone())
        }
        Reason::StrongLinks(links) => (
            links.iter().map(|link| link.unit).collect(),
            links.iter().flat_map(|link| link.near.iter().chain(&link.far)).copied().collect(),
        ),
        Reason::Wing { tip, body } | Reason::LockedWing { tip, body } => {
            (vec![], [&tip[..], body].concat())
        }
        Reason::Exclusion { watchers, .. } => (vec![], watchers.clone()),
        Reason::Cycle(ring) => (vec![], ring.clone()),
        Reason::Deadly { pattern, guardians, ally: None } => {
            (vec![], [&pattern[..], guardians].concat())
        }
        Reason::Deadly {
            pattern,
            guardians,
            ally: Some(Ally::LockedDigit(unit, allies) | Ally::Set(unit, allies)),
        } => (vec![*unit], [&pattern[..], guardians, allies].concat()),
        Reason::Refutation { chain, clash } => (vec![], truths(chain).chain([*clash]).collect()),
        Reason::Cases { unit, chains } => {
            (Vec::from_iter(*unit), chains.iter().flat_map(truths).collect())
        }
    }
}

fn truths(chain: &Chain) -> impl Iterator<Item = Candidate> {
    chain.iter().filter(|link| link.fact.is_true).map(|link| link.fact.candidate)
}

fn arrows(reason: &Reason) -> Vec<RawArrow> {
    match reason {
        Reason::StrongLinks(links) => link_arrows(links),
        Reason::Refutation { chain, .. } => chain_arrows(chain).collect(),
        Reason::Cases { chains, .. } => chains.iter().flat_map(chain_arrows).collect(),
        Reason::Cycle(ring) => ring_arrows(ring),
        _ => vec![],
    }
}

fn link_arrows(links: &[StrongLink]) -> Vec<RawArrow> {
    let ends: Vec<_> = links.iter().flat_map(|link| [raw(&link.near), raw(&link.far)]).collect();
    let arrow = |to: usize| (ends[to - 1].clone(), ends[to].clone(), to % 2 == 1);
    (1..ends.len()).map(arrow).collect()
}

fn ring_arrows(ring: &[Candidate]) -> Vec<RawArrow> {
    let end = |index: usize| raw(&[ring[index % ring.len()]]);
    (0..ring.len()).map(|from| (end(from), end(from + 1), from % 2 == 1)).collect()
}

fn chain_arrows(chain: &Chain) -> impl Iterator<Item = RawArrow> {
    chain.iter().flat_map(|link| {
        let arrow = |&cause| (raw(&[cause]), raw(&[link.fact.candidate]), link.fact.is_true);
        // The last candidate that a group loses is among the causes of its own return.
        link.causes.iter().filter(|&&cause| cause != link.fact.candidate).map(arrow)
    })
}
