//! What one member of a record states, by its key or else by its content.

use sudoku::grid::Shape;

use super::draft::Draft;
use super::statements::names_under;
use crate::error::{PartFault, StatedRule, VariantFault};
use crate::json::Node;
use crate::labels::is_puzzle_name;
use crate::variant_forms::keys::{self, KeyMeaning};
use crate::variant_forms::record::{self, KEYS};
use crate::variant_forms::titles::Mentions;
use crate::variant_forms::{names, squarest};

/// Keys whose lists, records and flags say nothing of the rules, unless they name one.
#[rustfmt::skip]
const NOTE_WORDS: &[&str] = &[
    "meta", "metadata", "info", "tag", "author", "source", "rating", "stat", "step", "hint",
    "unique", "index", "column", "schema", "note", "comment", "technique",
];

pub struct Member<'a> {
    pub node: &'a Node,
    pub key: &'a str,
    /// Whether its value has JSON's types, rather than being a table's text.
    pub is_json: bool,
    /// Whether its record has one of `Variant`'s arguments, so that a key may be a misspelt one.
    pub is_strict: bool,
}

impl Member<'_> {
    /// What it states, if its key says how to read it.
    pub fn by_key(&self) -> Option<Vec<Draft>> {
        let (node, key, text) = (self.node, self.key, self.node.span());
        let is_blank = text.is_some_and(keys::is_negative) && !self.is_argument();
        if is_blank || node.is("null") || !node.has_content() && !self.is_argument() {
            return Some(Vec::new());
        }
        if key == "size" {
            let shape = node.number().and_then(squarest).filter(|&it| it != Shape::CLASSIC);
            let draft = |shape| Draft { size: Some(shape), ..Draft::at(node.place) };
            return Some(Vec::from_iter(shape.map(draft)));
        }
        let is_all_names =
            text.map(Mentions::of).is_some_and(|it| it.is_only_names || it.says_classic);
        let names =
            text.filter(|_| key != "rules" || is_all_names).and_then(|it| names_under(key, it));
        if let Some(draft) = self.totals().or(names) {
            return Some(vec![draft]);
        }
        // What `Variant` takes is left for it to check. Cages have more forms here.
        if self.is_argument() && (key != "cages" || is_as_taken(node)) || key == "rules" {
            return Some(vec![self.as_argument()]);
        }
        let kinds =
            node.scalars().filter(|_| KeyMeaning::of(key) == KeyMeaning::Kind && !node.is_object);
        Some(kinds?.into_iter().filter_map(|kind| names_under(key, kind)).collect())
    }

    /// Whether it is a list that says nothing of the puzzle.
    pub fn is_note(&self) -> bool {
        self.has_word(NOTE_WORDS) && self.node.text.is_none() && !self.node.is_object
    }

    /// What it states, given what was `found` in it. A rule that is not read is a fault.
    pub fn by_content(&self, mut found: Vec<Draft>) -> Vec<Draft> {
        let (node, key, meaning) = (self.node, self.key, KeyMeaning::of(self.key));
        let is_other_clue = matches!(meaning, KeyMeaning::Rule | KeyMeaning::Clue)
            && !self.has_word(&["cage", "killer", "sum"])
            || self.has_word(&["little", "sandwich", "x"]);
        // A name or a remark may look like one small cage.
        let is_remark = node.is_string
            && matches!(meaning, KeyMeaning::Nothing | KeyMeaning::Title)
            && !is_puzzle_name(key);
        let is_about_rules = matches!(meaning, KeyMeaning::Rule | KeyMeaning::Layout);
        found.retain(|it| !it.is_killer() && it.fault.is_none() || it.is_whole || !is_other_clue);
        found.retain(|it| !is_about_rules || !it.is_doubtful());
        found.retain(|it| !is_remark || it.is_puzzle() || it.is_damaged_grid());
        if !found.is_empty() {
            return found;
        }
        if self.is_argument() {
            return vec![self.as_argument()];
        }
        // A word such as "portrait" never was.
        let was_layout = meaning == KeyMeaning::Layout
            && node
                .span()
                .is_some_and(|it| it.len() > 15 || it.position(|it| !it.is_alphabetic()).is_some());
        let stated = record::rule_in(node, Shape::CLASSIC, names::AddedRules::default())
            .filter(|rule| !matches!(rule, StatedRule::Title(_)))
            .or_else(|| was_layout.then(|| StatedRule::Key(key.into())));
        let could_be_rule = !self.has_word(NOTE_WORDS) && (node.text.is_none() || node.is("true"));
        let unknown =
            (self.is_strict && could_be_rule).then(|| VariantFault::UnknownKey(key.into()));
        let fault = stated.map(|rule| VariantFault::Part(node.place, PartFault::Unread(rule)));
        Vec::from_iter(
            fault.or(unknown).map(|it| Draft { fault: Some(it), ..Draft::at(node.place) }),
        )
    }

    fn is_argument(&self) -> bool {
        self.is_json && KEYS.contains(&self.key)
    }

    fn as_argument(&self) -> Draft {
        Draft::of_argument(self.key, record::value(self.node), self.node.place)
    }

    fn has_word(&self, known: &[&str]) -> bool {
        names::words(self.key).iter().any(|word| names::is_among(word, known))
    }

    /// The totals of a map of cages, as in `"sums": {"A": 10, "B": 23}`.
    fn totals(&self) -> Option<Draft> {
        (self.node.is_object && self.has_word(&["sum", "total"])).then_some(())?;
        let totals = self.node.children.iter().map(|it| Some((it.name(0), it.number()?)));
        Some(Draft { totals: totals.collect::<Option<_>>()?, ..Draft::at(self.node.place) })
    }
}

/// Whether cages are written as `Variant` takes them: pairs of a total and cells in numbers.
fn is_as_taken(cages: &Node) -> bool {
    let is_pair = |cage: &Node| {
        let has_names = cage.leaves().iter().skip(1).any(|leaf| leaf.has_letters());
        !cage.is_object && cage.text.is_none() && cage.children.len() <= 2 && !has_names
    };
    !cages.is_string && !cages.is_object && cages.children.iter().all(is_pair)
}
