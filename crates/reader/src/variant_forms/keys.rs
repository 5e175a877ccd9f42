//! What a key, a column's name or a link's parameter says about the rules of a puzzle.

use sudoku::grid::Shape;

use super::cages::CellList;
use super::layout;
use super::names::{
    AddedRules, is_among, is_jigsaw, is_killer, is_misspelt_rule, is_rule_word, variants_in,
    whole_rule, words,
};
use super::titles::Mentions;
use crate::error::StatedRule;
use crate::span::{Span, is_blank_word};

/// Words that may stand with a rule's name in a key, as in `is_diagonal` and `kropki_dots`.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "is", "has", "use", "sudoku", "rule", "constraint", "clue", "line", "dot", "cell", "sum",
    "total", "list", "map", "layout", "region", "german", "black", "white", "main", "positive",
    "negative",
];
/// Keys whose values say what kind of puzzle this is.
#[rustfmt::skip]
const KIND_WORDS: &[&str] = &[
    "type", "variant", "variation", "kind", "mode", "rule", "ruleset", "constraint", "clue",
];
const NEGATIVES: [&str; 10] = ["false", "no", "n", "off", "0", "0.0", "-", "[]", "{}", "()"];

/// What a key, or a column's name, says of its value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyMeaning {
    /// It is a rule, unless it is empty or false.
    Rule,
    /// It may name a variant.
    Kind,
    /// It may name a variant, as a title does.
    Title,
    /// It may be a layout, though a damaged one.
    Layout,
    /// A rule, if the value lists cells.
    Clue,
    Nothing,
}

/// Whether a value says that its key's rule does not apply.
pub fn is_negative(value: Span) -> bool {
    is_blank_word(value) || NEGATIVES.iter().any(|it| value.is(it))
}

/// Keys that are a rule only if their value names cells.
#[rustfmt::skip]
pub const CLUE_WORDS: &[&str] = &[
    "line", "dot", "odd", "even", "minimum", "maximum", "clone", "difference", "ratio", "quadruple",
    "region", "group", "window", "sum", "consecutive",
];

impl KeyMeaning {
    pub fn of(key: &str) -> Self {
        let words = words(key);
        let telling: Vec<_> =
            words.iter().map(String::as_str).filter(|word| !is_among(word, FILLERS)).collect();
        let names_rule = is_rule_word(&words.concat())
            || words.len() > 1
                && !telling.is_empty()
                && (is_rule_word(&telling.concat())
                    || telling.iter().all(|word| is_rule_word(word)));
        match words.last() {
            _ if names_rule => Self::Rule,
            Some(last) if is_among(last, KIND_WORDS) && !words[0].starts_with("symmetr") => {
                Self::Kind
            }
            Some(last) if is_among(last, &["title", "name", "category"]) => Self::Title,
            Some(last) if is_among(last, &["layout", "region"]) => Self::Layout,
            Some(last) if is_among(last, CLUE_WORDS) => Self::Clue,
            _ => Self::Nothing,
        }
    }

    /// The rule that a value beside a puzzle states, under a `key` of this meaning.
    pub fn rule_in(
        self,
        key: &str,
        value: Span,
        shape: Shape,
        added: AddedRules,
    ) -> Option<StatedRule> {
        if self == Self::Nothing && value.len() < shape.cell_count() {
            return None;
        }
        let value = value.unquoted();
        let by_key = || match self {
            Self::Rule if is_negative(value) || Mentions::in_flag(key).are_added(added) => None,
            Self::Rule => Some(StatedRule::Key(key.into())),
            Self::Kind => {
                let text = value.text();
                // A misspelt name counts as added only for a caller who states all the rules.
                let is_stated = !variants_in(&text).is_empty()
                    && !Mentions::in_kind(value).are_added(added)
                    || is_misspelt_rule(&text) && !added.has(&text);
                is_stated.then(|| StatedRule::Kind(value.excerpt()))
            }
            Self::Title => Mentions::rule_in(value, added),
            Self::Layout => was_layout(value, shape).then(|| StatedRule::Key(key.into())),
            Self::Clue => {
                let list = CellList::of(value);
                (list.cells.len() > 1 && list.words.is_empty()).then(|| StatedRule::Key(key.into()))
            }
            Self::Nothing => None,
        };
        let by_value = match value.len() {
            length if length == shape.cell_count() => layout::of_labels(value.chars, shape),
            length if length > shape.cell_count() && length < 10 * shape.cell_count() => {
                layout::of_tokens(&value.tokens(), shape)
            }
            _ => None,
        };
        by_value.or_else(by_key)
    }
}

/// Whether a value has lost or gained some labels, or a spreadsheet has made it a number.
fn was_layout(value: Span, shape: Shape) -> bool {
    let labels = value.chars.iter().filter(|character| character.is_alphanumeric()).count();
    let is_near = (1..=shape.size()).contains(&labels.abs_diff(shape.cell_count()));
    let is_number = matches!(value.chars, ['0'..='9', .., 'e' | 'E', '+', _, _]);
    is_number || is_near && value.words().count() == 1
}

/// The variants that a link names, in its address or its parameters. The link holds a puzzle.
pub fn of_link(link: Span, added: AddedRules) -> Option<StatedRule> {
    let text = link.text();
    // A site's name says little of one puzzle on it.
    let (_, path) = text
        .split_once("://")
        .map_or(&*text, |it| it.1)
        .split_once('/')
        .filter(|it| it.0.contains('.'))?;
    let parts = path.split(['?', '&', ';', '#']).filter_map(|part| match part.split_once('=') {
        Some((_, value)) if NEGATIVES.contains(&value) || value.is_empty() => None,
        Some((key, value)) if KeyMeaning::of(key) == KeyMeaning::Kind => Some(value),
        _ => Some(part),
    });
    let names = parts.flat_map(variants_in);
    Some(names.filter(|name| !added.has(name)).collect::<Vec<_>>().join(" "))
        .filter(|it| !it.is_empty())
        .map(StatedRule::Link)
}

/// Whether the reader of variants reads a rule that is stated so, or at least may.
pub fn is_read_as_variant(rule: &StatedRule) -> bool {
    match rule {
        StatedRule::Key(text) | StatedRule::Kind(text) | StatedRule::Title(text) => {
            let is_read =
                |it: String| whole_rule(&it).is_some() || is_killer(&it) || is_jigsaw(&it);
            variants_in(text).into_iter().next().is_some_and(is_read)
        }
        StatedRule::Link(words) => words.split(' ').all(|word| whole_rule(word).is_some()),
        StatedRule::Layout { .. } | StatedRule::Cage | StatedRule::RemovedCandidates => true,
    }
}
