//! The public names of the core's enums.

use sudoku::batch::solving::Status;
use sudoku::batch::tasks::Verdict;
use sudoku::generate::Symmetry;
use sudoku::grid::UnitKind;
use sudoku::logic::{Difficulty, Rating, Technique};
use sudoku::puzzle::{GroupKind, Pattern};
use sudoku::solve::Engine;

/// An enum whose values Python knows by name.
pub trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(&str, Self)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }

    #[inline]
    fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }
}

/// A full grid needs the technique "none".
pub fn technique_name(rating: Rating) -> &'static str {
    rating.technique.map_or("none", Named::name)
}

impl Named for Status {
    const NAMES: &[(&str, Self)] = &[
        ("solved", Self::Solved),
        ("multiple", Self::Multiple),
        ("unsolvable", Self::Unsolvable),
        ("conflict", Self::Conflict),
        ("malformed", Self::Malformed),
    ];
}

impl Named for Verdict {
    const NAMES: &[(&str, Self)] = &[
        ("bad-puzzle", Self::BadPuzzle),
        ("no-answer", Self::NoAnswer),
        ("changed-givens", Self::ChangedGivens),
        ("incomplete", Self::Incomplete),
        ("wrong", Self::Wrong),
        ("correct", Self::Correct),
    ];
}

impl Named for UnitKind {
    const NAMES: &[(&str, Self)] =
        &[("row", Self::Row), ("column", Self::Column), ("box", Self::Box)];
}

impl Named for Pattern {
    const NAMES: &[(&str, Self)] = Self::NAMED;
}

/// What `Conflict.unit` and a trace's items call a kind of group.
pub fn group_kind(kind: GroupKind) -> &'static str {
    match kind {
        GroupKind::Unit(kind) => kind.name(),
        GroupKind::Region => "region",
        GroupKind::ExtraRegion => "extra region",
        GroupKind::Cage => "cage",
        GroupKind::Pattern(pattern) => pattern.name(),
    }
}

impl Named for Engine {
    const NAMES: &[(&str, Self)] =
        &[("dlx", Self::Dlx), ("auto", Self::Auto), ("links", Self::Links)];
}

impl Named for Symmetry {
    const NAMES: &[(&str, Self)] = &[
        ("rotational", Self::Rotational),
        ("quarter-turn", Self::QuarterTurn),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
    ];
}

impl Named for Difficulty {
    const NAMES: &[(&str, Self)] = &[
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("diabolical", Self::Diabolical),
    ];
}

impl Named for Technique {
    const NAMES: &[(&str, Self)] = &[
        ("last cell", Self::LastCell),
        ("hidden single", Self::HiddenSingle),
        ("direct pointing", Self::Pointing { direct: true }),
        ("direct hidden pair", Self::DirectHiddenSet(2)),
        ("naked single", Self::NakedSingle),
        ("direct hidden triple", Self::DirectHiddenSet(3)),
        ("pointing", Self::Pointing { direct: false }),
        ("claiming", Self::Claiming),
        ("naked pair", Self::NakedSet(2)),
        ("x-wing", Self::Fish(2)),
        ("hidden pair", Self::HiddenSet(2)),
        ("naked triple", Self::NakedSet(3)),
        ("swordfish", Self::Fish(3)),
        ("hidden triple", Self::HiddenSet(3)),
        ("skyscraper", Self::Skyscraper),
        ("two-string kite", Self::TwoStringKite),
        ("turbot fish", Self::TurbotFish { grouped: false }),
        ("grouped turbot fish", Self::TurbotFish { grouped: true }),
        ("empty rectangle", Self::EmptyRectangle),
        ("xy-wing", Self::XyWing),
        ("xyz-wing", Self::Wing(3)),
        ("unique rectangle", Self::UniqueRectangle),
        ("unique loop", Self::UniqueLoop),
        ("naked quad", Self::NakedSet(4)),
        ("jellyfish", Self::Fish(4)),
        ("hidden quad", Self::HiddenSet(4)),
        ("three-link fish", Self::LinkFish(3)),
        ("wxyz-wing", Self::Wing(4)),
        ("bivalue universal grave", Self::BivalueGrave),
        ("four-link fish", Self::LinkFish(4)),
        ("vwxyz-wing", Self::Wing(5)),
        ("aligned pair exclusion", Self::AlignedExclusion(2)),
        ("uvwxyz-wing", Self::Wing(6)),
        ("x-cycle", Self::XCycle),
        ("y-cycle", Self::YCycle),
        ("x-chain", Self::XChain),
        ("forcing chain", Self::ForcingChain),
        ("mixed cycle", Self::MixedCycle),
        ("tuvwxyz-wing", Self::Wing(7)),
        ("aligned triple exclusion", Self::AlignedExclusion(3)),
        ("nishio", Self::Nishio),
        ("multiple chains", Self::MultipleChains),
        ("dynamic chain", Self::DynamicChain),
        ("contradiction", Self::Contradiction),
    ];
}
