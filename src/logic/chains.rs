//! Chains: suppose something, and see that it refutes itself or that every case agrees.

use super::board::Board;
use super::implications::{Fact, Implications, Rules};
use super::step::{Score, Step};
use super::units::{Candidate, Group, cells_in};
use crate::grid::Cells;

const STATIC: Rules = Rules { single_digit: false, dynamic: false };

/// Adds a tenth for each of 4, 6, 8, 12, 16, 24, 32, ... that the node count less two exceeds.
fn score(base: Score, nodes: usize) -> Score {
    let thresholds = (0..).flat_map(|doublings| [4 << doublings, 6 << doublings]);
    base + thresholds.take_while(|&threshold| nodes > threshold + 2).count() as Score
}

/// A step that acts on a proven fact.
fn concluding(step: Step, fact: Fact) -> Option<Step> {
    if fact.is_true { Some(step.placing(fact.candidate)) } else { step.removing([fact.candidate]) }
}

/// The candidates that some facts make true, which are all that a reader needs to follow them.
fn truths(facts: Vec<Fact>) -> impl Iterator<Item = Candidate> {
    facts.into_iter().filter(|fact| fact.is_true).map(|fact| fact.candidate)
}

pub fn single_digit(board: &Board) -> Option<Step> {
    refutation(board, "x-chain", 66, Rules { single_digit: true, ..STATIC })
}

pub fn forcing(board: &Board) -> Option<Step> {
    refutation(board, "forcing chain", 70, STATIC)
}

pub fn nishio(board: &Board) -> Option<Step> {
    refutation(board, "nishio", 75, Rules { single_digit: true, dynamic: true })
}

pub fn dynamic(board: &Board) -> Option<Step> {
    refutation(board, "dynamic chain", 85, Rules { dynamic: true, ..STATIC })
}

/// The assumption that is refuted with the fewest facts.
fn refutation(board: &Board, name: &'static str, base: Score, rules: Rules) -> Option<Step> {
    let mut implications = Implications::new(board, rules);
    let mut best: Option<(usize, Fact, Fact, Vec<Fact>)> = None;
    let assumptions = [false, true].into_iter().flat_map(|is_true| {
        board.candidates(!0, !0).map(move |candidate| Fact { candidate, is_true })
    });
    for assumption in assumptions {
        let fewest = best.as_ref().map_or(Fact::COUNT, |best| best.0);
        let Some(clash) = implications.follow(assumption, fewest as u16 - 1) else { continue };
        // The two sides of a clash are each counted whole, even where they overlap.
        let other_side = if clash == assumption.opposite() && !rules.dynamic {
            0
        } else {
            implications.support(&[clash.opposite()]).len()
        };
        let nodes = implications.support(&[clash]).len() + other_side;
        if nodes < fewest {
            best =
                Some((nodes, assumption, clash, implications.support(&[clash, clash.opposite()])));
        }
    }
    let (nodes, assumption, clash, facts) = best?;
    let step = Step::new(name, "refutation", score(base, nodes))
        .with_part(truths(facts))
        .with_part([clash.candidate]);
    concluding(step, assumption.opposite())
}

/// A fact that follows from each candidate of some group, by the fewest facts in all.
pub fn multiple(board: &Board) -> Option<Step> {
    let mut implications = Implications::new(board, STATIC);
    let assume = |candidate| Fact { candidate, is_true: true };
    let mut reached = vec![Vec::new(); Candidate::COUNT];
    for candidate in board.candidates(!0, !0) {
        implications.follow(assume(candidate), u16::MAX);
        reached[candidate.index()] = implications
            .nodes()
            .iter()
            .map(|node| (node.fact.index(), usize::from(node.depth)))
            .collect();
    }

    let mut best: Option<(usize, Group, Fact)> = None;
    // For each fact: the group last seen, how many of its cases reach it, and by how many nodes.
    let mut tallies = vec![(usize::MAX, 0, 0); Fact::COUNT];
    for group in Group::all().filter(|&group| board.mask(group).count_ones() > 2) {
        for &(fact, depth) in board.live(group).flat_map(|case| &reached[case.index()]) {
            let (_, cases, nodes) =
                Some(tallies[fact]).filter(|tally| tally.0 == group.index()).unwrap_or_default();
            tallies[fact] = (group.index(), cases + 1, nodes + depth);
            if cases + 1 == board.mask(group).count_ones()
                && best.is_none_or(|best| nodes + depth < best.0)
            {
                best = Some((nodes + depth, group, Fact::from_index(fact)));
            }
        }
    }

    let (nodes, group, fact) = best?;
    let mut step = Step::new("multiple chains", "cases", score(80, nodes)).in_units(group.unit());
    for case in board.live(group) {
        implications.follow(assume(case), u16::MAX);
        step = step.with_part(truths(implications.support(&[fact])));
    }
    concluding(step, fact)
}

/// The last resort: a wrong candidate of the cell with the fewest, which only a search can refute.
pub fn by_contradiction(board: &Board, solution: &Cells) -> Step {
    let cell =
        cells_in(board.blanks()).min_by_key(|&cell| board.digits(cell).count_ones()).unwrap_or(0);
    let mut step = Step::new("contradiction", "search", 95);
    step.eliminations.extend(board.candidates(1 << cell, !(1 << (solution[cell] - 1))).take(1));
    step
}
