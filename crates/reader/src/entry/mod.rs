//! What is known of one puzzle so far. A part of one, such as a cage, is an entry too.

mod arguments;
mod choice;
mod grouping;
mod rules;
mod solutions;

use std::sync::LazyLock;

use sudoku::grid::Grid;

pub use self::choice::{Held, Rank, choose};
pub use self::grouping::Grouping;
pub use self::rules::Rules;
pub use self::solutions::Solutions;
use crate::error::{LinkFault, Place, ReadError, ReadFault, RuleFault, StatedRule};
use crate::forms::{Arguments, Cage, Labels, Named, Value};
use crate::words::{Name, Role};

/// What stands between a part and the one before it. A greater gap parts them more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub has_title: bool,
    /// One after a blank line, which may be a title.
    pub has_comment: bool,
    pub blank_lines: u8,
}

impl Gap {
    pub fn is_spaced(self) -> bool {
        self.has_title || self.blank_lines > 0
    }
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
    /// They may be of a size that was not asked for. A fatal error travels here too, and so in order.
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

    pub fn of_damage(fault: ReadFault, place: Place) -> Self {
        Self::of_grid(Err(ReadError::new(place, fault)), place)
    }

    pub fn of_fatal(error: ReadError) -> Self {
        Self::of_grid(Err(error), Place::START).whole()
    }

    /// With no `stated` rule, it is too doubtful to keep givens from being a plain puzzle.
    pub fn of_rules(rules: Rules, stated: Option<StatedRule>, place: Place) -> Self {
        let rules = Rules { stated: stated.map(|rule| (place, rule)), ..rules };
        Self { rules: Some(Box::new(rules)), ..Self::at(place) }
    }

    pub fn of_fault(fault: impl Into<ReadFault>, stated: Option<StatedRule>, place: Place) -> Self {
        let fault = Some(ReadError::new(place, fault));
        Self::of_rules(Rules { fault, ..Rules::default() }, stated, place)
    }

    /// A rule that the text states, but not in a form that is read.
    pub fn of_unread(rule: StatedRule, place: Place) -> Self {
        Self::of_fault(RuleFault::Unread(rule.clone()), Some(rule), place)
    }

    /// A form that holds a whole variant.
    pub fn of_form(form: Result<Named, RuleFault>, rule: Option<StatedRule>, at: Place) -> Self {
        let fault = form.as_ref().err().map(|fault| ReadError::new(None, fault.clone()));
        let rules = Rules { arguments: form.unwrap_or_default(), fault, ..Rules::default() };
        Self::of_rules(rules, rule, at).whole()
    }

    pub fn of_link(link: Result<Arguments, LinkFault>, place: Place) -> Self {
        let Arguments { givens, others: arguments, left_out } = match link {
            Ok(arguments) => arguments,
            Err(fault) => return Self::of_form(Err(RuleFault::Link(fault)), None, place),
        };
        let rules = Rules { arguments, left_out, is_all: true, ..Rules::default() };
        let entry = Self::of_rules(rules, Some(StatedRule::Link), place);
        Self { givens: givens.map(Ok), ..entry.whole() }
    }

    pub fn of_names(names: Vec<Name>, place: Place) -> Self {
        Self::of_rules(Rules { names: Some(names), ..Rules::default() }, None, place)
    }

    /// Single cells alone may be a player's moves.
    pub fn of_cages(cages: Vec<Cage>, place: Place) -> Self {
        let stated = cages.iter().any(|cage| cage.cells.len() > 1).then_some(StatedRule::Cage);
        let caged = cages.iter().flat_map(|cage| &cage.cells).copied().collect();
        Self::of_rules(Rules { cages, caged, ..Rules::default() }, stated, place)
    }

    pub fn of_labels(labels: Labels) -> Self {
        let (place, adds_rule, none) = (labels.place, !labels.is_boxes(), Rules::default());
        let (rules, stated) = match labels.is_jigsaw() {
            true => (Rules { layout: Some(labels), ..none }, StatedRule::Jigsaw),
            false => (Rules { cage_map: Some(labels), ..none }, StatedRule::CageMap),
        };
        Self::of_rules(rules, adds_rule.then_some(stated), place)
    }

    pub fn of_title(title: &[Name], place: Place) -> Self {
        Self::of_rules(Rules { title: title.to_vec(), ..Rules::default() }, None, place)
    }

    pub fn with_role(self, role: Role) -> Self {
        Self { role: self.role.or(role), ..self }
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

    pub fn is_only_givens(&self) -> bool {
        self.rules.is_none()
    }

    pub fn grid(&self) -> Option<&Grid> {
        self.givens.as_ref()?.as_ref().ok()
    }

    pub fn damage(&self) -> Option<&ReadError> {
        self.givens.as_ref()?.as_ref().err()
    }

    #[inline]
    pub fn unless_fatal(mut self) -> Result<Self, ReadError> {
        self.givens.take_if(|it| it.as_ref().is_err_and(ReadError::is_fatal)).transpose()?;
        Ok(self)
    }

    pub fn is_full(&self) -> bool {
        self.grid().is_some_and(Grid::is_full)
    }

    pub fn is_intact(&self) -> bool {
        self.rules().fault.is_none() && self.damage().is_none()
    }

    /// Whether it is a puzzle by itself, if a damaged one, and no mere line of one.
    pub fn is_puzzle(&self) -> bool {
        self.is_whole || self.givens.is_some() || self.rules().could_stand_alone()
    }

    /// Whether it is a link that holds no puzzle, and may only say where one came from.
    pub fn is_short_link(&self) -> bool {
        let fault = self.rules().fault.as_ref().map(|error| &*error.fault);
        matches!(fault, Some(ReadFault::Rule(RuleFault::Link(LinkFault::Short))))
    }

    /// Its cells' candidates, if it is pencil marks and nothing else.
    pub fn pencil_marks(&self) -> Option<&[Value]> {
        let rules = self.rules();
        let [("candidates", Value::Array(cells))] = &rules.arguments[..] else { return None };
        (self.givens.is_none() && !rules.is_all && rules.title.is_empty()).then_some(cells)
    }

    pub fn add(&mut self, other: Self) {
        self.start = self.start.min(other.start);
        self.last_line = self.last_line.max(other.last_line);
        self.is_whole |= other.is_whole;
        self.givens = self.givens.take().or(other.givens);
        if let Some(rules) = other.rules {
            self.rules_mut().add(*rules, other.start);
        }
    }

    /// The parts of one line or record as one entry.
    pub fn joined(parts: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let mut entry = parts.next()?;
        parts.for_each(|part| entry.add(part));
        Some(entry)
    }

    /// Gives it the names in a title, unless a nearer title has named some.
    pub fn entitle(&mut self, names: &[Name]) {
        if !names.is_empty() && self.rules().title.is_empty() {
            self.rules_mut().title = names.to_vec();
        }
    }
}
