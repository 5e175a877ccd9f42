//! Steps as data. The bindings' `src/wording/` turns them into sentences.

use super::contests::Candidate;
use super::scale::{Score, Technique};
use crate::grid::Unit;

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// What it is called.
    pub technique: Technique,
    /// How hard it is.
    pub score: Score,
    /// Why it is true.
    pub reason: Reason,
    /// The digit it places.
    pub placement: Option<Candidate>,
    /// The candidates it removes, in order, apart from those that a placement removes.
    pub eliminations: Vec<Candidate>,
}

/// The argument that a step makes. Several techniques may make the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Reason {
    /// The unit has one blank.
    LastCell(Unit),
    /// The digit has one place in the unit.
    HiddenSingle(Unit),
    /// The cell has one candidate.
    NakedSingle,
    /// Some cells of a unit hold only the candidates `inside`, and need all their digits.
    NakedSet { unit: Unit, inside: Vec<Candidate> },
    /// Some digits have only the places `inside` in a unit, and need all those cells.
    HiddenSet { unit: Unit, inside: Vec<Candidate> },
    /// A digit's places in `bases`, which are `inside`, all lie in as many `covers`. In a direct
    /// step, that leaves it one place in `leaving`.
    Confined { bases: Vec<Unit>, covers: Vec<Unit>, inside: Vec<Candidate>, leaving: Option<Unit> },
    /// Each link's far end sees the next one's near end, so the first end or the last is true.
    StrongLinks(Vec<StrongLink>),
    /// Whichever digit the two-candidate `tip` takes, it or the `body` holds a certain one.
    Wing { tip: Vec<Candidate>, body: Vec<Candidate> },
    /// Neither digit of the `tip` can be in the `body` too, so together they hold each digit once.
    LockedWing { tip: Vec<Candidate>, body: Vec<Candidate> },
    /// Some ways to fill the `base` cells together would leave one of the `watchers` empty.
    Exclusion { base: Vec<Candidate>, watchers: Vec<Candidate> },
    /// A ring of candidates, of which either the even ones or the odd ones are all true. Each even
    /// one rules out the next.
    Cycle(Vec<Candidate>),
    /// With only the candidates of `pattern` there would be two solutions, so a guardian is true.
    Deadly { pattern: Vec<Candidate>, guardians: Vec<Candidate>, ally: Option<Ally> },
    /// The chain's first fact leads to `clash` being both true and false.
    Refutation { chain: Chain, clash: Candidate },
    /// Each candidate of a cell, or each place for a digit in `unit`, leads to the same fact.
    Cases { unit: Option<Unit>, chains: Vec<Chain> },
    /// No pattern applies, but a search finds no solution with this candidate.
    Search,
}

/// A digit's places in a unit, divided into two ends of which one must be true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrongLink {
    /// The unit.
    pub unit: Unit,
    /// The end that the argument comes to first.
    pub near: Vec<Candidate>,
    /// The other end.
    pub far: Vec<Candidate>,
}

/// A pattern that works together with the guardians of a deadly one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ally {
    /// A digit whose only places in the unit are these, in the guarded cells.
    LockedDigit(Unit, Vec<Candidate>),
    /// The candidates of other cells in the unit, which form a naked set with the guardians.
    Set(Unit, Vec<Candidate>),
}

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// The candidate.
    pub candidate: Candidate,
    /// Which it is.
    pub is_true: bool,
}

/// A fact, and the candidates whose earlier facts force it. An assumption has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// What is inferred.
    pub fact: Fact,
    /// From what.
    pub causes: Vec<Candidate>,
}

/// An assumption and then what follows from it.
pub type Chain = Vec<Inference>;

impl Step {
    pub(super) fn placing(
        (technique, score): (Technique, Score),
        candidate: Candidate,
        reason: Reason,
    ) -> Self {
        Self { technique, score, reason, placement: Some(candidate), eliminations: Vec::new() }
    }

    /// Returns `None` if there is nothing to remove, for then the pattern is no step.
    pub(super) fn removing(
        (technique, score): (Technique, Score),
        candidates: impl IntoIterator<Item = Candidate>,
        reason: impl FnOnce() -> Reason,
    ) -> Option<Self> {
        let mut eliminations = Vec::from_iter(candidates);
        eliminations.sort_unstable();
        eliminations.dedup();
        (!eliminations.is_empty()).then(|| Self {
            technique,
            score,
            reason: reason(),
            placement: None,
            eliminations,
        })
    }
}

/// Keeps the easiest step offered, and the first of equals.
#[derive(Default)]
pub struct Easiest(pub Option<Step>);

impl Easiest {
    /// `build` runs only if a step of this score would be kept.
    pub fn offer(&mut self, score: Score, build: impl FnOnce() -> Option<Step>) {
        if self.0.as_ref().is_none_or(|best| score < best.score) {
            self.0 = build().or(self.0.take());
        }
    }

    /// As [`Self::offer`], but of equals it keeps the one that removes most.
    pub fn offer_removing(
        &mut self,
        score: Score,
        count: usize,
        build: impl FnOnce() -> Option<Step>,
    ) {
        let is_better = |best: &Step| (score, best.eliminations.len()) < (best.score, count);
        if count > 0 && self.0.as_ref().is_none_or(is_better) {
            self.0 = build();
        }
    }
}
