//! The table of kinds.

use std::hash::{Hash, Hasher};

use super::{Checked, Clue, Sketch};
use crate::constraints::Model;

/// One sort of clue.
#[derive(Debug)]
pub struct Kind {
    /// What arguments and JSON call it.
    pub name: &'static str,
    /// For the key of a picture in which it is spelt out.
    pub(super) meaning: &'static str,
    /// Whether its digits must all differ.
    pub(super) has_no_repeats: bool,
    /// Refuses the cells and values that make no sense. The other two may rely on it.
    pub(super) check: fn(&Clue) -> Checked,
    /// Says what must hold. That is all that the engines and `conflicts` know of it.
    pub(super) state: fn(&Clue, &mut Model),
    /// Draws it as its players know it; or nothing, if its cells do not lie as that needs.
    pub(super) draw: fn(&Clue, &mut Sketch) -> Option<()>,
}

/// Declares each kind's module, and lists it. rustfmt is given the files by the `Makefile`.
macro_rules! kinds {
    ($($module:ident,)*) => {
        $(pub(super) mod $module;)*

        /// Every kind.
        pub static KINDS: &[&Kind] = &[$(&$module::KIND),*];
    };
}

kinds! {
    thermometer,
    greater,
    difference,
    ratio,
    whisper,
    palindrome,
    sum,
    arrow,
    zipper,
    renban,
    between,
    entropic,
    region_sum,
    quadruple,
    sandwich,
    x_sum,
    skyscraper,
    pairs,
    equal_sums,
}

impl Kind {
    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        KINDS.iter().copied().find(|kind| kind.name == name)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}
