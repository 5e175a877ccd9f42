//! Cages or totals on lines that follow one another.

use sudoku::grid::Shape;

use super::statements;
use crate::entry::Entry;
use crate::error::{Limit, PartFault, ReadError, ReadFault, StatedRule};
use crate::span::Span;

#[derive(Default)]
pub struct CageList {
    open: Option<Entry>,
    /// The cages just above those, if they cover the whole grid.
    full: Option<Entry>,
}

impl CageList {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.open.is_none()
    }

    /// Whether it is of bare numbers, among which a cage of a cell or two cannot be told by itself.
    pub fn is_bare(&self) -> bool {
        let fault = self.open.as_ref().and_then(|list| list.rules().fault.as_ref());
        fault.is_some_and(|it| matches!(*it.fault, ReadFault::Part(PartFault::BareCages)))
    }

    /// The cages that a line adds, or their fault.
    pub fn cages_in(&self, line: Span, shape: Shape) -> Option<Entry> {
        let list = self.open.as_ref().filter(|list| list.rules().stated.is_some());
        let first = list.and_then(|list| list.rules().cages.first());
        let item = statements::cages(line, first.is_some(), shape);
        // A cage may have lost its cells, or its total and kept its number.
        let is_damaged =
            first.filter(|_| !list.is_some_and(|it| covers(it, shape))).is_some_and(|first| {
                match &item {
                    Some(item) => {
                        item.rules().cages.iter().any(|it| it.is_numbered != first.is_numbered)
                    }
                    None => {
                        matches!(line.trim().chars, ['0'..='9', ':'] | ['0'..='9', '0'..='9', ':'])
                    }
                }
            });
        let fault = || {
            Entry::of_fault(
                PartFault::UnclearCage(line.excerpt()),
                Some(StatedRule::Cage),
                line.place,
            )
        };
        is_damaged.then(fault).or(item)
    }

    /// Returns a killer that is now known to be complete. They may follow with nothing between.
    pub fn push(&mut self, item: Entry, shape: Shape) -> Result<Option<Entry>, ReadError> {
        let full = self.open.take_if(|list| covers(list, shape) && list.clashes(&item));
        let earlier = full.and_then(|full| self.full.replace(full));
        match &mut self.open {
            Some(list) => list.add(item),
            None => self.open = Some(item),
        }
        self.open.iter().try_for_each(|it| Limit::Parts.check(it.rules().count(), it.start))?;
        Ok(earlier)
    }

    pub fn finish(&mut self, shape: Shape) -> impl Iterator<Item = Entry> + use<> {
        // A few more cages lie over the same grid.
        if let Some(full) = &mut self.full {
            let is_few = |list: &mut Entry| 2 * list.rules().caged.len() < shape.cell_count();
            self.open.take_if(is_few).into_iter().for_each(|more| full.add(more));
        }
        [self.full.take(), self.open.take()].into_iter().flatten()
    }
}

fn covers(list: &Entry, shape: Shape) -> bool {
    list.rules().caged.len() == shape.cell_count()
}
