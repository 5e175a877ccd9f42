//! Steps as data. Python words and draws them.

use super::units::{Candidate, UnitId};

/// A rating in tenths.
pub type Score = u8;

/// A band of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// Below 1.5.
    Easy,
    /// Below 2.5.
    Medium,
    /// Below 5.0.
    Hard,
    /// The rest.
    Diabolical,
}

impl Difficulty {
    /// Every band, easiest first, with its name.
    pub const NAMED: [(&str, Self); 4] = [
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("diabolical", Self::Diabolical),
    ];

    /// The band that holds a score.
    pub fn of(score: Score) -> Self {
        [Self::Easy, Self::Medium, Self::Hard]
            .into_iter()
            .find(|band| score < band.ceiling())
            .unwrap_or(Self::Diabolical)
    }

    /// The band's name.
    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub(super) fn ceiling(self) -> Score {
        [15, 25, 50, Score::MAX][self as usize]
    }
}

/// A technique's public name, and the form of argument that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Technique {
    /// Lower case with spaces, such as "hidden single".
    pub name: &'static str,
    /// Names its sentence in `_display/sentences.py`, which shows how the step's fields are used.
    pub argument: &'static str,
}

/// One deduction.
#[derive(Clone, Debug)]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// How hard it is.
    pub score: Score,
    /// The digits it places.
    pub placements: Vec<Candidate>,
    /// The candidates it removes, apart from those that a placement removes.
    pub eliminations: Vec<Candidate>,
    /// The units that the argument speaks of.
    pub units: Vec<UnitId>,
    /// The candidates that the argument rests on, in the parts it speaks of.
    pub pattern: Vec<Vec<Candidate>>,
}

impl Step {
    /// A step with nothing in it yet.
    pub(super) fn new(name: &'static str, argument: &'static str, score: Score) -> Self {
        let technique = Technique { name, argument };
        Self {
            technique,
            score,
            placements: Vec::new(),
            eliminations: Vec::new(),
            units: Vec::new(),
            pattern: Vec::new(),
        }
    }

    pub(super) fn placing(mut self, candidate: Candidate) -> Self {
        self.placements.push(candidate);
        self
    }

    /// Returns `None` if there is nothing to remove, for then the pattern is no step.
    pub(super) fn removing(
        mut self,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Option<Self> {
        self.eliminations.extend(candidates);
        self.eliminations.sort_unstable_by_key(|candidate| candidate.index());
        self.eliminations.dedup();
        (!self.eliminations.is_empty()).then_some(self)
    }

    pub(super) fn in_units(mut self, units: impl IntoIterator<Item = UnitId>) -> Self {
        self.units.extend(units);
        self
    }

    pub(super) fn with_part(mut self, part: impl IntoIterator<Item = Candidate>) -> Self {
        self.pattern.push(part.into_iter().collect());
        self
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
}
