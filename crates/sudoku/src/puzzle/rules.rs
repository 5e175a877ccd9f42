//! What a variant asks beyond rows, columns and boxes.

use super::{Cage, Group, GroupKind, Pattern};
use crate::clues::{Ban, Clue};
use crate::grid::{DigitSet, Shape, UnitKind};

/// A variant's rules. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The rules that go by a name.
    pub patterns: Vec<Pattern>,
    /// The cells of each piece of a jigsaw. If there are any, they replace the boxes.
    pub regions: Vec<Vec<usize>>,
    /// More cells in which no digit repeats.
    pub extra_regions: Vec<Vec<usize>>,
    /// They may overlap, or leave gaps.
    pub cages: Vec<Cage>,
    /// Lines, dots and the like.
    pub clues: Vec<Clue>,
    /// The digits allowed in each cell; or nothing, to allow all everywhere.
    pub allowed: Vec<DigitSet>,
}

impl Rules {
    /// Every group, houses first. Rows lead, then columns, then boxes or regions.
    pub(super) fn groups(&self, shape: Shape) -> Vec<Group> {
        let kinds = &UnitKind::ALL[..if self.regions.is_empty() { 3 } else { 2 }];
        let mut groups: Vec<_> = kinds.iter().flat_map(|&kind| Group::units(shape, kind)).collect();
        groups.extend(Group::series(GroupKind::Region, self.regions.iter().cloned()));
        for &pattern in &self.patterns {
            groups.extend(Group::series(GroupKind::Pattern(pattern), pattern.groups(shape)));
        }
        groups.extend(Group::series(GroupKind::ExtraRegion, self.extra_regions.iter().cloned()));
        let cages = self.cages.iter().map(|cage| cage.cells.clone());
        groups.extend(Group::series(GroupKind::Cage, cages));
        groups.sort_by_key(|group| group.cells.len() < shape.size());
        groups
    }

    pub(super) fn bans(&self) -> impl Iterator<Item = Ban> {
        self.patterns
            .iter()
            .filter_map(|&it| if let Pattern::Ban(ban) = it { Some(ban) } else { None })
    }

    pub(super) fn are_exact_cover(&self) -> bool {
        // Every field is named, so that a new one cannot be overlooked.
        let Self { patterns: _, regions: _, extra_regions: _, allowed: _, cages, clues } = self;
        cages.is_empty() && clues.is_empty() && self.bans().next().is_none()
    }

    /// Whether the searches can rely on every cell, size and digit here.
    pub(super) fn fit(&self, shape: Shape) -> bool {
        let is_group = |cells: &Vec<usize>| {
            (1..=shape.size()).contains(&cells.len())
                && cells.is_sorted_by(|a, b| a < b)
                && cells.iter().all(|&cell| cell < shape.cell_count())
        };
        let is_tiled = self.regions.len() == shape.size()
            && shape.is_tiled_by(self.regions.iter().map(Vec::as_slice));
        let cages = self.cages.iter().map(|cage| &cage.cells);
        self.regions.iter().chain(&self.extra_regions).chain(cages).all(is_group)
            && (self.regions.is_empty() || is_tiled)
            && self.cages.iter().all(|cage| cage.total as usize <= shape.cell_count())
            && self.clues.iter().all(|clue| clue.shape() == shape)
            && [0, shape.cell_count()].contains(&self.allowed.len())
            && self.allowed.iter().all(|set| set.is_within(DigitSet::up_to(shape.size())))
    }
}
