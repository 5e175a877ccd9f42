//! The least and the most that any equation's cells can come to, given that peers differ.
//!
//! Three cells of one box come to at least 6, not 3. Give each the least digit that is no less than
//! its own least and that no other has taken: no way to fill them comes to less than those do.

use std::ops::Range;

use dlx::simd::{self, Level};
use fearless_simd::dispatch;

use super::{CandidateGrid, Constraint, Contradiction, Equation, Peers};
use crate::grid::DigitSet;

pub struct Bounds {
    /// Clique by clique.
    cells: Vec<usize>,
    /// The places of each clique, whose cells have one weight.
    cliques: Vec<(Range<usize>, i32)>,
    total: i32,
    level: Level,
}

/// The digits that a clique's cells take when they come to least. The most is the same, mirrored.
#[derive(Default)]
struct Packing {
    taken: u32,
    sum: i32,
}

impl Packing {
    #[inline(always)]
    fn add(&mut self, set: u32, pool: u32) {
        let free = pool & !self.taken & (set | set.wrapping_neg());
        self.taken |= free & free.wrapping_neg();
        self.sum += free.trailing_zeros() as i32 + 1;
    }

    /// The greatest digit that would be free without this cell.
    #[inline(always)]
    fn freed_by(&self, set: u32, pool: u32) -> i32 {
        let free = pool & !self.taken & (set | set.wrapping_neg());
        DigitSet::from_bits(self.taken & !(free | free.wrapping_neg())).extremes().1
    }
}

/// Turns digit `d` into `33 - d`.
#[inline(always)]
fn mirrored(bits: u32) -> u32 {
    bits.reverse_bits()
}

impl Bounds {
    pub fn new(equation: &Equation, peers: &Peers) -> Self {
        let mut terms: Vec<_> = equation.terms().collect();
        terms.sort_by_key(|&(_, weight)| weight);
        let (mut cells, mut cliques) = (Vec::new(), Vec::new());
        for alike in terms.chunk_by(|a, b| a.1 == b.1) {
            for clique in peers.cliques(&alike.iter().map(|term| term.0).collect::<Vec<_>>()) {
                cliques.push((cells.len()..cells.len() + clique.len(), alike[0].1));
                cells.extend(clique);
            }
        }
        Self { cells, cliques, total: equation.total, level: simd::level() }
    }

    /// Whether they know more than each cell's own least and most.
    pub fn has_peers(&self) -> bool {
        self.cliques.len() < self.cells.len()
    }

    /// Each two cells with a positive weight that are in one clique.
    pub fn added_rivals(&self) -> Vec<[usize; 2]> {
        let mut pairs = Vec::new();
        for (places, _) in self.cliques.iter().filter(|clique| clique.1 > 0) {
            for last in places.clone() {
                pairs.extend((places.start..last).map(|at| [self.cells[at], self.cells[last]]));
            }
        }
        pairs
    }

    #[inline(always)]
    pub fn prune_inline(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        // How far the total is above the least sum, and below the greatest.
        let (mut rise, mut fall, mut widest) = (self.total, -self.total, 0);
        for (places, weight) in &self.cliques {
            let cells = &self.cells[places.clone()];
            let (pool, low, high) = pack(cells, grid);
            if low.taken.count_ones().min(high.taken.count_ones()) < cells.len() as u32 {
                return Err(Contradiction(cells[0]));
            }
            let ends = (weight * low.sum, weight * (33 * cells.len() as i32 - high.sum));
            rise -= ends.0.min(ends.1);
            fall += ends.0.max(ends.1);
            let (least, most) = DigitSet::from_bits(pool).extremes();
            widest = widest.max(weight.abs() * (most - least));
        }
        if rise.min(fall) < 0 {
            return Err(Contradiction(self.cells.first().copied().unwrap_or(0)));
        }
        if rise.min(fall) < widest {
            for (places, weight) in &self.cliques {
                let cells = &self.cells[places.clone()];
                let (pool, low, high) = pack(cells, grid);
                let (up, down) = match weight {
                    1 => (rise, fall),
                    -1 => (fall, rise),
                    2.. => (rise / weight, fall / weight),
                    _ => (fall / -weight, rise / -weight),
                };
                for &cell in cells {
                    let set = grid.get(cell).bits();
                    let least = 33 - high.freed_by(mirrored(set), mirrored(pool)) - down;
                    grid.keep(cell, DigitSet::between(least, low.freed_by(set, pool) + up));
                }
            }
        }
        Ok(())
    }
}

/// All the candidates of a clique, and how it packs them from below and from above.
#[inline(always)]
fn pack(cells: &[usize], grid: &CandidateGrid) -> (u32, Packing, Packing) {
    let pool = cells.iter().fold(0, |pool, &cell| pool | grid.get(cell).bits());
    let (mut low, mut high, mirrored_pool) =
        (Packing::default(), Packing::default(), mirrored(pool));
    for &cell in cells {
        let set = grid.get(cell).bits();
        low.add(set, pool);
        high.add(1 << set.leading_zeros(), mirrored_pool);
    }
    (pool, low, high)
}

impl Constraint for Bounds {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        dispatch!(self.level, _ => self.prune_inline(grid))
    }
}
