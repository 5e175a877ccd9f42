//! A JSON value, with its place in the text.

use crate::puzzle::Pattern;
use crate::text::error::Place;
use crate::text::labels;
use crate::text::span::{Span, Text};

/// A value. A list is a parent whose children have no keys.
#[derive(Clone)]
pub struct Node {
    pub key: Option<String>,
    pub place: Place,
    /// Only a scalar has text.
    pub text: Option<Text>,
    pub is_string: bool,
    pub children: Vec<Node>,
}

impl Node {
    pub fn parent(place: Place) -> Self {
        Self { key: None, place, text: None, is_string: false, children: Vec::new() }
    }

    pub fn scalar(text: Text) -> Self {
        let place = text.span().place;
        Self { text: Some(text), ..Self::parent(place) }
    }

    /// Moves its children to a copy of it. Column names stay too, for the rows still to come.
    pub fn take_children(&mut self) -> Self {
        let names = self.child("columns").cloned();
        let children = std::mem::replace(&mut self.children, Vec::from_iter(names));
        Self { key: self.key.clone(), children, ..Self::parent(self.place) }
    }

    pub fn is_unkeyed(&self) -> bool {
        self.children.iter().all(|child| child.key.is_none())
    }

    pub fn name(&self, index: usize) -> String {
        self.key.clone().unwrap_or_else(|| index.to_string())
    }

    pub fn span(&self) -> Option<Span<'_>> {
        self.text.as_ref().map(|text| text.span().trim())
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key.as_deref() == Some(key))
    }

    /// Its children's texts, if it is a parent of scalars alone.
    pub fn scalars(&self) -> Option<Vec<Span<'_>>> {
        self.children
            .iter()
            .map(Self::span)
            .collect::<Option<Vec<_>>>()
            .filter(|all| !all.is_empty())
    }

    /// A list, or an object that pandas has keyed by row.
    pub fn is_list(&self) -> bool {
        let keys = || self.children.iter().filter_map(|child| child.key.as_deref());
        let is_column = self.key.as_deref().is_some_and(labels::is_puzzle_name)
            && !keys().any(|key| labels::is_puzzle_name(key) || labels::is_solution_name(key))
            && !self.is_variant()
            && self
                .scalars()
                .is_some_and(|all| all.iter().all(|it| it.is("null") || it.len() > 15));
        is_column || keys().all(|key| key.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Whether it states a variant's rules, without which its givens would be another puzzle.
    pub fn is_variant(&self) -> bool {
        const KEYS: [&str; 7] =
            ["givens", "rules", "regions", "extra_regions", "cages", "candidates", "box"];
        let is_known = |member: &Self| member.key.as_deref().is_some_and(|key| KEYS.contains(&key));
        let has_no_other_key = self.children.iter().all(is_known);
        let has = |key| self.child(key).is_some_and(|it| it.is_string || !it.children.is_empty());
        let names_rule = |node: &Self| {
            node.span().is_some_and(|text| Pattern::NAMED.iter().any(|(name, _)| text.is(name)))
        };
        // Beside other keys, regions may be places on a map, and candidates a solver's notes.
        has("cages")
            || has("extra_regions")
            || has("regions") && (has_no_other_key || has("givens"))
            || has("candidates") && has_no_other_key
            || self
                .child("rules")
                .is_some_and(|it| names_rule(it) || it.children.iter().any(names_rule))
    }

    /// Keys the rows of pandas' `orient="split"` by their column names, as records are.
    pub fn name_columns(&mut self) {
        let names = self.child("columns").and_then(Self::scalars).unwrap_or_default();
        let names: Vec<_> = names.into_iter().map(Span::text).collect();
        let data = self.children.iter_mut().find(|child| child.key.as_deref() == Some("data"));
        for row in data.into_iter().flat_map(|data| &mut data.children) {
            for (value, name) in row.children.iter_mut().zip(&names) {
                value.key.get_or_insert_with(|| name.clone());
            }
        }
    }
}
