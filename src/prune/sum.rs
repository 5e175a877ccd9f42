//! Some cells less some others come to a total. Their digits may repeat, unless they are peers.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::peers::Peers;
use super::{CandidateGrid, Constraint, Contradiction};
use crate::grid::{DigitSet, set_bits};
use crate::simd::{self, Level};

/// With no more open cells than this, every way to fill them is tried.
const FEW: usize = 3;

/// That the cells' digits, each times its sign, add up to a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    /// At most 32.
    pub cells: Vec<usize>,
    /// 1 or -1 for each cell.
    pub signs: Vec<i32>,
    pub total: i32,
}

pub struct Sum {
    equation: Equation,
    /// For each cell, a bit for each place in the equation that holds a peer of it.
    rivals: Vec<u32>,
    level: Level,
}

impl Sum {
    pub fn new(equation: Equation, peers: &Peers) -> Self {
        let rivals_of = |&cell: &usize| {
            let places = equation.cells.iter().enumerate();
            places.map(|(place, &other)| u32::from(peers.are_peers(cell, other)) << place).sum()
        };
        Self {
            rivals: equation.cells.iter().map(rivals_of).collect(),
            equation,
            level: simd::level(),
        }
    }

    #[inline(always)]
    fn prune_inline(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let Equation { cells, signs, total } = &self.equation;
        // How far the total is above the least sum, and below the greatest.
        let (mut rise, mut fall, mut widest) = (*total, -total, 0);
        let (mut open, mut unmet) = (0_u32, *total);
        for (&cell, &sign) in cells.iter().zip(signs).rev() {
            let (least, most) = extremes(grid.get(cell));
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
        } else if rise.min(fall) < widest {
            for place in set_bits(open.into()) {
                let (least, most) = extremes(grid.get(cells[place]));
                let (up, down) = select_unpredictable(signs[place] > 0, (rise, fall), (fall, rise));
                grid.keep(cells[place], between((most - down).max(1), (least + up).min(most)));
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
        let Equation { cells, signs, .. } = &self.equation;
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

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        // No vectors, but the later levels count bits in one instruction.
        dispatch!(self.level, _ => self.prune_inline(grid))
    }
}

/// The least and the greatest digit.
#[inline(always)]
fn extremes(set: DigitSet) -> (i32, i32) {
    (set.bits().trailing_zeros() as i32 + 1, 32 - set.bits().leading_zeros() as i32)
}

#[inline(always)]
fn between(least: i32, most: i32) -> DigitSet {
    DigitSet::up_to(most as usize) - DigitSet::up_to(least as usize - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Group, GroupKind, GroupName};
    use crate::random::Random;

    /// The digits of each cell that some way to fill them all has, by trying every way.
    fn supported(equation: &Equation, peers: &Peers, sets: &[DigitSet]) -> Vec<DigitSet> {
        let mut ways = vec![vec![]];
        for set in sets {
            let longer =
                |way: &Vec<u8>| set.iter().map(|it| [&way[..], &[it]].concat()).collect::<Vec<_>>();
            ways = ways.iter().flat_map(longer).collect();
        }
        ways.retain(|way| {
            let terms = way.iter().zip(&equation.signs).map(|(&it, sign)| i32::from(it) * sign);
            let clashes = |a: usize| (0..a).any(|b| way[a] == way[b] && peers.are_peers(a, b));
            terms.sum::<i32>() == equation.total && !(0..way.len()).any(clashes)
        });
        (0..sets.len()).map(|cell| ways.iter().map(|way| way[cell]).collect()).collect()
    }

    #[test]
    fn no_possible_digit_is_pruned_and_with_few_open_cells_every_other_is() {
        let mut random = Random::from_bytes(b"sums");
        for _ in 0..20_000 {
            let (size, count) = ([4, 9, 25][random.below(3)], 2 + random.below(3));
            let mut digit = || 1 + random.below(size) as u8;
            let sets: Vec<DigitSet> =
                (0..count).map(|_| (0..4).map(|_| digit()).collect()).collect();
            let signs: Vec<_> = (0..count).map(|_| [1, -1][random.below(2)]).collect();
            let total = signs.iter().map(|sign| sign * (1 + random.below(size) as i32)).sum();
            let equation = Equation { cells: (0..count).collect(), signs, total };
            let cells = (0..count).filter(|_| random.below(3) > 0).collect();
            let name = GroupName { kind: GroupKind::ExtraRegion, index: 0 };
            let peers = Peers::new(count, &[Group { name, cells }]);

            let expected = supported(&equation, &peers, &sets);
            let mut grid = CandidateGrid::new(sets.clone(), vec![0; count]);
            if Sum::new(equation.clone(), &peers).prune(&mut grid).is_err() {
                assert!(expected[0].is_empty(), "{equation:?} {sets:?}");
            } else if count <= FEW && sets.iter().all(|set| set.len() > 1) {
                assert_eq!(grid.sets(), expected, "{equation:?} {sets:?}");
            } else {
                assert!(expected.iter().zip(grid.sets()).all(|(it, &kept)| it.is_within(kept)));
            }
        }
    }
}
