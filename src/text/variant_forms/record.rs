//! A JSON object whose keys are `Variant`'s arguments.

use super::Value;
use crate::puzzle::Pattern;
use crate::text::error::VariantFault;
use crate::text::json::Node;

/// The names of `Variant`'s arguments.
pub const KEYS: [&str; 7] =
    ["givens", "rules", "regions", "extra_regions", "cages", "candidates", "box"];

fn unknown_key(record: &Node) -> Option<&str> {
    record.children.iter().filter_map(|it| it.key.as_deref()).find(|key| !KEYS.contains(key))
}

/// Whether a record states a variant's rules, without which its givens would be another puzzle.
pub fn states_rules(record: &Node) -> bool {
    let has_no_other_key = unknown_key(record).is_none();
    let has = |key| record.child(key).is_some_and(|it| it.is_string || !it.children.is_empty());
    let names_rule = |node: &Node| {
        node.span().is_some_and(|text| Pattern::NAMED.iter().any(|(name, _)| text.is(name)))
    };
    // Beside other keys, regions may be places on a map, and candidates a solver's notes.
    has("cages")
        || has("extra_regions")
        || has("regions") && (has_no_other_key || has("givens"))
        || has("candidates") && has_no_other_key
        || record
            .child("rules")
            .is_some_and(|it| names_rule(it) || it.children.iter().any(names_rule))
}

pub fn read(record: &Node) -> Result<Value, VariantFault> {
    if let Some(key) = unknown_key(record) {
        return Err(VariantFault::UnknownKey(key.into()));
    }
    let members = &record.children;
    let repeats = |&at: &usize| members[..at].iter().any(|earlier| earlier.key == members[at].key);
    match (0..members.len()).find(repeats) {
        Some(at) => Err(VariantFault::RepeatedKey(members[at].name(at))),
        None => Ok(value(record)),
    }
}

fn value(node: &Node) -> Value {
    let children = node.children.iter();
    match node.text.as_ref().map(|text| text.span().text()) {
        None if node.is_object => {
            Value::Record(children.map(|it| (it.name(0), value(it))).collect())
        }
        None => Value::List(children.map(value).collect()),
        Some(text) if node.is_string => Value::Text(text),
        Some(text) => (text.parse().map(Value::Integer))
            .or_else(|_| text.parse().map(Value::Real))
            .or_else(|_| text.parse().map(Value::Boolean))
            .unwrap_or(Value::Null),
    }
}
