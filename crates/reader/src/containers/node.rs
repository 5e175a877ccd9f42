//! A JSON value, a table's row or a tag's attributes, with its place in the text.

use crate::error::Place;
use crate::span::{Span, Text};

/// A value. A list is a parent whose children have no keys.
#[derive(Clone, Default)]
pub struct Node {
    pub key: Option<String>,
    pub place: Place,
    /// Only a scalar has text.
    pub text: Option<Text>,
    pub is_string: bool,
    pub is_object: bool,
    /// Whether it is a list or a record that only the names of some elements show.
    pub is_implied: bool,
    /// Whether it is a record in braces, and no element or row.
    pub is_json: bool,
    pub children: Vec<Node>,
    /// Of a record round a long list that comes in parts: how many members came with earlier ones.
    pub repeated: Option<usize>,
}

impl Node {
    pub fn parent(place: Place) -> Self {
        Self { place, ..Self::default() }
    }

    pub fn scalar(text: Text) -> Self {
        let place = text.span().place;
        Self { text: Some(text), ..Self::parent(place) }
    }

    /// A member of a record whose values are all text.
    pub fn field(key: Option<String>, text: Text) -> Self {
        Self { key, is_string: true, ..Self::scalar(text) }
    }

    /// Whether its members have names. pandas keys a list by numbers.
    pub fn is_record(&self) -> bool {
        let is_name = |key: &str| !key.bytes().all(|byte| byte.is_ascii_digit());
        self.children.iter().any(|child| child.key.as_deref().is_some_and(is_name))
            || self.is_object && self.children.is_empty()
    }

    /// How many values and characters it holds.
    pub fn weight(&self) -> usize {
        1 + self.span().map_or(0, Span::len) + self.children.iter().map(Self::weight).sum::<usize>()
    }

    pub fn name(&self) -> &str {
        self.key.as_deref().unwrap_or_default()
    }

    pub fn span(&self) -> Option<Span<'_>> {
        self.text.as_ref().map(|text| text.span().trim())
    }

    /// Whether it is a scalar whose text passes a test.
    pub fn is_text(&self, test: impl FnOnce(Span) -> bool) -> bool {
        self.span().is_some_and(test)
    }

    /// Whether it is some ASCII text, in either letter case.
    pub fn is(&self, text: &str) -> bool {
        self.is_text(|own| own.is(text))
    }

    /// A small whole number, whether or not it is in quotes. pandas may have added `.0`.
    pub fn number(&self) -> Option<usize> {
        let text = self.span()?.text();
        text.strip_suffix(".0").unwrap_or(&text).parse::<u16>().ok().map(usize::from)
    }

    /// Whether it is anything but null, false or empty.
    pub fn has_content(&self) -> bool {
        !self.children.is_empty()
            || self.span().is_some_and(|it| !it.is_empty() && !it.is("null") && !it.is("false"))
    }

    pub fn child(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == key)
    }

    /// The texts of all the scalars in it, at any depth.
    pub fn leaves(&self) -> Vec<Span<'_>> {
        self.span().into_iter().chain(self.children.iter().flat_map(Self::leaves)).collect()
    }

    /// Its children's texts, if it is a parent of scalars alone.
    pub fn scalars(&self) -> Option<Vec<Span<'_>>> {
        let all: Option<Vec<_>> = self.children.iter().map(Self::span).collect();
        all.filter(|all| !all.is_empty())
    }
}
