//! A digit that must stand in one of some cells leaves every cell that sees all its places.

use super::{CandidateGrid, Peers};
use crate::grid::{DigitSet, set_bits};

/// The cells outside a few that are peers of two or more of them. A digit with one place is a
/// single, which needs none.
#[derive(Clone, Default)]
pub struct Onlookers(Vec<View>);

/// Onlookers that are peers of the same cells.
#[derive(Clone)]
struct View {
    /// A bit for each of the few that they do not see.
    unseen: u32,
    cells: Vec<usize>,
}

impl Onlookers {
    /// Takes fewer than 32 cells.
    pub fn of(few: &[usize], peers: &Peers) -> Self {
        let mut seen = vec![0_u32; peers.cell_count()];
        for (place, &cell) in few.iter().enumerate() {
            peers.of(cell).iter().for_each(|&peer| seen[peer] |= 1 << place);
        }
        few.iter().for_each(|&cell| seen[cell] = 0);
        let mut views: Vec<View> = Vec::new();
        for (cell, seen) in
            seen.into_iter().enumerate().filter(|(_, it)| it & it.wrapping_sub(1) != 0)
        {
            let unseen = ((1 << few.len()) - 1) & !seen;
            match views.iter_mut().find(|view| view.unseen == unseen) {
                Some(view) => view.cells.push(cell),
                None => views.push(View { unseen, cells: vec![cell] }),
            }
        }
        Self(views)
    }

    /// Each set of onlookers, after a bit for each of the few that they do not see.
    #[inline(always)]
    pub fn views(&self) -> impl Iterator<Item = (u32, &[usize])> {
        self.0.iter().map(|view| (view.unseen, &view.cells[..]))
    }

    /// Prunes, given that each of the `required` digits stands somewhere among the same few cells.
    #[inline(always)]
    pub fn strike(&self, few: &[usize], required: DigitSet, grid: &mut CandidateGrid) {
        if required.is_empty() {
            return;
        }
        for View { unseen, cells } in &self.0 {
            let unseen = set_bits((*unseen).into()).map(|place| grid.get(few[place]));
            let seen_only = unseen.fold(required, |digits, set| digits - set);
            if !seen_only.is_empty() {
                grid.strike(cells, seen_only);
            }
        }
    }
}
