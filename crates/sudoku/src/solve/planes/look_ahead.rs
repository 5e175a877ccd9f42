//! Dancing links that look ahead with the digit planes: the default search of a 9x9 grid.
//!
//! The links hold the live options, and give the item to branch on and its options. Each option is
//! tried on the planes first, since a sweep makes forced moves far faster than the links can. A dead
//! end then never touches the links. Otherwise they hide, in one flat loop, all that the sweep closed.
//!
//! The planes are swept until nothing changes. Stopping sooner can leave a placed digit elsewhere in
//! its column, where the links would take it for an option.

use std::ops::Range;

use dlx::exact_cover::{CompactLinks, Demand, Failures, Matrix, Place};
use dlx::simd::Level;
use fearless_simd::{dispatch, prelude::*, u8x32, u32x4};

use super::branch::most_reaching;
use super::matrix::{ITEMS, NUMBERING, PLANE, slots_of};
use super::state::{Bands, Outcome, Planes, StoredPlanes, Until};
use crate::grid::Cells;

/// A node's number is its slot times this, plus its item.
const NODES_A_SLOT: usize = ITEMS.next_power_of_two();

/// The grid at the start, or after a choice.
#[derive(Clone, Copy)]
struct Position {
    planes: StoredPlanes,
    /// The cells that have a choice. Their candidates are the live options.
    open: Bands,
    /// The number of options that are hidden here.
    hidden: usize,
}

/// The [`Matrix`] of a classic puzzle.
pub struct LookAhead {
    /// They catch up with a position only when an item is to be chosen there.
    links: CompactLinks<ITEMS>,
    /// The position as things stand, and those before each choice in force.
    now: Position,
    earlier: Vec<Position>,
    level: Level,
}

impl LookAhead {
    /// Links the candidates of the open cells of some planes that have been swept to a standstill.
    #[inline]
    pub(super) fn new(planes: StoredPlanes, open: Bands, level: Level) -> Self {
        let links = dispatch!(level, simd => {
            let live = Planes::load(simd, &planes).within(u32x4::simd_from(simd, open));
            CompactLinks::new(&slots_of(&live.store()))
        });
        let now = Position { planes, open, hidden: 0 };
        Self { links, now, earlier: Vec::with_capacity(6), level }
    }

    /// The solution just found.
    pub fn solution(&self) -> Cells {
        dispatch!(self.level, simd => self.now.planes.digits(simd))
    }

    /// A bit for each of 32 items that has this many options.
    #[inline(always)]
    fn of_size<S: Simd>(&self, simd: S, first: usize, size: u8) -> u32 {
        let sizes = u8x32::from_slice(simd, &self.links.sizes()[first..first + 32]);
        sizes.simd_eq(size).to_bitmask() as u32
    }
}

impl Matrix for LookAhead {
    /// The number of choices in force.
    type Mark = usize;

    #[inline(always)]
    fn primary_count(&self) -> usize {
        ITEMS
    }

    #[inline(always)]
    fn is_covered(&self, item: u32) -> bool {
        self.now.open == [0; 4] || self.links.sizes()[item as usize] == 0
    }

    #[inline(always)]
    fn below(&self, node: u32) -> Option<u32> {
        let place = self.links.below(place_of(node))?;
        Some((place.slot() * NODES_A_SLOT + place.item()) as u32)
    }

    #[inline(always)]
    fn item_of(&self, node: u32) -> u32 {
        place_of(node).item() as u32
    }

    #[inline(always)]
    fn option_of(&self, node: u32) -> usize {
        let place = place_of(node);
        NUMBERING.options[place.item()][place.slot()].into()
    }

    #[inline(always)]
    fn hidden_count(&self) -> usize {
        self.links.hidden_count()
    }

    #[inline(always)]
    fn mark(&self) -> usize {
        self.earlier.len()
    }

    /// The sweeps have made the forced moves.
    #[inline(always)]
    fn next_demand(&mut self, _: impl Simd) -> Demand {
        Demand::Nothing
    }

    /// Of the cells with two options, or else three, the one that reaches furthest. That makes smaller
    /// trees than a digit with two places in a unit does. Failing those, the first smallest item.
    #[inline(always)]
    fn choose(&self, simd: impl Simd, window: Range<usize>, _: &Failures) -> u32 {
        for size in [2, 3] {
            let (top, middle) = (self.of_size(simd, 0, size), self.of_size(simd, 32, size));
            let cells = [top, middle, self.of_size(simd, 64, size), 0];
            if cells != [0; 4] {
                return most_reaching(cells, self.now.open);
            }
        }
        // Taking one wraps a covered item round to the back.
        let rank =
            |item: usize| u32::from(self.links.sizes()[item].wrapping_sub(1)) << 16 | item as u32;
        window.map(rank).fold(u32::MAX, u32::min) & 0xFFFF
    }

    /// Its options stay linked until one of them survives, and are hidden with all that that closes.
    #[inline(always)]
    fn cover(&mut self, _: u32) {}

    #[inline(always)]
    fn commit<S: Simd>(&mut self, simd: S, node: u32) -> Option<u32> {
        let (option, before) = (self.option_of(node), Planes::load(simd, &self.now.planes));
        let mut after = before.placing(option / PLANE, option % PLANE);
        let open = match after.propagate(Until::NothingChanges, &mut 0) {
            Outcome::Contradiction => return Some(self.item_of(node)),
            Outcome::Solved => [0; 4],
            Outcome::Open(open) => {
                let live = before.within(u32x4::simd_from(simd, self.now.open));
                self.links.restore_to(self.now.hidden);
                let closed = live.without(after.within(open)).bits();
                self.links.hide(closed.map(|option| NUMBERING.nodes[option]));
                *open
            }
        };
        let next = Position { planes: after.store(), open, hidden: self.links.hidden_count() };
        self.earlier.push(std::mem::replace(&mut self.now, next));
        None
    }

    /// The search may still walk down the ring that it branched on. Those options were hidden in
    /// the ring's order, so each still points at the next.
    #[inline(always)]
    fn uncover_to(&mut self, choices: usize) {
        if let Some(&position) = self.earlier.get(choices) {
            self.now = position;
            self.earlier.truncate(choices);
        }
    }
}

#[inline(always)]
fn place_of(node: u32) -> Place {
    Place::new(node as usize % NODES_A_SLOT, node as usize / NODES_A_SLOT)
}
