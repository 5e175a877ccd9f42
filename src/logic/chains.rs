//! Chains: suppose something, and see that it refutes itself or that every case agrees.

use super::groups::{Candidate, Group};
use super::implications::{Implications, Rules};
use super::marks::PencilMarks;
use super::scale::{Score, Technique};
use super::step::{Fact, Reason, Step};
use crate::grid::{Candidates, CellSet, Cells};

const STATIC: Rules = Rules { single_digit: false, dynamic: false };

pub fn single_digit(marks: &PencilMarks) -> Option<Step> {
    shortest_refutation(marks, (Technique::XChain, 66), Rules { single_digit: true, ..STATIC })
}

pub fn forcing(marks: &PencilMarks) -> Option<Step> {
    shortest_refutation(marks, (Technique::ForcingChain, 70), STATIC)
}

pub fn nishio(marks: &PencilMarks) -> Option<Step> {
    shortest_refutation(marks, (Technique::Nishio, 75), Rules { single_digit: true, dynamic: true })
}

pub fn dynamic(marks: &PencilMarks) -> Option<Step> {
    shortest_refutation(marks, (Technique::DynamicChain, 85), Rules { dynamic: true, ..STATIC })
}

/// A step that acts on a fact proven by a chain of `length` facts.
fn concluding(
    (technique, base): (Technique, Score),
    length: usize,
    fact: Fact,
    reason: Reason,
) -> Option<Step> {
    // A tenth more for each of 4, 6, 8, 12, 16, 24, 32, ... that the length less two exceeds.
    let thresholds = (0..).flat_map(|doublings| [4 << doublings, 6 << doublings]);
    let score = base + thresholds.take_while(|&threshold| length > threshold + 2).count() as Score;
    if fact.is_true {
        Some(Step::placing((technique, score), fact.candidate, reason))
    } else {
        Step::removing((technique, score), [fact.candidate], || reason)
    }
}

/// Denies the assumption that is refuted with the fewest facts.
fn shortest_refutation(
    marks: &PencilMarks,
    kind: (Technique, Score),
    rules: Rules,
) -> Option<Step> {
    let mut implications = Implications::new(marks, rules);
    let candidates = || marks.all_in(CellSet::ALL);
    let (mut shortest, mut best) = (Fact::COUNT, None);
    for assumption in candidates().map(Fact::denial).chain(candidates().map(Fact::truth)) {
        let Some(clash) = implications.follow(assumption, shortest as u16 - 1) else { continue };
        // The two sides of a dynamic clash are each counted whole, even where they overlap.
        let other_side = if rules.dynamic { implications.length_to(clash.opposite()) } else { 0 };
        let length = implications.length_to(clash) + other_side;
        if length < shortest {
            let chain = implications.chain_to(&[clash, clash.opposite()]);
            let reason = Reason::Refutation { chain, clash: clash.candidate };
            (shortest, best) = (length, Some((assumption, reason)));
        }
    }
    let (assumption, reason) = best?;
    concluding(kind, shortest, assumption.opposite(), reason)
}

/// A fact that follows from every candidate of a group.
#[derive(Clone, Copy)]
struct Agreement {
    group: Group,
    fact: Fact,
    /// Of all the cases' chains together.
    length: usize,
}

/// Acts on the agreement that takes the fewest facts.
pub fn multiple(marks: &PencilMarks) -> Option<Step> {
    let mut implications = Implications::new(marks, STATIC);
    let Agreement { group, fact, length } = shortest_agreement(marks, &mut implications)?;
    let chain_from = |case| {
        implications.follow(Fact::truth(case), u16::MAX);
        implications.chain_to(&[fact])
    };
    let chains = marks.live(group).map(chain_from).collect();
    let reason = Reason::Cases { unit: group.unit(), chains };
    concluding((Technique::MultipleChains, 80), length, fact, reason)
}

/// How many cases of a group have led to a fact so far, and by how many facts in all.
#[derive(Clone, Copy, Default)]
struct Votes {
    group: Option<Group>,
    cases: u32,
    length: usize,
}

fn shortest_agreement(marks: &PencilMarks, implications: &mut Implications) -> Option<Agreement> {
    let mut consequences = vec![Vec::new(); Candidate::COUNT];
    for case in marks.all_in(CellSet::ALL) {
        implications.follow(Fact::truth(case), u16::MAX);
        consequences[case.index()] = implications.consequences().to_vec();
    }

    let mut best: Option<Agreement> = None;
    let mut votes = vec![Votes::default(); Fact::COUNT];
    // Two cases that agree are an ordinary forcing chain.
    for group in Group::all().filter(|&group| marks.mask(group).count_ones() > 2) {
        for reached in marks.live(group).flat_map(|case| &consequences[case.index()]) {
            let votes = &mut votes[reached.fact.index()];
            if votes.group != Some(group) {
                *votes = Votes { group: Some(group), ..Votes::default() };
            }
            votes.cases += 1;
            votes.length += usize::from(reached.depth);
            let is_unanimous = votes.cases == marks.mask(group).count_ones();
            if is_unanimous && best.is_none_or(|best| votes.length < best.length) {
                best = Some(Agreement { group, fact: reached.fact, length: votes.length });
            }
        }
    }
    best
}

/// The last resort: a wrong candidate of the cell with the fewest, which only a search can refute.
pub fn by_contradiction(marks: &PencilMarks, solution: &Cells) -> Option<Step> {
    let cell = marks.blanks().iter().min_by_key(|&cell| marks.candidates(cell).len())?;
    let wrong = marks.all_in(CellSet::of(cell)).find(|mark| mark.digit() != solution[cell]);
    Step::removing((Technique::Contradiction, 95), wrong, || Reason::Search)
}
