//! Techniques, their scores and the bands that scores fall in.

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
            .find(|band| score < band.ceiling())
            .unwrap_or(Self::Diabolical)
    }

    pub(super) fn ceiling(self) -> Score {
        [15, 25, 50, Score::MAX][self as usize]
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
    XChain,
    ForcingChain,
    Nishio,
    MultipleChains,
    DynamicChain,
    Contradiction,
}
