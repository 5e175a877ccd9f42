//! What a text states of one puzzle besides its givens.

use std::collections::HashSet;

use sudoku::grid::{Grid, Shape};

use crate::error::{LinkFault, PartFault, Place, ReadError, StatedRule};
use crate::forms::Position;
use crate::forms::cages::{self, Cage, Counted};
use crate::forms::fpuzzles::LeftOut;
use crate::forms::layout::Labels;
use crate::forms::value::{Named, Value};
use crate::words::names::Name;

#[derive(Clone, Default)]
pub struct Rules {
    /// The first sure sign of a rule, other than its name.
    pub stated: Option<(Place, StatedRule)>,
    /// Those of `Variant`'s arguments that need no more work.
    pub arguments: Named,
    /// Whether they come from a link or from `Variant`'s JSON, which states all that there is.
    pub is_all: bool,
    /// As a record states it.
    pub shape: Option<Shape>,
    pub layout: Option<Labels>,
    pub cage_map: Option<Labels>,
    pub totals: Vec<(String, usize)>,
    pub cages: Vec<Cage>,
    /// The cells of those cages.
    pub caged: HashSet<Position>,
    /// Whether a heading has announced cages.
    pub awaits_cages: bool,
    /// `None` unless the text says what kind of puzzle it is.
    pub names: Option<Vec<Name>>,
    pub starts_with_names: bool,
    /// The names in the title over it.
    pub title: Vec<Name>,
    /// A link's first rule that cannot be read.
    pub unread: Option<LinkFault>,
    pub left_out: Option<LeftOut>,
    pub fault: Option<ReadError>,
}

impl Rules {
    pub fn argument(&self, key: &str) -> Option<&Value> {
        self.arguments.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
    }

    /// Whether it has cages, or a part of them.
    pub fn is_killer(&self) -> bool {
        self.cage_map.is_some()
            || !self.cages.is_empty()
            || !self.totals.is_empty()
            || self.awaits_cages
    }

    /// Whether it has the cages, regions or other data of some rule.
    pub fn have_data(&self) -> bool {
        self.layout.is_some() || self.is_killer() || !self.arguments.is_empty()
    }

    pub fn all_names(&self) -> impl Iterator<Item = &Name> {
        self.title.iter().chain(self.names.iter().flatten())
    }

    /// Whether they surely make a puzzle no plain one.
    pub fn are_stated(&self) -> bool {
        self.stated.is_some() || self.names.iter().flatten().next().is_some()
    }

    /// Whether both have a part that a variant has only one of, or a cage on the same cell.
    pub fn clashes(&self, other: &Self) -> bool {
        self.layout.is_some() && other.layout.is_some()
            || self.cage_map.is_some() && other.cage_map.is_some()
            || other.totals.first().is_some_and(|new| self.totals.iter().any(|it| it.0 == new.0))
            || other.awaits_cages && (!self.cages.is_empty() || !self.totals.is_empty())
            || other.caged.iter().any(|cell| self.caged.contains(cell))
            || other.arguments.iter().any(|(key, _)| self.argument(key).is_some())
    }

    /// Whether some givens keep its regions and cages. None fit a map that lacks totals.
    pub fn allow(&self, grid: &Grid) -> bool {
        let is_kept = |labels: &Labels| {
            let total = |label: &str| {
                self.totals.iter().find(|it| it.0 == label && !labels.is_jigsaw()).map(|it| it.1)
            };
            let is_group_kept =
                |(label, cells): (&str, Vec<_>)| label == "." || keeps(grid, total(label), &cells);
            labels.shape.size() == grid.shape().size()
                && labels.groups().into_iter().all(is_group_kept)
        };
        let has_totals = |map: &Labels| map.groups().len() <= self.totals.len() + 1;
        self.cage_map.iter().all(has_totals)
            && [&self.layout, &self.cage_map].into_iter().flatten().all(is_kept)
            && cages::readings(&self.cages, grid.shape()).iter().any(|it| keeps_cages(grid, it))
    }

    pub fn add(&mut self, other: Self) {
        let second = self.layout.as_ref().and(other.layout.as_ref());
        let second = second.or(self.cage_map.as_ref().and(other.cage_map.as_ref()));
        let repeat =
            second.map(|it| ReadError::new(it.place, PartFault::Repeated("regions".into())));
        self.fault = self.fault.take().or(other.fault).or(repeat);
        self.stated = self.stated.take().or(other.stated);
        self.arguments.extend(other.arguments);
        self.is_all |= other.is_all;
        self.shape = self.shape.or(other.shape);
        self.layout = self.layout.take().or(other.layout);
        self.cage_map = self.cage_map.take().or(other.cage_map);
        self.totals.extend(other.totals);
        self.cages.extend(other.cages);
        self.caged.extend(other.caged);
        self.awaits_cages |= other.awaits_cages;
        if let Some(names) = other.names {
            self.names.get_or_insert_default().extend(names);
        }
        if self.title.is_empty() {
            self.title = other.title;
        }
        self.unread = self.unread.take().or(other.unread);
        self.left_out = self.left_out.take().or(other.left_out);
    }

    /// How many cages, totals and names it has.
    pub fn count(&self) -> usize {
        self.cages.len() + self.totals.len() + self.names.as_ref().map_or(0, Vec::len)
    }

    /// About how many values a copy of it takes.
    pub fn weight(&self) -> usize {
        let cells = self.cages.iter().map(|cage| cage.cells.len());
        self.count() + cells.chain(self.arguments.iter().map(|it| it.1.weight())).sum::<usize>()
    }
}

pub fn keeps_cages(grid: &Grid, cages: &[Counted]) -> bool {
    cages.iter().all(|(total, cells)| keeps(grid, Some(*total), cells))
}

/// Whether no given repeats in some cells, and their total can still be made.
fn keeps(grid: &Grid, total: Option<usize>, cells: &[Position]) -> bool {
    let size = grid.shape().size();
    let digit = |&(row, col): &Position| grid.cells().get(row * size + col).map(|&it| it.into());
    let mut digits: Vec<usize> = cells.iter().filter_map(digit).filter(|&it| it > 0).collect();
    let (blanks, sum) = (cells.len() - digits.len(), digits.iter().sum::<usize>());
    digits.sort_unstable();
    digits.is_sorted_by(|a, b| a < b)
        && total.is_none_or(|total| (sum + blanks..=sum + blanks * size).contains(&total))
}
