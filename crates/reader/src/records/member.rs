//! What one member of a record states, by its key or else by its content.

use sudoku::grid::{Grid, Shape};
use sudoku::puzzle::Pattern;

use super::cell_lists;
use super::key::Key;
use crate::containers::Node;
use crate::entry::{Entry, Rules};
use crate::error::{FormFault, ReadError, StatedRule};
use crate::forms::layout::{self, Labels};
use crate::forms::squarest;
use crate::forms::value::Value;
use crate::lines::lookalike::FEWEST_CELLS;
use crate::span::Span;
use crate::words::keys::{self, KeyMeaning};
use crate::words::names::has_word;
use crate::words::titles::Mentions;

/// A longer list under a key such as `type` is no one puzzle's.
const MOST_KINDS: usize = 8;

/// How much a record is like `Variant`'s own JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Its values are a table's text.
    Table,
    Json,
    /// It has `givens`, or cages or clues as `Variant` takes them. A key may be a misspelt argument.
    Near,
    /// All its keys are arguments.
    Own,
}

pub struct Member<'a> {
    pub node: &'a Node,
    pub name: &'a str,
    pub key: Key,
    pub likeness: Likeness,
    pub shape: Shape,
}

impl Member<'_> {
    /// What it states, if its key says how to read it.
    pub fn by_key(&self) -> Option<Option<Entry>> {
        let (node, text) = (self.node, self.node.span());
        let is_plain = self.key.meaning == KeyMeaning::Nothing && self.key.argument.is_none();
        if text.is_some() && is_plain && self.name != "size" {
            let is_flag = self.likeness >= Likeness::Near && node.is("true");
            return text.is_some_and(|it| it.len() < 5 && !is_flag).then_some(None);
        }
        if !node.has_content() || text.is_some_and(keys::is_negative) {
            return Some(None);
        }
        if let Some(shape) = self.stated_shape() {
            let rules = Rules { shape, ..Rules::default() };
            return Some(shape.map(|_| Entry::of_rules(rules, None, node.place)));
        }
        if self.is_argument() {
            return Some(self.as_argument());
        }
        self.totals().or_else(|| self.names()).map(Some)
    }

    /// What it states, given what was `found` in it. A rule that is not read is a fault.
    pub fn by_content(&self, mut found: Vec<Entry>) -> Vec<Entry> {
        use KeyMeaning::{Clue, Layout, Nothing, Rule, Title};
        let (node, name, meaning) = (self.node, self.name, self.key.meaning);
        let is_doubtful = |it: &Entry| it.is_full() || matches!(it.givens, Some(Err(_)));
        if found.iter().any(|it| it.givens.is_none()) {
            let is_other_clue = matches!(meaning, Rule | Clue)
                && !has_word(name, &["cage", "killer", "sum"])
                || has_word(name, &["little", "sandwich", "x"]);
            found.retain(|it| {
                it.is_whole || !is_other_clue || !it.rules().is_killer() && it.is_intact()
            });
            // A name or a remark may look like one small cage, and any record may have a `type`.
            let is_remark = matches!(meaning, Nothing | Title)
                && !self.key.names_puzzle
                && !self.key.holds_details;
            found.retain(|it| {
                !is_remark || it.is_puzzle() || !node.is_string && it.rules().stated.is_some()
            });
        }
        if matches!(meaning, Rule | Layout) {
            found.retain(|it| it.is_whole || !is_doubtful(it));
            found
                .iter_mut()
                .filter(|it| it.givens.is_none() && !it.is_whole)
                .for_each(|it| self.sign(it));
        } else if meaning == Clue {
            found.iter_mut().filter(|it| it.rules().is_killer()).for_each(|it| self.sign(it));
        }
        if found.is_empty() { Vec::from_iter(self.unread()) } else { found }
    }

    /// Lets messages name it, unless it is a layout that speaks for itself.
    fn sign(&self, entry: &mut Entry) {
        if entry.rules().layout.is_none() {
            entry.rules_mut().stated = Some((self.node.place, StatedRule::Key(self.name.into())));
        }
    }

    /// Its fault, if it states a rule or may, and nothing in it was read.
    fn unread(&self) -> Option<Entry> {
        let (node, name) = (self.node, self.name);
        let is_stated = match self.key.meaning {
            KeyMeaning::Rule => node.leaves().iter().any(|&leaf| !keys::is_negative(leaf)),
            // A word such as "portrait" never was a layout.
            KeyMeaning::Layout if node.text.is_some() => node.span().is_some_and(|it| {
                it.len() >= FEWEST_CELLS || it.position(|it| !it.is_alphabetic()).is_some()
            }),
            KeyMeaning::Layout if node.weight() > FEWEST_CELLS * 2 => true,
            KeyMeaning::Nothing if node.text.is_some() => false,
            _ => cell_lists::lists_clues(node, name),
        };
        if is_stated && !self.is_boxes() {
            return Some(Entry::of_unread(StatedRule::Key(name.into()), node.place));
        }
        let could_be_rule = !self.key.is_note && (node.text.is_none() || node.is("true"));
        (self.likeness >= Likeness::Near && could_be_rule && !is_stated).then(|| {
            let fault = Some(ReadError::new(None, FormFault::UnknownKey(name.into())));
            let stated = keys::is_misspelt(name).then(|| StatedRule::Key(name.into()));
            Entry::of_rules(Rules { fault, ..Rules::default() }, stated, node.place)
        })
    }

    fn is_boxes(&self) -> bool {
        match self.node.leaves()[..] {
            [line] => layout::are_boxes(line.chars, self.shape),
            ref cells => {
                layout::are_boxes(&cells.iter().map(|it| it.chars).collect::<Vec<_>>(), self.shape)
            }
        }
    }

    /// For `size` and `box`. The inner `None` is a value that says nothing.
    fn stated_shape(&self) -> Option<Option<Shape>> {
        let shape = match (self.name, &self.node.children[..]) {
            ("size", _) => self.node.number().and_then(squarest),
            ("box", [rows, cols]) => Some(Shape::new(rows.number()?, cols.number()?)?),
            _ => return None,
        };
        Some(shape.filter(|&it| it != Shape::CLASSIC))
    }

    /// Whether it is left for `Variant` to check. Other files use some of the same keys.
    fn is_argument(&self) -> bool {
        let (node, is_own) = (self.node, self.likeness == Likeness::Own);
        let is_rule = |leaf: &Span| Pattern::NAMED.iter().any(|(name, _)| leaf.is(name));
        let is_prose = |leaf: &Span| leaf.words().count() > 1 || Mentions::of(*leaf).says_classic;
        match self.key.argument.filter(|_| self.likeness >= Likeness::Json) {
            Some("cages") => cell_lists::are_as_taken(node),
            Some("clues") => {
                node.children.iter().any(cell_lists::is_clue) || is_own && !node.is_string
            }
            Some("rules") if node.leaves().iter().all(is_rule) => !node.is_object,
            Some("rules") => {
                self.likeness >= Likeness::Near
                    && !node.is_object
                    && !node.leaves().iter().any(is_prose)
                    && self.names().is_none()
            }
            Some("regions") => is_own || node.weight() > FEWEST_CELLS && !self.is_boxes(),
            Some("candidates") => is_own || node.weight() > FEWEST_CELLS,
            Some("extra_regions") => true,
            Some("box") => is_own,
            _ => false,
        }
    }

    pub fn as_argument(&self) -> Option<Entry> {
        let (node, key) = (self.node, self.key.argument?);
        let is_jigsaw = key == "regions" && Labels::of_tokens(&node.leaves()).is_some();
        let stated = if is_jigsaw { StatedRule::Jigsaw } else { StatedRule::Arguments };
        let value = match Value::of(node) {
            Value::Text(name) if key == "rules" => Value::List(vec![Value::Text(name)]),
            value => value,
        };
        let rules = Rules { arguments: vec![(key, value)], ..Rules::default() };
        Some(Entry::of_rules(rules, Some(stated), node.place))
    }

    /// The variants that it names, in one value or in a list of them.
    fn names(&self) -> Option<Entry> {
        let (node, meaning) = (self.node, self.key.meaning);
        let values = node.span().map(|text| vec![text]);
        let values = values.or_else(|| {
            node.scalars().filter(|_| meaning == KeyMeaning::Kind && !node.is_record())
        })?;
        let each = values.iter().filter_map(|&value| keys::names_under(self.name, meaning, value));
        let names = each.reduce(|a, b| [a, b].concat().into_iter().take(MOST_KINDS).collect())?;
        Some(match values.len() > MOST_KINDS && !names.is_empty() {
            true => Entry::of_unread(StatedRule::Key(self.name.into()), node.place),
            false => Entry::of_names(names, node.place),
        })
    }

    /// The totals of a map of cages, as in `"sums": {"A": 10, "B": 23}`.
    fn totals(&self) -> Option<Entry> {
        (self.node.is_object && has_word(self.name, &["sum", "total"])).then_some(())?;
        let totals = self.node.children.iter().map(|it| Some((it.name(0), it.number()?)));
        let rules = Rules { totals: totals.collect::<Option<_>>()?, ..Rules::default() };
        Some(Entry::of_rules(rules, None, self.node.place))
    }
}

/// Whether candidates are a solver's notes: they rule out nothing that the givens allow.
pub fn are_implied(candidates: &Node, givens: &Grid) -> bool {
    let (shape, digits) = (givens.shape(), givens.cells());
    let mut cells: Vec<_> = candidates.children.iter().collect();
    if cells.len() == shape.size() {
        cells = cells.iter().flat_map(|row| &row.children).collect();
    }
    let is_implied = |cell: usize| {
        let units = shape.units_of(cell).into_iter();
        let peers = units.flat_map(|unit| (0..shape.size()).map(move |at| shape.cell_at(unit, at)));
        let listed: String = cells[cell].leaves().iter().map(|it| it.text()).collect();
        let is_listed = |digit: u8| listed.contains(char::from(b'0' + digit));
        let is_kept = |digit| is_listed(digit) || peers.clone().any(|peer| digits[peer] == digit);
        digits[cell] > 0 || !cells[cell].has_content() || (1..=shape.size() as u8).all(is_kept)
    };
    cells.len() == digits.len() && (0..digits.len()).all(is_implied)
}
