//! What one member of a record states, by its key or else by its content.

use sudoku::grid::Shape;
use sudoku::puzzle::Pattern;

use super::cell_lists;
use crate::containers::Node;
use crate::entry::{Entry, Rules};
use crate::error::{RuleFault, StatedRule};
use crate::forms::{Labels, Value, squarest};
use crate::lines::lookalike::FEWEST_CELLS;
use crate::span::Span;
use crate::words::keys::{self, ARGUMENTS, Key};
use crate::words::names::has_word;
use crate::words::{KeyMeaning, Role};

/// A longer list under a key such as `type` is no one puzzle's.
const MOST_KINDS: usize = 8;

/// How much a record is like `Variant`'s own JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Other,
    /// It has `givens`, or rules, cages or clues as `Variant` takes them. A key may be a misspelt argument.
    Near,
    /// All its keys are arguments.
    Own,
}

impl Likeness {
    pub fn of(record: &Node) -> Self {
        let is_telling = |member: &Node| match member.name() {
            "cages" | "extra_regions" => !member.children.is_empty(),
            "clues" => member.children.iter().any(cell_lists::is_clue),
            "rules" => member.scalars().is_some_and(|names| names.iter().all(is_rule)),
            name => name == "givens",
        };
        // Other files keep the givens under `clues`, or their count.
        let is_own = |it: &Node| {
            ARGUMENTS.contains(&it.name())
                && !(it.name() == "clues" && it.text.is_some() && it.has_content())
        };
        match &record.children {
            _ if !record.is_json => Self::Other,
            members if members.iter().all(is_own) => Self::Own,
            members if members.iter().any(is_telling) => Self::Near,
            _ => Self::Other,
        }
    }
}

fn is_rule(text: &Span) -> bool {
    Pattern::NAMED.iter().any(|(name, _)| text.is(name))
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub node: &'a Node,
    pub key: Key,
    pub likeness: Likeness,
    /// Whether it is of XML or an outline, where text stands more freely than in JSON or a table.
    pub is_element: bool,
}

impl<'a> Member<'a> {
    pub fn new(node: &'a Node, key: Key, record: &Node, likeness: Likeness) -> Self {
        Self { node, key, likeness, is_element: record.is_object && !record.is_json }
    }

    pub fn may_be_title(&self) -> bool {
        let is_free =
            self.is_element && self.key.meaning == KeyMeaning::Nothing && !self.key.is_note;
        is_free || self.key.meaning == KeyMeaning::Title || self.node.key.is_none()
    }

    /// Whether it may hold puzzles, though it is named for solutions.
    pub fn may_hold_more(&self, shape: Shape) -> bool {
        self.is_element || self.node.children.iter().any(|it| it.weight() > shape.cell_count())
    }

    /// Whether it was meant for a grid, however far off it is. A long number has fewer zeros.
    pub fn was_grid(&self, is_in_table: bool) -> bool {
        let is_cells = |text: Span| text.all(|it| it.is_ascii_digit() || it == '.');
        let is_cut = |text: Span| is_cells(text) && 3 * text.count(|it| it <= '0') > text.len();
        self.key.is_puzzle_word || self.node.span().is_none_or(|it| !is_in_table && is_cut(it))
    }
    /// What it states, if its key says how to read it.
    pub fn by_key(&self) -> Option<Vec<Entry>> {
        let (node, key, text) = (self.node, self.key, self.node.span());
        let stated = |rules| Some(vec![Entry::of_rules(rules, None, node.place)]);
        if let Some(shape) = self.shape() {
            let rules = Rules { shape: Some(shape), ..Rules::default() };
            return if shape == Shape::CLASSIC { Some(Vec::new()) } else { stated(rules) };
        } else if text.is_some() && key.meaning == KeyMeaning::Nothing && key.argument.is_none() {
            return text.filter(|it| it.len() < 5).map(|_| self.unread());
        } else if !node.has_content() || text.is_some_and(keys::is_negative) {
            return Some(Vec::new());
        } else if self.is_argument() {
            return Some(self.as_argument());
        }
        // The totals of a map of cages, as in `"sums": {"A": 10, "B": 23}`.
        let totals = node.children.iter().map(|it| Some((it.name().into(), it.number()?)));
        match totals.collect() {
            Some(totals) if node.is_object && has_word(node.name(), &["sum", "total"]) => {
                stated(Rules { totals, ..Rules::default() })
            }
            _ => Some(vec![self.names()?]),
        }
    }

    /// What it states, given what was `found` in it. A rule that is not read is a fault.
    pub fn by_content(&self, mut found: Vec<Entry>) -> Vec<Entry> {
        use KeyMeaning::{Clue, Layout, Nothing, Rule, Title};
        let (node, name, Key { meaning, role, .. }) = (self.node, self.node.name(), self.key);
        let is_cages = || {
            has_word(name, &["cage", "killer", "sum"])
                && !has_word(name, &["little", "sandwich", "x"])
        };
        // A name or a remark may look like one small cage, and an author may have a `type`.
        let is_remark = role != Role::Puzzle && !self.key.holds_details;
        found.retain(|it| match meaning {
            _ if it.is_whole => true,
            Rule | Layout if it.is_full() || it.damage().is_some() => false,
            _ if it.givens.is_some() || it.rules().layout.is_some() => true,
            Rule | Clue => is_cages(),
            Nothing | Title if is_remark && node.is_string => it.is_puzzle(),
            Nothing | Title if is_remark && self.key.is_note => {
                it.is_puzzle() || it.rules().stated.is_some()
            }
            _ => true,
        });
        // Messages name the key, unless a layout speaks for itself.
        let is_rule = |it: &&mut Entry| it.givens.is_none() && it.rules().layout.is_none();
        for entry in
            found.iter_mut().filter(is_rule).filter(|_| matches!(meaning, Rule | Layout | Clue))
        {
            entry.rules_mut().stated = Some((node.place, StatedRule::Key(name.into())));
        }
        if found.is_empty() { self.unread() } else { found }
    }

    /// Its fault, if it states a rule or may, and nothing in it was read.
    fn unread(&self) -> Vec<Entry> {
        let (node, name) = (self.node, self.node.name());
        let is_stated = match self.key.meaning {
            KeyMeaning::Rule => node.leaves().iter().any(|&leaf| !keys::is_negative(leaf)),
            // A word such as "portrait" never was a layout.
            KeyMeaning::Layout if node.is_text(|it| !it.all(char::is_alphabetic)) => true,
            KeyMeaning::Layout if node.weight() > FEWEST_CELLS => true,
            // An alias in YAML may stand for rules.
            KeyMeaning::Nothing if node.text.is_some() => {
                (self.key.holds_details || name == "<<") && node.is_text(|it| it.starts_with("*"))
            }
            _ => cell_lists::lists_clues(node, name),
        };
        let rule = || StatedRule::Key(name.into());
        let may_be_rule = !self.key.is_note && (node.text.is_none() || node.is("true"));
        if is_stated {
            vec![Entry::of_unread(rule(), node.place)]
        } else if self.likeness >= Likeness::Near && may_be_rule {
            let fault = RuleFault::UnknownKey(name.into());
            vec![Entry::of_fault(fault, keys::is_misspelt(name).then(rule), node.place)]
        } else {
            Vec::new()
        }
    }

    fn shape(&self) -> Option<Shape> {
        match (self.node.name(), &self.node.children[..]) {
            ("size", _) => self.node.number().and_then(squarest),
            ("box", [rows, cols]) => Shape::new(rows.number()?, cols.number()?),
            _ => None,
        }
    }

    /// Whether it is left for `Variant` to check. Other files use some of the same keys.
    fn is_argument(&self) -> bool {
        let (node, is_own) = (self.node, self.likeness == Likeness::Own);
        let is_long = || {
            node.weight() > FEWEST_CELLS && (node.text.is_none() || self.likeness == Likeness::Near)
        };
        match self.key.argument.unwrap_or_default() {
            "cages" => self.likeness >= Likeness::Near && cell_lists::are_as_taken(node),
            "clues" => node.children.iter().any(cell_lists::is_clue) || is_own && !node.is_string,
            "rules" if node.is_object => false,
            "rules" if node.leaves().iter().all(is_rule) => true,
            "rules" => {
                let is_text = node.text.is_some() || node.scalars().is_some();
                (is_text || self.likeness >= Likeness::Near && self.is_words())
                    && self.names().is_none()
            }
            "regions" => is_own || is_long() && Labels::of_tokens(&node.leaves()).is_none(),
            "candidates" => is_own || is_long(),
            "box" => is_own,
            name => name == "extra_regions",
        }
    }

    fn is_words(&self) -> bool {
        self.node.leaves().iter().all(|leaf| leaf.words().count() == 1)
    }

    pub fn as_argument(&self) -> Vec<Entry> {
        let (node, key) = (self.node, self.key.argument.unwrap_or_default());
        let stated = match key {
            "regions" if Labels::of_tokens(&node.leaves()).is_some() => Some(StatedRule::Jigsaw),
            // Beside other keys, they may be a solver's notes.
            "candidates" if self.likeness < Likeness::Own => None,
            // There, too, a sentence may only tell how Sudoku is played.
            "rules" if self.likeness < Likeness::Own && !self.is_words() => None,
            _ => Some(StatedRule::Arguments),
        };
        let value = Value::from(node);
        let value = if key == "rules" && node.is_string { vec![value].into() } else { value };
        let rules = Rules { arguments: vec![(key, value)], ..Rules::default() };
        vec![Entry::of_rules(rules, stated, node.place)]
    }

    /// The variants that it names, in one value or in a list of them.
    fn names(&self) -> Option<Entry> {
        let (node, meaning) = (self.node, self.key.meaning);
        let is_list = meaning == KeyMeaning::Kind && !node.is_record();
        let values =
            node.span().map(|text| vec![text]).or_else(|| node.scalars().filter(|_| is_list))?;
        let each =
            values.iter().filter_map(|&value| keys::names_under(node.name(), meaning, value));
        let names = Some(each.collect::<Vec<_>>()).filter(|it| !it.is_empty())?.concat();
        Some(match values.len() > MOST_KINDS && !names.is_empty() {
            true => Entry::of_unread(StatedRule::Key(node.name().into()), node.place),
            false => Entry::of_names(names, node.place),
        })
    }
}
