//! Some cells less some others come to a total. Their digits may repeat, unless they are peers.

use std::hint::select_unpredictable;

use dlx::simd::{self, Level};
use fearless_simd::dispatch;

use super::bounds::Bounds;
use super::{CandidateGrid, Constraint, Contradiction, Equation, Peers, PlainSum};
use crate::grid::{DigitSet, set_bits};

/// With no more open cells than this, every way to fill them is tried.
const FEW: usize = 3;

/// The most cells of a [`Sum`].
pub const LONGEST: usize = 32;

/// An equation whose weights are all 1 or -1.
pub struct Sum {
    equation: Equation,
    /// For each cell, a bit for each place in the equation that holds a peer of it.
    rivals: Vec<u32>,
    /// Where some of the cells are peers, these are tighter than the plain ones.
    bounds: Option<Bounds>,
    level: Level,
}

impl Sum {
    pub fn new(equation: Equation, bounds: Option<Bounds>, peers: &Peers) -> Self {
        let rivals_of = |&cell: &usize| {
            let places = equation.cells.iter().enumerate();
            places.map(|(place, &other)| u32::from(peers.are_peers(cell, other)) << place).sum()
        };
        Self {
            rivals: equation.cells.iter().map(rivals_of).collect(),
            equation,
            bounds,
            level: simd::level(),
        }
    }

    #[inline(always)]
    fn prune_inline(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let Equation { cells, weights: signs, total } = &self.equation;
        // How far the total is above the least sum, and below the greatest.
        let (mut rise, mut fall, mut widest) = (*total, -total, 0);
        let (mut open, mut unmet) = (0_u32, *total);
        for (&cell, &sign) in cells.iter().zip(signs).rev() {
            let (least, most) = grid.get(cell).extremes();
            rise -= select_unpredictable(sign > 0, least, -most);
            fall += select_unpredictable(sign > 0, most, -least);
            widest = widest.max(most - least);
            open = open << 1 | u32::from(least != most);
            unmet -= select_unpredictable(least == most, sign * least, 0);
        }
        if rise.min(fall) < 0 {
            return Err(Contradiction(cells.first().copied().unwrap_or(0)));
        }
        if (2..=FEW).contains(&(open.count_ones() as usize)) {
            self.prune_few(grid, open, unmet);
        } else if let Some(bounds) = self.bounds.as_ref().filter(|_| !open.is_power_of_two()) {
            return bounds.prune_inline(grid);
        } else if rise.min(fall) < widest {
            for place in set_bits(open.into()) {
                let (least, most) = grid.get(cells[place]).extremes();
                let (up, down) = select_unpredictable(signs[place] > 0, (rise, fall), (fall, rise));
                grid.keep(cells[place], DigitSet::between(most - down, least + up));
            }
        }
        Ok(())
    }

    /// Keeps the digits of two or three open cells that can make up `unmet` together.
    ///
    /// Here bit `d` stands for digit `d`. Once the third cell is chosen, each digit of the second
    /// calls for one digit of the first. So the second's set, mirrored if they are added and then
    /// shifted, lines up with the first's.
    #[inline(always)]
    fn prune_few(&self, grid: &mut CandidateGrid, open: u32, unmet: i32) {
        let Equation { cells, weights: signs, .. } = &self.equation;
        let mut places = set_bits(open.into());
        let (Some(first), Some(second), third) = (places.next(), places.next(), places.next())
        else {
            return;
        };
        let bits = |place: usize| u64::from(grid.get(cells[place]).bits()) << 1;
        let are_rivals = |a: usize, b: usize| u64::from(self.rivals[a] >> b & 1);
        let is_added = signs[first] == signs[second];
        let turned = |bits: u64| select_unpredictable(is_added, bits.reverse_bits(), bits);
        let (firsts, seconds) = (bits(first), turned(bits(second)));
        // Without a third cell, a 0 stands in.
        let (thirds, sign, bars_first, bars_second) = third.map_or((1, 0, 0, 0), |third| {
            (bits(third), signs[third], are_rivals(third, first), are_rivals(third, second))
        });
        let (mut kept, pair_differs) = ([0; FEW], are_rivals(first, second));
        for digit in set_bits(thirds) {
            // What the first comes to, plus or minus the second.
            let pair = signs[first] * (unmet - sign * digit as i32);
            let (shift, turned_digit, if_equal) = select_unpredictable(
                is_added,
                (pair + 1, 63 - digit, u64::from(pair % 2 == 0).wrapping_shl((pair / 2) as u32)),
                (pair, digit, u64::from(pair == 0).wrapping_neg()),
            );
            // Further out than this, a rotation would come round again.
            let is_near = select_unpredictable(is_added, (0..64).contains(&pair), pair.abs() < 32);
            let matches = firsts
                & !(bars_first << digit)
                & !(pair_differs * if_equal)
                & (seconds & !(bars_second << turned_digit)).rotate_left(shift as u32)
                & u64::from(is_near).wrapping_neg();
            kept[0] |= matches;
            kept[1] |= matches.rotate_right(shift as u32);
            kept[2] |= u64::from(matches != 0) << digit;
        }
        kept[1] = turned(kept[1]);
        for (place, bits) in set_bits(open.into()).zip(kept) {
            grid.keep(cells[place], DigitSet::from_bits((bits >> 1) as u32));
        }
    }
}

impl Constraint for Sum {
    fn cells(&self) -> &[usize] {
        &self.equation.cells
    }

    fn as_plain_sum(&self) -> Option<PlainSum> {
        let with = |sign| self.equation.terms().filter(|it| it.1 == sign).map(|it| it.0).collect();
        let (total, rivals) = (
            self.equation.total,
            self.bounds.as_ref().map(Bounds::added_rivals).unwrap_or_default(),
        );
        Some(PlainSum {
            added: with(1),
            subtracted: with(-1),
            total,
            rivals,
            ..PlainSum::default()
        })
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        // No vectors, but the later levels count bits in one instruction.
        dispatch!(self.level, _ => self.prune_inline(grid))
    }
}
