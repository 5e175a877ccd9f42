//! Cages or totals on lines that follow one another.

use sudoku::grid::Shape;

use super::statements::{self, unclear_cage};
use crate::entry::Entry;
use crate::error::Limit;
use crate::forms::Cage;
use crate::span::Span;

#[derive(Default)]
pub struct CageList {
    open: Option<Entry>,
    /// The cages just above those, if they cover the whole grid.
    full: Option<Entry>,
}

impl CageList {
    pub fn is_empty(&self) -> bool {
        self.open.is_none()
    }

    /// The cages that a line adds, or their fault.
    pub fn cages_in(&self, line: Span, shape: Shape) -> Option<Entry> {
        let list = self.open.as_ref().filter(|list| list.rules().stated.is_some());
        let first = list.and_then(|list| list.rules().cages.first());
        let item = statements::cages(line, first.is_some());
        // A cage may have lost its cells, or its total and kept its number. Among bare numbers, one
        // of a cell or two is known only by those before it.
        let is_unlike = |cage: &Cage| first.is_some_and(|it| it.is_numbered != cage.is_numbered);
        let is_damaged = list.is_some_and(|list| !covers(list, shape))
            && match (&item, first) {
                (Some(item), _) => item.rules().cages.iter().any(is_unlike),
                (_, Some(_)) => line.chars.ends_with(&[':']) && line.len() < 4 && line.has_digits(),
                _ => !line.has_letters() && line.len() < 3 * shape.size(),
            };
        is_damaged.then(|| unclear_cage(line, true)).or(item)
    }

    /// Returns a killer that is now known to be complete. They may follow with nothing between.
    pub fn push(&mut self, item: Entry, shape: Shape) -> Option<Entry> {
        let full =
            self.open.take_if(|list| covers(list, shape) && list.rules().clashes(item.rules()));
        self.open = Entry::joined(self.open.take().into_iter().chain([item]));
        let overlong = self.open.take_if(|list| list.rules().count() > Limit::Parts.most());
        full.and_then(|full| self.full.replace(full)).or(overlong)
    }

    pub fn finish(&mut self, shape: Shape) -> impl Iterator<Item = Entry> + use<> {
        // A few more cages lie over the same grid.
        let more = self.open.take_if(|list| 2 * list.rules().caged.len() < shape.cell_count());
        Entry::joined(self.full.take().into_iter().chain(more)).into_iter().chain(self.open.take())
    }
}

fn covers(list: &Entry, shape: Shape) -> bool {
    list.rules().caged.len() == shape.cell_count()
}
