//! What a puzzle is: givens, the rules that a solution must obey, and the digits left to each cell.

mod cage;
mod group;
mod pattern;
mod rules;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use cage::Cage;
pub use group::{Group, GroupKind, GroupName};
pub use pattern::Pattern;
pub use rules::Rules;

use crate::clues::{Ban, Clue};
use crate::constraints::{Equation, Model};
use crate::grid::{Candidates, Cells, DigitSet, Draft, Grid, Shape};

/// A puzzle of any size. Unless it is a variant, its only rule is that each row, column and box
/// holds every digit once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    rules: Option<Arc<Rules>>,
}

impl Puzzle {
    /// A puzzle with more rules. Returns `None` unless they fit the grid.
    pub fn variant(givens: Grid, rules: Rules) -> Option<Self> {
        let fits = rules.fit(givens.shape());
        fits.then(|| Self { givens, rules: (rules != Rules::default()).then(|| Arc::new(rules)) })
    }

    /// The same puzzle with more givens, each a cell and its digit.
    pub fn with_givens(&self, more: impl IntoIterator<Item = (usize, u8)>) -> Self {
        let mut givens = self.givens.cells().to_vec();
        more.into_iter().for_each(|(cell, digit)| givens[cell] = digit);
        Self { givens: Grid::from_checked(self.shape(), &givens), rules: self.rules.clone() }
    }

    /// The same puzzle with more cages, which must fit it.
    pub fn with_cages(&self, more: Vec<Cage>) -> Self {
        self.changed(|rules| rules.cages.extend(more))
    }

    /// The same puzzle, with some digits not allowed in a cell.
    pub fn ruling_out(&self, cell: usize, digits: DigitSet) -> Self {
        self.changed(|rules| {
            rules.allowed.resize(self.shape().cell_count(), DigitSet::up_to(self.shape().size()));
            rules.allowed[cell] -= digits;
        })
    }

    fn changed(&self, change: impl FnOnce(&mut Rules)) -> Self {
        let mut rules = self.rules.as_deref().cloned().unwrap_or_default();
        change(&mut rules);
        Self { givens: self.givens.clone(), rules: Some(Arc::new(rules)) }
    }

    /// The same puzzle, with the groups that its rules imply as extra regions. They speed a search,
    /// but would puzzle whoever reads a conflict or a trace.
    pub fn with_implied_regions(&self) -> Self {
        let patterns = self.rules.iter().flat_map(|rules| &rules.patterns);
        let implied = patterns.flat_map(|pattern| pattern.implied_groups(self.shape()));
        let implied: Vec<_> =
            implied.chain(self.clues().iter().filter_map(Clue::implied_group)).collect();
        if implied.is_empty() {
            self.clone()
        } else {
            self.changed(|rules| rules.extra_regions.extend(implied))
        }
    }

    /// Its groups alone, with the digits in order in one house. Any solution of the puzzle is one of
    /// this, once its digits are renamed.
    pub fn skeleton(&self) -> Self {
        // Every field is named, so that none that tells digits apart can slip in.
        let Rules { mut patterns, regions, extra_regions, cages, clues: _, allowed: _ } =
            self.rules.as_deref().cloned().unwrap_or_default();
        patterns.retain(|pattern| !matches!(pattern, Pattern::Ban(_)));
        let mut rules = Rules { patterns, regions, extra_regions, ..Rules::default() };
        let (shape, groups) = (self.shape(), rules.groups(self.shape()));
        rules.extra_regions.extend(cages.into_iter().map(|cage| cage.cells));
        // The house whose cells are in most groups says most. A few cages hardly matter.
        let mut memberships = vec![0; shape.cell_count()];
        groups.iter().flat_map(|group| &group.cells).for_each(|&cell| memberships[cell] += 1);
        let houses = groups.iter().map(|group| &group.cells).filter(|it| it.len() == shape.size());
        let house = houses.max_by_key(|it| it.iter().map(|&cell| memberships[cell]).sum::<usize>());
        let mut givens = vec![0; shape.cell_count()];
        (1..).zip(house.into_iter().flatten()).for_each(|(digit, &cell)| givens[cell] = digit);
        Self { givens: Grid::from_checked(shape, &givens), rules: Some(Arc::new(rules)) }
    }

    /// Whether it is a variant that says little beyond its [skeleton](Self::skeleton).
    pub fn is_mostly_skeleton(&self) -> bool {
        let (size, givens) = (self.shape().size(), self.givens.cells());
        let is_marked = |&cell: &usize| givens[cell] != 0 || self.allowed(cell).len() < size;
        let marked = (0..givens.len()).filter(is_marked).count();
        self.is_variant() && marked <= size && !self.is_mostly_constrained()
    }

    /// The digits known from the start.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The shape of the boxes, and so the size.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Whether it has any rule but those of rows, columns and boxes.
    pub fn is_variant(&self) -> bool {
        self.rules.is_some()
    }

    /// The 81 givens, if they say all there is to know. The vector engines and `logic` assume so.
    pub fn as_classic(&self) -> Option<&Cells> {
        let is_classic = self.shape() == Shape::CLASSIC && !self.is_variant();
        self.givens.cells().try_into().ok().filter(|_| is_classic)
    }

    /// Every set of cells in which no digit repeats, houses first. Rows lead, then columns, then
    /// boxes or regions.
    pub fn groups(&self) -> Vec<Group> {
        self.rules.as_deref().unwrap_or(&Rules::default()).groups(self.shape())
    }

    /// The cages, if it is a killer.
    pub fn cages(&self) -> &[Cage] {
        self.rules.as_ref().map_or(&[], |rules| &rules.cages)
    }

    /// Its clues.
    pub fn clues(&self) -> &[Clue] {
        self.rules.as_ref().map_or(&[], |rules| &rules.clues)
    }

    /// Its rules against neighbours.
    pub fn bans(&self) -> impl Iterator<Item = Ban> {
        self.rules.iter().flat_map(|rules| rules.bans())
    }

    /// Whether it asks for anything that is neither exact cover nor a cage.
    pub fn has_clues_or_bans(&self) -> bool {
        !self.clues().is_empty() || self.bans().next().is_some()
    }

    /// The cells of each piece, if it is a jigsaw.
    pub fn regions(&self) -> &[Vec<usize>] {
        self.rules.as_ref().map_or(&[], |rules| &rules.regions)
    }

    /// Gives a model all that the puzzle asks beyond its groups and candidates.
    pub fn state(&self, model: &mut Model) {
        for Cage { total, cells } in self.cages() {
            model.require(Equation::of_total(cells, *total as i32));
        }
        self.clues().iter().for_each(|clue| clue.state(model));
        self.bans().for_each(|ban| ban.state(self.clues(), model));
    }

    /// Whether cages cover half of its blanks, or clues a quarter, or it has a ban.
    pub fn is_mostly_constrained(&self) -> bool {
        let givens = self.givens.cells();
        let blanks = givens.iter().filter(|&&digit| digit == 0).count();
        let covered = |cells: &mut dyn Iterator<Item = &usize>| {
            cells.filter(|&&cell| givens[cell] == 0).collect::<BTreeSet<_>>().len()
        };
        2 * covered(&mut self.cages().iter().flat_map(|cage| &cage.cells)) >= blanks
            || 4 * covered(&mut self.clues().iter().flat_map(Clue::cells)) >= blanks
            || self.bans().next().is_some()
    }

    /// Whether its groups and candidates are all that it asks, so that exact cover can say it all.
    pub fn is_exact_cover(&self) -> bool {
        self.rules.as_deref().is_none_or(Rules::are_exact_cover)
    }

    /// The digits that a cell is allowed, whatever the other cells hold.
    pub fn allowed(&self, cell: usize) -> DigitSet {
        let listed = self.rules.as_ref().and_then(|rules| rules.allowed.get(cell));
        listed.copied().unwrap_or(DigitSet::up_to(self.shape().size()))
    }

    /// For each cell, the digits that it is allowed and that no peer holds; none if it is filled.
    pub fn candidates(&self) -> Vec<DigitSet> {
        let givens = self.givens.cells();
        if !self.is_variant() {
            let draft = Draft::new(&self.givens);
            return (0..givens.len()).map(|cell| draft.candidates(cell)).collect();
        }
        let open = |cell| if givens[cell] == 0 { self.allowed(cell) } else { DigitSet::EMPTY };
        let mut sets: Vec<_> = (0..givens.len()).map(open).collect();
        for Group { cells, .. } in self.groups() {
            let held = cells.iter().map(|&cell| givens[cell]).collect();
            cells.iter().for_each(|&cell| sets[cell] -= held);
        }
        sets
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self { givens, rules: None }
    }
}

impl From<Cells> for Puzzle {
    fn from(givens: Cells) -> Self {
        Grid::from(givens).into()
    }
}
