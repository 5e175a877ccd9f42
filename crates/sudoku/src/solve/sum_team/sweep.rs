//! Pruning by groups and sums, on a different grid of the same puzzle in every lane.
//!
//! Every rule is run in every sweep, and prunes a little less than its constraint does. But it
//! needs no queue and no branch, and serves all the lanes at once.

use fearless_simd::{i16x16, prelude::*, u8x32, u16x16};

use crate::constraints::PlainSum;
use crate::grid::set_bits;
use crate::solve::lanes::{if_single, place_hidden};

/// The most cells of a grid.
pub const CELLS: usize = 81;

/// Each cell's candidates in every lane.
pub type Sets<S> = [u16x16<S>; CELLS];

/// Returns a vector that is not 0 where a rule is broken. A lane may also be left with an empty cell.
#[inline(always)]
pub fn sweep<S: Simd>(
    simd: S,
    size: usize,
    groups: &[Vec<usize>],
    sums: &[PlainSum],
    sets: &mut Sets<S>,
) -> u16x16<S> {
    let mut faults = prune_bounds(simd, sums, sets);
    for sum in sums.iter().filter(|sum| !sum.combinations.is_empty()) {
        prune_combinations(simd, sum, sets);
    }
    for group in groups {
        faults |= prune_group(simd, group, size, sets);
    }
    faults
}

/// Holds each cell between the least and the most that its sums leave for it.
#[inline(always)]
fn prune_bounds<S: Simd>(simd: S, sums: &[PlainSum], sets: &mut Sets<S>) -> u16x16<S> {
    let zero = i16x16::splat(simd, 0);
    let (mut bounds, mut tightest) = ([(zero, zero); CELLS], zero);
    for (bounds, &set) in bounds.iter_mut().zip(&*sets) {
        let mut up_to_most = set;
        for shift in [1, 2, 4, 8] {
            up_to_most |= up_to_most >> shift;
        }
        *bounds = ((set ^ (set - 1)).count_ones().bitcast(), up_to_most.count_ones().bitcast());
    }
    // For each cell of the sum in hand, how many of its rivals share its least, and its most.
    let mut ties = [(zero, zero); CELLS];
    for PlainSum { added, subtracted, total, rivals, .. } in sums {
        // How far the total is above the least sum, and below the greatest.
        let (mut rise, mut fall) = (zero + *total as i16, zero - *total as i16);
        for &cell in added {
            (rise, fall) = (rise - bounds[cell].0, fall + bounds[cell].1);
        }
        for &cell in subtracted {
            (rise, fall) = (rise + bounds[cell].1, fall - bounds[cell].0);
        }
        // Rivals cannot all have the same digit, so each tie uses up one more of the slack.
        for &[cell, other] in rivals {
            let low = bounds[cell].0.simd_eq(bounds[other].0).select(zero + 1, zero);
            let high = bounds[cell].1.simd_eq(bounds[other].1).select(zero + 1, zero);
            (rise, fall) = (rise - low, fall - high);
            for cell in [cell, other] {
                ties[cell] = (ties[cell].0 + low, ties[cell].1 + high);
            }
        }
        tightest = tightest.min(rise.min(fall));
        for (cells, up, down) in [(added, rise, fall), (subtracted, fall, rise)] {
            for &cell in cells {
                let (least, most) = bounds[cell];
                let (low, high) = std::mem::replace(&mut ties[cell], (zero, zero));
                bounds[cell] = (least.max(most - down - high), most.min(least + up + low));
            }
        }
    }
    for (set, &(least, most)) in sets.iter_mut().zip(&bounds) {
        *set &= up_to(simd, most.bitcast()) & !up_to(simd, (least - 1).bitcast());
    }
    tightest.bitcast()
}

/// The set of the digits up to one. Each of its two bytes is looked up.
#[inline(always)]
fn up_to<S: Simd>(simd: S, digit: u16x16<S>) -> u16x16<S> {
    let table = u8x32::from_fn(simd, |at| ((1_u16 << (at % 16).min(8)) - 1) as u8);
    let places = digit | digit.saturating_sub(8) << 8;
    table.swizzle_dyn_within_blocks(places.bitcast::<u8x32<S>>()).bitcast()
}

#[inline(always)]
fn prune_combinations<S: Simd>(simd: S, sum: &PlainSum, sets: &mut Sets<S>) {
    let zero = u16x16::splat(simd, 0);
    let (mut once, mut twice, mut possible, mut required) = (zero, zero, zero, !zero);
    for &cell in &sum.added {
        (once, twice) = (once | sets[cell], twice | once & sets[cell]);
    }
    for digits in &sum.combinations {
        let (digits, mut emptiest) = (u16x16::splat(simd, digits.bits() as u16), !zero);
        for &cell in &sum.added {
            emptiest = emptiest.min(sets[cell] & digits);
        }
        let is_out = emptiest.simd_eq(0) | (digits & !once).simd_ne(0);
        possible |= is_out.select(zero, digits);
        required &= is_out.select(!zero, digits);
    }
    for &cell in &sum.added {
        sets[cell] = place_hidden(sets[cell] & possible, required & !twice);
    }
    for (unseen, onlookers) in sum.onlookers.views() {
        let mut seen_only = required;
        for place in set_bits(unseen.into()) {
            seen_only &= !sets[sum.added[place]];
        }
        for &cell in onlookers {
            sets[cell] &= !seen_only;
        }
    }
}

/// Naked singles, and in a house hidden singles.
#[inline(always)]
fn prune_group<S: Simd>(simd: S, group: &[usize], size: usize, sets: &mut Sets<S>) -> u16x16<S> {
    let zero = u16x16::splat(simd, 0);
    let (mut once, mut twice, mut fixed, mut faults) = (zero, zero, zero, zero);
    for &cell in group {
        let (set, single) = (sets[cell], if_single(sets[cell]));
        (faults, twice) = (faults | fixed & single, twice | once & set);
        (fixed, once) = (fixed | single, once | set);
    }
    let required = if group.len() == size { zero + ((1 << size) - 1) } else { zero };
    for &cell in group {
        sets[cell] = place_hidden(sets[cell] & !fixed | if_single(sets[cell]), required & !twice);
    }
    faults | required & !once
}
