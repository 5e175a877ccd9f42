//! What is known of one puzzle so far. A part of one, such as a cage, is an entry too.

mod arguments;
mod grouping;
mod rules;
mod solutions;

use std::cmp::Reverse;
use std::sync::LazyLock;

use sudoku::grid::{Grid, Shape};

pub use self::arguments::Arguments;
pub use self::grouping::Grouping;
pub use self::rules::Rules;
pub use self::solutions::Solutions;
use crate::error::{FormFault, LinkFault, PartFault, Place, ReadError, ReadFault, StatedRule};
use crate::forms::cages::Cage;
use crate::forms::cells::is_full;
use crate::forms::fpuzzles::Published;
use crate::forms::layout::Labels;
use crate::forms::value::{Named, Value};
use crate::words::names::Name;
use crate::words::roles::Role;

/// What stands between a part and the one before it. A greater gap parts them more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    /// The fewest brackets and elements that were open on the way.
    pub depth: Reverse<u8>,
    pub spacing: Spacing,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    BlankLines(u8),
    /// One after a blank line, which may be a title.
    Comment,
    Title,
}

impl Default for Spacing {
    fn default() -> Self {
        Self::BlankLines(0)
    }
}

impl Gap {
    pub fn and(self, other: Self) -> Self {
        Self { depth: self.depth.max(other.depth), spacing: self.spacing.max(other.spacing) }
    }

    pub fn is_unspaced(self) -> bool {
        self.spacing == Spacing::default()
    }
}

/// How likely some givens are to be the puzzle of their line or record. Damaged ones outrank a
/// full grid, so that a solution is never taken in its puzzle's place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Full,
    /// They may never have been a puzzle, but a hash or an id.
    FarOff,
    Damaged,
    Puzzle,
}

#[derive(Clone)]
pub struct Entry {
    pub start: Place,
    pub last_line: u64,
    pub gap: Gap,
    /// What the text calls its grid.
    pub role: Role,
    /// Whether it is all of a puzzle, so that no line after it adds to it.
    pub is_whole: bool,
    /// They may be of a size that was not asked for, which only their rules can confirm.
    pub givens: Option<Result<Grid, ReadError>>,
    /// A plain puzzle has none, and so needs no memory for them.
    rules: Option<Box<Rules>>,
}

impl Entry {
    #[inline]
    pub fn at(start: Place) -> Self {
        let (gap, role, is_whole, givens, rules) = Default::default();
        Self { start, last_line: start.line, gap, role, is_whole, givens, rules }
    }

    /// Givens, or the layout that their digits draw.
    #[inline]
    pub fn of_grid(grid: Result<Grid, ReadError>, place: Place) -> Self {
        match grid.as_ref().ok().and_then(|grid| Labels::of_digits(grid, place)) {
            Some(labels) => Self::of_labels(labels),
            None => Self { givens: Some(grid), ..Self::at(place) },
        }
    }

    /// What is left of some givens.
    pub fn of_damage(fault: ReadFault, place: Place) -> Self {
        Self::of_grid(Err(ReadError::new(place, fault)), place)
    }

    /// With no `stated` rule, it is too doubtful to keep givens from being a plain puzzle.
    pub fn of_rules(rules: Rules, stated: Option<StatedRule>, place: Place) -> Self {
        let rules = Rules { stated: stated.map(|rule| (place, rule)), ..rules };
        Self { rules: Some(Box::new(rules)), ..Self::at(place) }
    }

    pub fn of_fault(fault: PartFault, stated: Option<StatedRule>, place: Place) -> Self {
        let fault = Some(ReadError::new(place, fault));
        Self::of_rules(Rules { fault, ..Rules::default() }, stated, place)
    }

    /// A rule that the text states, but not in a form that is read.
    pub fn of_unread(rule: StatedRule, place: Place) -> Self {
        Self::of_fault(PartFault::Unread(rule.clone()), Some(rule), place)
    }

    /// A form that holds a whole variant.
    pub fn of_form(
        form: Result<Named, FormFault>,
        stated: Option<StatedRule>,
        place: Place,
    ) -> Self {
        let rules = match form {
            Ok(arguments) => Rules { arguments, ..Rules::default() },
            Err(fault) => Rules { fault: Some(ReadError::new(None, fault)), ..Rules::default() },
        };
        Self::of_rules(rules, stated, place).whole()
    }

    pub fn of_link(link: Result<Published, LinkFault>, place: Place) -> Self {
        match link {
            Ok(Published { givens, arguments, unread, left_out }) => {
                let rules = Rules { arguments, unread, left_out, is_all: true, ..Rules::default() };
                let entry = Self::of_rules(rules, Some(StatedRule::Link), place);
                Self { givens: Some(Ok(givens)), ..entry.whole() }
            }
            Err(fault) => Self::of_form(Err(FormFault::Link(fault)), None, place),
        }
    }

    pub fn of_names(names: Vec<Name>, place: Place) -> Self {
        let rules = Rules { names: Some(names), starts_with_names: true, ..Rules::default() };
        Self::of_rules(rules, None, place)
    }

    /// Single cells alone may be a player's moves.
    pub fn of_cages(cages: Vec<Cage>, place: Place) -> Self {
        let stated = cages.iter().any(|cage| cage.cells.len() > 1).then_some(StatedRule::Cage);
        let caged = cages.iter().flat_map(|cage| &cage.cells).copied().collect();
        Self::of_rules(Rules { cages, caged, ..Rules::default() }, stated, place)
    }

    pub fn of_labels(labels: Labels) -> Self {
        let (place, mut rules) = (labels.place, Rules::default());
        let (slot, stated) = match labels.is_jigsaw() {
            true => (&mut rules.layout, StatedRule::Jigsaw),
            false => (&mut rules.cage_map, StatedRule::CageMap),
        };
        let stated = Some(stated).filter(|_| !labels.is_boxes());
        *slot = Some(labels);
        Self::of_rules(rules, stated, place)
    }

    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        static NONE: LazyLock<Rules> = LazyLock::new(Rules::default);
        self.rules.as_deref().unwrap_or_else(|| &NONE)
    }

    pub fn rules_mut(&mut self) -> &mut Rules {
        self.rules.get_or_insert_default()
    }

    #[inline]
    pub fn is_only_givens(&self) -> bool {
        self.rules.is_none()
    }

    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.givens.as_ref()?.as_ref().ok()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.grid().is_some_and(is_full)
    }

    pub fn rank(&self, shape: Shape) -> Option<Rank> {
        let is_far_off = |fault: &ReadFault| match *fault {
            ReadFault::CellCount { found, .. } => found.abs_diff(shape.cell_count()) > shape.size(),
            _ => matches!(fault, ReadFault::RowLength { .. } | ReadFault::NotAPuzzle(_)),
        };
        Some(match self.givens.as_ref()? {
            Ok(grid) if is_full(grid) => Rank::Full,
            Ok(grid) if grid.shape() == shape => Rank::Puzzle,
            Ok(grid) if grid.shape().size() < 6 => Rank::FarOff,
            Err(error) if is_far_off(&error.fault) => Rank::FarOff,
            _ => Rank::Damaged,
        })
    }

    /// Whether it is a puzzle by itself, if a damaged one, and no mere line of one.
    pub fn is_puzzle(&self) -> bool {
        let is_enough = |rules: &Rules| {
            rules.layout.is_some()
                || rules.cage_map.is_some()
                || rules.cages.len() > 1 && rules.stated.is_some()
                || !rules.arguments.is_empty()
        };
        self.is_whole || self.givens.is_some() || is_enough(self.rules())
    }

    /// Whether it is a link that holds no puzzle, and may only say where one came from.
    pub fn is_short_link(&self) -> bool {
        let is_short = |it: &ReadError| {
            matches!(*it.fault, ReadFault::Form(FormFault::Link(LinkFault::Short)))
        };
        self.rules().fault.as_ref().is_some_and(is_short)
    }

    /// Its cells' candidates, if it is pencil marks and nothing else.
    pub fn pencil_marks(&self) -> Option<&[Value]> {
        let rules = self.rules();
        let [("candidates", Value::List(cells))] = &rules.arguments[..] else { return None };
        let is_alone = self.givens.is_none() && rules.all_names().next().is_none();
        (is_alone && matches!(rules.stated, Some((_, StatedRule::PencilMarks)))).then_some(cells)
    }

    /// Whether both have something that a puzzle has only one of.
    pub fn clashes(&self, other: &Self) -> bool {
        self.givens.is_some() && other.givens.is_some() || self.rules().clashes(other.rules())
    }

    pub fn is_intact(&self) -> bool {
        self.rules().fault.is_none() && !matches!(self.givens, Some(Err(_)))
    }

    /// Whether the givens of each keep the rules of the other.
    pub fn fits(&self, other: &Self) -> bool {
        let keeps = |a: &Self, b: &Self| a.grid().is_none_or(|grid| b.rules().allow(grid));
        self.is_intact() && other.is_intact() && keeps(self, other) && keeps(other, self)
    }

    pub fn add(&mut self, other: Self) {
        self.start = self.start.min(other.start);
        self.last_line = self.last_line.max(other.last_line);
        self.is_whole |= other.is_whole;
        self.givens = self.givens.take().or(other.givens);
        if let Some(rules) = other.rules {
            self.rules_mut().add(*rules);
        }
    }

    /// The parts of one line or record as one entry.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        parts.into_iter().reduce(|mut entry, part| {
            entry.add(part);
            entry
        })
    }

    /// Gives it the names in a title, unless a nearer title has named some.
    #[inline]
    pub fn entitle(&mut self, names: &[Name]) {
        if !names.is_empty() && self.rules().title.is_empty() {
            self.rules_mut().title = names.to_vec();
        }
    }
}
