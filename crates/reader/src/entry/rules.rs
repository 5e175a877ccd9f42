//! What a text states of one puzzle besides its givens.

use std::collections::HashSet;

use sudoku::grid::{Grid, Shape};

use crate::error::{Place, ReadError, RuleFault, StatedRule};
use crate::forms::cages::{self, Counted};
use crate::forms::{Cage, Labels, LeftOut, Named, Position};
use crate::words::Name;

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
    /// The names in the title over it.
    pub title: Vec<Name>,
    pub left_out: Option<LeftOut>,
    pub fault: Option<ReadError>,
}

impl Rules {
    pub fn has(&self, argument: &str) -> bool {
        self.arguments.iter().any(|(known, _)| *known == argument)
    }

    pub fn could_stand_alone(&self) -> bool {
        let has_cages = self.cage_map.is_some() || self.cages.len() > 1 && self.stated.is_some();
        has_cages || self.layout.is_some() || !self.arguments.is_empty()
    }

    /// Whether it has cages, or a part of them.
    pub fn is_killer(&self) -> bool {
        let has_lists = !self.cages.is_empty() || !self.totals.is_empty();
        has_lists || self.cage_map.is_some() || self.awaits_cages
    }

    /// Whether it has the cages, regions or other data of some rule.
    pub fn have_data(&self) -> bool {
        self.layout.is_some() || self.is_killer() || !self.arguments.is_empty()
    }

    /// The first sign of a rule: a name that counts, or what is stated.
    pub fn first_sign(&self, counts: impl Fn(&Name) -> bool) -> Option<(Place, StatedRule)> {
        let name = self.title.iter().chain(self.names.iter().flatten()).find(|it| counts(it));
        let named = name.map(|name| (name.place, name.source.clone()));
        named.into_iter().chain(self.stated.clone()).min_by_key(|(place, _)| place.line)
    }

    /// Whether they surely make a puzzle no plain one.
    pub fn are_stated(&self) -> bool {
        self.stated.is_some() || self.names.iter().flatten().next().is_some()
    }

    /// A part that both have, and that a variant has only one of.
    fn shared(&self, other: &Self) -> Option<&'static str> {
        let is_mapped = self.layout.is_some() && other.layout.is_some()
            || self.cage_map.is_some() && other.cage_map.is_some();
        let mut keys = other.arguments.iter().map(|&(key, _)| key);
        keys.find(|key| self.has(key)).or(is_mapped.then_some("regions"))
    }

    /// Whether both have such a part, or a cage on the same cell.
    pub fn clashes(&self, other: &Self) -> bool {
        self.shared(other).is_some()
            || other.totals.first().is_some_and(|new| self.totals.iter().any(|it| it.0 == new.0))
            || other.awaits_cages && (!self.cages.is_empty() || !self.totals.is_empty())
            || other.caged.iter().any(|cell| self.caged.contains(cell))
    }

    /// Whether some givens keep its regions and cages. None fit a map that lacks totals.
    pub fn allow(&self, grid: &Grid) -> bool {
        let is_kept = |labels: &Labels| {
            let total = |label: &str| self.totals.iter().find(|it| it.0 == label).map(|it| it.1);
            let keeps = |(label, cells): (&str, Vec<_>)| match total(label) {
                _ if labels.is_jigsaw() => keeps(grid, None, &cells),
                Some(total) => keeps(grid, Some(total), &cells),
                None => label == ".",
            };
            labels.shape.size() == grid.shape().size() && labels.groups().into_iter().all(keeps)
        };
        self.layout.iter().chain(&self.cage_map).all(is_kept)
            && cages::readings(&self.cages, grid.shape()).iter().any(|it| keeps_cages(grid, it))
    }

    pub fn add(&mut self, other: Self, place: Place) {
        let repeat = self.shared(&other).map(|it| ReadError::new(place, RuleFault::Repeated(it)));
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
        self.left_out = self.left_out.take().or(other.left_out);
    }

    /// How many cages, totals and names it has.
    pub fn count(&self) -> usize {
        self.cages.len() + self.totals.len() + self.names.as_ref().map_or(0, Vec::len)
    }

    /// About how much memory a copy of its data takes.
    pub fn weight(&self) -> usize {
        let values = self.arguments.iter().map(|it| it.1.to_string().len());
        values.chain(self.cages.iter().map(|it| it.cells.len())).sum::<usize>() + self.count()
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
