//! Sets of cells in which no digit repeats. Most rules are nothing more.

use super::Pattern;
use crate::grid::{Shape, Unit, UnitKind};

/// The rule that a group comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroupKind {
    /// A row, column or box.
    Unit(UnitKind),
    /// A jigsaw's piece, in place of a box.
    Region,
    /// A region besides those.
    ExtraRegion,
    /// A killer's cage.
    Cage,
    /// A rule that goes by a name.
    Pattern(Pattern),
}

/// Which group of a puzzle is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupName {
    /// Its rule.
    pub kind: GroupKind,
    /// Its number among those of that rule, from 0.
    pub index: usize,
}

/// Cells in which no digit repeats. One with a cell for every digit is a *house*: it must hold each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    /// Which group it is.
    pub name: GroupName,
    /// Its cells, in reading order.
    pub cells: Vec<usize>,
}

impl Group {
    /// Numbers the groups of one rule.
    pub(super) fn series(
        kind: GroupKind,
        cell_lists: impl IntoIterator<Item = Vec<usize>>,
    ) -> impl Iterator<Item = Self> {
        let group = move |(index, cells)| Self { name: GroupName { kind, index }, cells };
        cell_lists.into_iter().enumerate().map(group)
    }

    /// Every row, every column or every box.
    pub(super) fn units(shape: Shape, kind: UnitKind) -> impl Iterator<Item = Self> {
        let cells_of = move |unit: Unit| shape.geometry().cells_of(unit).collect();
        Self::series(GroupKind::Unit(kind), shape.units_of_kind(kind).map(cells_of))
    }
}
