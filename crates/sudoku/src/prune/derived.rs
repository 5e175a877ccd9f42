//! Equations that follow from the cages, since every house has the same total.
//!
//! Take some houses that do not overlap, and subtract the cages that lie mostly in them. What is
//! left is the cells inside that no such cage covers, less the cells where those cages stick out.
//! Players call them *innies* and *outies*. Where they are few, they prune far sooner than the cages.

use crate::constraints::Equation;
use crate::grid::{Shape, set_bits};
use crate::puzzle::Group;

/// A longer equation seldom prunes enough to pay for itself.
const MOST_CELLS: usize = 8;

/// When a cage that lies partly inside the houses is subtracted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subtracted {
    IfMostlyInside,
    Never,
    Always,
}

impl Subtracted {
    const ALL: [Self; 3] = [Self::IfMostlyInside, Self::Never, Self::Always];

    #[inline(always)]
    fn applies(self, inside: u8, outside: u8) -> bool {
        match self {
            Self::IfMostlyInside => inside > outside,
            Self::Never => outside == 0,
            Self::Always => inside > 0,
        }
    }
}

/// The shortest equations, shortest first. `houses` starts with rows, columns and boxes or regions.
/// Any equation whose weights are all 1 serves as a cage.
pub fn equations(shape: Shape, houses: &[Group], cages: &[Equation]) -> Vec<Equation> {
    if cages.is_empty() {
        return Vec::new();
    }
    let overlaps = CageOverlaps::new(shape, houses, cages);
    let mut found: Vec<Equation> = Vec::new();
    let mut signs = vec![0; shape.cell_count()];
    for (_, way, area) in overlaps.short_ones() {
        let total = overlaps.write(area, way, &mut signs);
        let contains = |shorter: &Equation, turn: i32| {
            let mut terms = shorter.cells.iter().zip(&shorter.weights);
            terms.all(|(&cell, &sign)| signs[cell] == turn * sign)
        };
        // What is left of it without the shorter one is nearly always found by itself.
        if found.iter().any(|shorter| contains(shorter, 1) || contains(shorter, -1)) {
            continue;
        }
        let cells: Vec<_> = (0..signs.len()).filter(|&cell| signs[cell] != 0).collect();
        // One with no cells is worth keeping only if it is false.
        if !cells.is_empty() || total != 0 {
            let weights = cells.iter().map(|&cell| signs[cell]).collect();
            found.push(Equation { cells, weights, total });
        }
        if found.len() == shape.cell_count() / 2 {
            break;
        }
    }
    found
}

/// Some houses: a bit for each, counted from the one numbered `first`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Area {
    first: usize,
    chosen: u64,
}

impl Area {
    fn houses(self) -> impl Iterator<Item = usize> {
        set_bits(self.chosen).map(move |place| self.first + place)
    }

    /// Runs of rows, of columns and of boxes; any boxes if they are few; and each other house.
    fn all(size: usize, houses: usize) -> impl Iterator<Item = Self> {
        let runs = move |first| {
            let of_length = move |length: usize| {
                (0..=size - length)
                    .map(move |start| Self { first, chosen: ((1_u64 << length) - 1) << start })
            };
            (1..=size).flat_map(of_length)
        };
        let (lines, subsets) = if size <= 9 { (2, 1 << size) } else { (3, 0) };
        (0..lines)
            .flat_map(move |kind| runs(kind * size))
            .chain((1..subsets).map(move |chosen| Self { first: 2 * size, chosen }))
            .chain((3 * size..houses).map(|first| Self { first, chosen: 1 }))
    }
}

struct CageOverlaps<'a> {
    shape: Shape,
    houses: &'a [Group],
    /// No two overlap.
    cages: Vec<&'a Equation>,
    /// For each house, how many of its cells each cage has.
    shares: Vec<Vec<u8>>,
}

impl<'a> CageOverlaps<'a> {
    fn new(shape: Shape, houses: &'a [Group], all_cages: &'a [Equation]) -> Self {
        let (mut cages, mut owners) = (Vec::new(), vec![None; shape.cell_count()]);
        for cage in all_cages {
            if cage.cells.iter().all(|&cell| owners[cell].is_none()) {
                cage.cells.iter().for_each(|&cell| owners[cell] = Some(cages.len()));
                cages.push(cage);
            }
        }
        let shares_of = |house: &Group| {
            let mut shares = vec![0; cages.len()];
            house.cells.iter().filter_map(|&cell| owners[cell]).for_each(|cage| shares[cage] += 1);
            shares
        };
        Self { shape, houses, shares: houses.iter().map(shares_of).collect(), cages }
    }

    /// Each way to a short equation, after its number of cells, in order.
    fn short_ones(&self) -> Vec<(usize, Subtracted, Area)> {
        let sizes: Vec<_> = self.cages.iter().map(|cage| cage.cells.len() as u8).collect();
        let (mut short, mut inside) = (Vec::new(), vec![0; sizes.len()]);
        for area in Area::all(self.shape.size(), self.houses.len()) {
            inside.fill(0);
            for house in area.houses() {
                inside.iter_mut().zip(&self.shares[house]).for_each(|(sum, share)| *sum += share);
            }
            for way in Subtracted::ALL {
                let change = |(&inside, &size): (&u8, &u8)| {
                    let outside = size - inside;
                    i16::from(way.applies(inside, outside))
                        * (i16::from(outside) - i16::from(inside))
                };
                let change: i16 = inside.iter().zip(&sizes).map(change).sum();
                let length =
                    (area.houses().count() * self.shape.size()).wrapping_add_signed(change.into());
                if length <= MOST_CELLS {
                    short.push((length, way, area));
                } else if way == Subtracted::IfMostlyInside {
                    // The others are no shorter.
                    break;
                }
            }
        }
        short.sort_unstable();
        short
    }

    /// Writes each cell's sign in an equation, or 0, and returns its total.
    fn write(&self, area: Area, way: Subtracted, signs: &mut [i32]) -> i32 {
        let mut total = 0;
        signs.fill(0);
        for house in area.houses() {
            self.houses[house].cells.iter().for_each(|&cell| signs[cell] = 1);
            total += self.shape.house_total() as i32;
        }
        for cage in &self.cages {
            let inside = cage.cells.iter().map(|&cell| signs[cell]).sum::<i32>() as u8;
            if way.applies(inside, cage.cells.len() as u8 - inside) {
                cage.cells.iter().for_each(|&cell| signs[cell] -= 1);
                total -= cage.total;
            }
        }
        total
    }
}
