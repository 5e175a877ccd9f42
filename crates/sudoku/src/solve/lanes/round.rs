//! A *round*: all the lanes are swept together, and surveyed.

use fearless_simd::prelude::*;

use super::survey::{Counts, Survey};
use super::sweep::sweep;
use super::tiles::{Columns, SLOTS, Tiles, transpose};

/// Enough to repay the transposes and the survey, and few enough that dead lanes do not idle long.
pub const SWEEPS_PER_ROUND: u32 = 2;

/// A grid that lost this many candidates in a round is swept again. Waiting for a true fixed point
/// costs more in sweeps than it saves in guesses.
pub const STILL_MOVING: u16 = 20;

/// A grid in each lane, and the room to work on them.
pub struct Grids<S: Simd> {
    pub tiles: Tiles<S>,
    columns: Columns<S>,
    counts: Counts<S>,
}

impl<S: Simd> Grids<S> {
    /// A bit for each lane.
    pub const LANES: u64 = (1 << S::u16s::LEN) - 1;

    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let columns = [S::u16s::splat(simd, 0); SLOTS];
        Self { tiles: Tiles(columns), columns, counts: Counts::new(simd) }
    }

    /// See [`Survey::take`]. It is not inlined, so that its callers share one copy.
    #[inline(never)]
    pub fn round(&mut self, simd: S, busy: u64, still_moving: u16) -> Survey<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                transpose::<S>(&self.tiles.0, &mut self.columns);
                for _ in 0..SWEEPS_PER_ROUND {
                    sweep::<S>(&mut self.columns);
                }
                let survey =
                    Survey::take(simd, &mut self.columns, &mut self.counts, busy, still_moving);
                transpose::<S>(&self.columns, &mut self.tiles.0);
                survey
            },
        )
    }
}
