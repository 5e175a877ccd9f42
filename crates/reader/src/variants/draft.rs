//! What is known of one variant so far. A part of one, such as a cage, is a draft too.

use std::collections::HashSet;

use sudoku::grid::{Grid, Shape};

use crate::error::{
    LinkFault, MAX_LINE_BYTES, PartFault, Place, ReadError, ReadFault, StatedRule, Stretch,
    VariantFault,
};
use crate::lookalike::is_full;
use crate::span::Span;
use crate::variant_forms::cages::{self, Cage};
use crate::variant_forms::layout::Labels;
use crate::variant_forms::titles::Mentions;
use crate::variant_forms::{Position, Value};

/// Of cages, totals and names together. It is far more than `Variant` takes.
const MOST_PARTS: usize = 20_000;

/// What parts a draft from the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Nothing,
    Blank,
    /// One after a blank line, which may be a title.
    Comment,
    Title,
}

/// A variant or rule that the text names, and how it does.
#[derive(Clone)]
pub struct Name {
    pub word: String,
    pub is_sure: bool,
    pub place: Place,
    pub source: StatedRule,
}

impl Name {
    pub fn all(mentions: Mentions, place: Place, source: &StatedRule) -> Vec<Self> {
        let name = |(word, is_sure)| Self { word, is_sure, place, source: source.clone() };
        mentions.names.into_iter().map(name).collect()
    }

    pub fn in_title(title: Span) -> Vec<Self> {
        let (place, source) = (title.place, StatedRule::Title(title.trim().excerpt()));
        let name = |word| Self { word, is_sure: true, place, source: source.clone() };
        Mentions::in_title(title).into_iter().map(name).collect()
    }
}

#[derive(Default)]
pub struct Draft {
    /// The numbers of its first and last lines.
    pub lines: (u64, u64),
    pub gap: Gap,
    /// Whether it is all of a puzzle, so that no line after it adds to it.
    pub is_whole: bool,
    /// Those of `Variant`'s arguments that need no more work.
    pub arguments: Vec<(String, Value)>,
    /// As a record states it.
    pub size: Option<Shape>,
    pub givens: Option<Grid>,
    pub layout: Option<Labels>,
    pub cage_map: Option<Labels>,
    pub totals: Vec<(String, usize)>,
    pub cages: Vec<Cage>,
    /// The cells of those cages.
    pub caged: HashSet<Position>,
    /// `None` unless the text says what kind of puzzle it is.
    pub names: Option<Vec<Name>>,
    pub starts_with_names: bool,
    /// The names in the title over it.
    pub title: Vec<Name>,
    pub fault: Option<VariantFault>,
}

impl Draft {
    pub fn at(Place { line, .. }: Place) -> Self {
        Self { lines: (line, line), ..Self::default() }
    }

    pub fn of_whole(arguments: Result<Value, VariantFault>, place: Place) -> Self {
        let whole = Self { is_whole: true, ..Self::at(place) };
        match arguments {
            Ok(Value::Record(arguments)) => Self { arguments, ..whole },
            other => Self { fault: other.err(), ..whole },
        }
    }

    pub fn of_fault(fault: PartFault, place: Place) -> Self {
        Self { fault: Some(VariantFault::Part(place, fault)), ..Self::at(place) }
    }

    pub fn of_names(names: Vec<Name>, place: Place) -> Self {
        Self { names: Some(names), starts_with_names: true, ..Self::at(place) }
    }

    pub fn of_heading(layout: Option<Labels>, names: Option<Vec<Name>>) -> Self {
        Self { layout, names, ..Self::default() }
    }

    pub fn of_argument(key: &str, value: Value, place: Place) -> Self {
        Self { arguments: vec![(key.into(), value)], ..Self::at(place) }
    }

    pub fn of_cages(cages: Vec<Cage>, place: Place) -> Self {
        let caged = cages.iter().flat_map(|cage| &cage.cells).copied().collect();
        Self { cages, caged, ..Self::at(place) }
    }

    pub fn of_labels(labels: Labels) -> Self {
        let draft = Self::at(labels.place);
        match labels.is_jigsaw() {
            true => Self { layout: Some(labels), ..draft },
            false => Self { cage_map: Some(labels), ..draft },
        }
    }

    /// What the reader of plain puzzles found. It knows a rule in more forms than are read here.
    pub fn of_grid(found: Result<Grid, ReadError>, place: Place) -> Self {
        let error = match found {
            Ok(grid) => return Self { givens: Some(grid), ..Self::at(place) },
            Err(error) => error,
        };
        let place = error.place.unwrap_or(place);
        match *error.fault {
            ReadFault::LoneRule(StatedRule::Cage, _) => Self::of_fault(PartFault::BareCages, place),
            ReadFault::LoneRule(StatedRule::Layout { regions, size }, _)
                if regions.len() <= size + 1 =>
            {
                Self::of_labels(Labels::of_regions(&regions, place))
            }
            ReadFault::LoneRule(rule, _) => Self::of_fault(PartFault::Unread(rule), place),
            ReadFault::Rule(rule) => {
                Self { is_whole: true, ..Self::of_fault(PartFault::Unread(rule), place) }
            }
            _ => Self { fault: Some(VariantFault::Plain(error)), ..Self::at(place) },
        }
    }

    pub fn argument(&self, key: &str) -> Option<&Value> {
        self.arguments.iter().find(|(known, _)| known == key).map(|(_, value)| value)
    }

    pub fn is_damaged_grid(&self) -> bool {
        matches!(self.fault, Some(VariantFault::Plain(_)))
    }

    /// Whether it may be no puzzle at all, but a hash, or a link to a puzzle's source.
    pub fn is_stray(&self) -> bool {
        self.is_damaged_grid() || matches!(self.fault, Some(VariantFault::Link(LinkFault::Short)))
    }

    /// As [`Self::is_stray`], or it may be a solution.
    pub fn is_doubtful(&self) -> bool {
        self.is_stray() || self.givens.as_ref().is_some_and(is_full)
    }

    pub fn has_bare_cages(&self) -> bool {
        matches!(self.fault, Some(VariantFault::Part(_, PartFault::BareCages)))
    }

    /// Whether it has givens, or what is left of them.
    pub fn has_givens(&self) -> bool {
        self.givens.is_some() || self.argument("givens").is_some() || self.is_damaged_grid()
    }

    /// Whether it has cages, or a part of them.
    pub fn is_killer(&self) -> bool {
        self.cage_map.is_some() || !self.cages.is_empty() || !self.totals.is_empty()
    }

    /// Whether it has the cages, regions or other data of some rule.
    pub fn has_rule_data(&self) -> bool {
        self.layout.is_some()
            || self.is_killer()
            || self.arguments.iter().any(|(key, _)| key != "givens" && key != "box")
    }

    /// Whether it is givens and nothing else, in no record.
    pub fn is_plain(&self) -> bool {
        self.givens.is_some()
            && self.fault.is_none()
            && !self.has_rule_data()
            && self.names.is_none()
            && self.title.is_empty()
            && !self.is_whole
    }

    pub fn is_only_marks(&self) -> bool {
        self.arguments.len() == 1
            && self.argument("candidates").is_some()
            && self.givens.is_none()
            && self.title.is_empty()
    }

    /// Whether it is a puzzle by itself, and no mere line of one.
    pub fn is_puzzle(&self) -> bool {
        self.is_whole
            || self.givens.is_some()
            || self.layout.is_some()
            || self.cages.len() > 1
            || self.cage_map.is_some()
            || !self.arguments.is_empty()
    }

    pub fn is_caged_all_over(&self) -> bool {
        self.caged.len() == Shape::CLASSIC.cell_count()
    }

    /// Whether both have a part that a variant has only one of, or a cage on the same cell.
    pub fn clashes(&self, other: &Self) -> bool {
        self.has_givens() && other.has_givens()
            || self.layout.is_some() && other.layout.is_some()
            || self.cage_map.is_some() && other.cage_map.is_some()
            || other.totals.first().is_some_and(|new| self.totals.iter().any(|it| it.0 == new.0))
            || other.caged.iter().any(|cell| self.caged.contains(cell))
            || other.arguments.iter().any(|(key, _)| self.argument(key).is_some())
    }

    /// Whether the givens of either keep the rules of the other.
    pub fn fits(&self, other: &Self) -> bool {
        let keeps =
            |givens: &Self, rules: &Self| givens.givens.as_ref().is_none_or(|it| rules.allows(it));
        self.fault.is_none() && other.fault.is_none() && keeps(self, other) && keeps(other, self)
    }

    pub fn allows(&self, grid: &Grid) -> bool {
        let (shape, size) = (grid.shape(), grid.shape().size());
        let allows = |total: Option<usize>, cells: &[Position]| {
            let digit = |&(row, col): &Position| grid.cells().get(row * size + col).copied();
            let mut digits: Vec<_> = cells.iter().filter_map(digit).filter(|&it| it > 0).collect();
            let (blanks, sum) =
                (cells.len() - digits.len(), digits.iter().map(|&it| it as usize).sum::<usize>());
            digits.sort_unstable();
            digits.is_sorted_by(|a, b| a < b)
                && total.is_none_or(|total| (sum + blanks..=sum + blanks * size).contains(&total))
        };
        let is_kept = |labels: &Labels| {
            let total = |label| {
                self.totals.iter().find(|it| it.0 == label && !labels.is_jigsaw()).map(|it| it.1)
            };
            labels.shape.size() == size
                && labels
                    .groups()
                    .iter()
                    .all(|&(label, ref cells)| label == "." || allows(total(label), cells))
        };
        [&self.layout, &self.cage_map].into_iter().flatten().all(is_kept)
            && cages::from_zero(&self.cages, shape)
                .iter()
                .all(|(total, cells)| allows(Some(*total), cells))
    }

    /// A copy of what it states, which is all of it if it has no fault.
    pub fn copy(&self) -> Self {
        Self {
            arguments: self.arguments.clone(),
            givens: self.givens.clone(),
            layout: self.layout.clone(),
            cage_map: self.cage_map.clone(),
            totals: self.totals.clone(),
            cages: self.cages.clone(),
            caged: self.caged.clone(),
            names: self.names.clone(),
            title: self.title.clone(),
            fault: None,
            ..*self
        }
    }

    pub fn add(&mut self, other: Self) {
        self.lines = (self.lines.0.min(other.lines.0), self.lines.1.max(other.lines.1));
        self.is_whole |= other.is_whole;
        // Some cages in bare numbers pass for damaged rows.
        if self.fault.is_none() || other.has_bare_cages() && !self.has_bare_cages() {
            self.fault = other.fault;
        }
        self.arguments.extend(other.arguments);
        self.size = self.size.or(other.size);
        self.givens = self.givens.take().or(other.givens);
        self.layout = self.layout.take().or(other.layout);
        self.cage_map = self.cage_map.take().or(other.cage_map);
        self.totals.extend(other.totals);
        self.cages.extend(other.cages);
        self.caged.extend(other.caged);
        if let Some(names) = other.names {
            self.names.get_or_insert_default().extend(names);
        }
        if self.title.is_empty() {
            self.title = other.title;
        }
    }

    /// Fails if it has grown past any real puzzle.
    pub fn check_length(&self) -> Result<(), ReadError> {
        let parts = self.cages.len() + self.totals.len() + self.names.as_ref().map_or(0, Vec::len);
        let start = Place { line: self.lines.0, column: 1 };
        let fault = || ReadError::new(start, ReadFault::TooManyParts(MOST_PARTS));
        if parts > MOST_PARTS { Err(fault()) } else { Ok(()) }
    }

    /// Fails if so many copies of it would not fit in memory.
    pub fn check_copies(&self, count: usize) -> Result<(), ReadError> {
        let cells: usize = self.cages.iter().map(|cage| cage.cells.len()).sum();
        let values: usize = self.arguments.iter().map(|(_, value)| value.weight()).sum();
        let weight = cells + values + self.totals.len() + self.names.as_ref().map_or(0, Vec::len);
        let start = Place { line: self.lines.0, column: 1 };
        let fault = || ReadError::new(start, ReadFault::TooLong(Stretch::Variant));
        if weight.saturating_mul(count) > MAX_LINE_BYTES { Err(fault()) } else { Ok(()) }
    }
}
