//! Techniques, their scores and the bands that scores fall in.

use std::ops::RangeInclusive;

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
    /// The band that holds a score.
    pub fn of(score: Score) -> Self {
        [Self::Easy, Self::Medium, Self::Hard]
            .into_iter()
            .find(|band| band.scores().contains(&score))
            .unwrap_or(Self::Diabolical)
    }

    /// The scores in the band.
    pub fn scores(self) -> RangeInclusive<Score> {
        match self {
            Self::Easy => 0..=14,
            Self::Medium => 15..=24,
            Self::Hard => 25..=49,
            Self::Diabolical => 50..=Score::MAX,
        }
    }
}

/// What players call a step. A number is the size of the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "docs/rating.md lists them")]
pub enum Technique {
    LastCell,
    HiddenSingle,
    NakedSingle,
    Pointing { direct: bool },
    Claiming,
    DirectHiddenSet(u8),
    NakedSet(u8),
    HiddenSet(u8),
    Fish(u8),
    Skyscraper,
    TwoStringKite,
    TurbotFish { grouped: bool },
    EmptyRectangle,
    LinkFish(u8),
    XyWing,
    Wing(u8),
    UniqueRectangle,
    UniqueLoop,
    BivalueGrave,
    AlignedExclusion(u8),
    XCycle,
    YCycle,
    MixedCycle,
    XChain,
    ForcingChain,
    Nishio,
    MultipleChains,
    DynamicChain,
    Contradiction,
}

impl Technique {
    /// The scores that a step of this technique can have, in order.
    pub fn scores(self) -> impl Iterator<Item = Score> {
        let (lowest, highest) = match self {
            Self::LastCell => (10, 10),
            Self::HiddenSingle => (12, 15),
            Self::Pointing { direct: true } => (17, 17),
            Self::DirectHiddenSet(2) => (20, 20),
            Self::NakedSingle => (23, 23),
            Self::DirectHiddenSet(_) => (25, 25),
            Self::Pointing { direct: false } => (26, 26),
            Self::Claiming => (28, 28),
            Self::NakedSet(size) => (set_score(size), set_score(size)),
            Self::Fish(size) => (set_score(size) + 2, set_score(size) + 2),
            Self::HiddenSet(size) => (set_score(size) + 4, set_score(size) + 4),
            Self::Skyscraper => (40, 40),
            Self::TwoStringKite | Self::TurbotFish { grouped: false } => (41, 41),
            Self::TurbotFish { grouped: true } | Self::EmptyRectangle => (43, 43),
            Self::XyWing => (42, 42),
            Self::Wing(3) => (44, 44),
            Self::UniqueRectangle => (45, 48),
            Self::UniqueLoop => (46, 53),
            Self::LinkFish(3) => (54, 57),
            Self::LinkFish(_) => (58, 61),
            Self::Wing(4) => (55, 56),
            Self::BivalueGrave => (56, 60),
            Self::Wing(5) => (62, 64),
            Self::AlignedExclusion(2) => (62, 62),
            Self::Wing(6) => (66, 66),
            Self::Wing(_) | Self::AlignedExclusion(_) => (75, 75),
            Self::XCycle | Self::YCycle => (65, 71),
            Self::XChain => (66, 71),
            Self::MixedCycle | Self::ForcingChain => (70, 77),
            Self::Nishio => (75, 83),
            Self::MultipleChains => (80, 90),
            Self::DynamicChain => (85, 99),
            Self::Contradiction => (95, 95),
        };
        (lowest..=highest).step_by(if self == Self::HiddenSingle { 3 } else { 1 })
    }
}

/// The score of a naked pair, triple or quad. A fish of that size adds 2, and a hidden set 4.
pub(super) fn set_score(size: u8) -> Score {
    match size {
        2 => 30,
        3 => 36,
        _ => 50,
    }
}
