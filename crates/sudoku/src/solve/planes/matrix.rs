//! The exact-cover matrix of the 9x9 grid, numbered to suit the planes.
//!
//! An option's number is its bit in the planes, and a cell's item is its bit in one plane. After the
//! cells come the items for each unit's nine digits. An item's options take its slots in order.

use dlx::exact_cover::{Nodes, Place};

use super::state::StoredPlanes;
use crate::grid::{Shape, Unit};

/// The bits of one digit's plane.
pub const PLANE: usize = 128;
const CELL_ITEMS: usize = 96;
/// Rounded up to whole vectors. The spare items, like the spare bits of a band, have no options.
pub const ITEMS: usize = (CELL_ITEMS + 27 * 9).next_multiple_of(32);

pub struct Numbering {
    /// Of each option.
    pub nodes: [Nodes; 9 * PLANE],
    /// In each slot of each item.
    pub options: [[u16; 10]; ITEMS],
}

pub static NUMBERING: Numbering = {
    let (mut nodes, mut options) = ([[Place(0); 4]; 9 * PLANE], [[0; 10]; ITEMS]);
    let (mut sizes, mut number) = ([0; ITEMS], 0);
    while number < 81 * 9 {
        let (cell, digit) = (number / 9, number % 9);
        let (bit, units) = (cell / 27 * 32 + cell % 27, Shape::CLASSIC.units_of(cell));
        let (option, mut node) = (digit * PLANE + bit, 0);
        while node < 4 {
            let item = if node < 3 { first_item(units[node]) + digit } else { bit };
            sizes[item] += 1;
            nodes[option][node] = Place::new(item, sizes[item]);
            options[item][sizes[item]] = option as u16;
            node += 1;
        }
        number += 1;
    }
    Numbering { nodes, options }
};

const fn first_item(unit: Unit) -> usize {
    CELL_ITEMS + 9 * Shape::CLASSIC.number_of(unit)
}

/// The slots of each item that hold one of some options. Its loops over digits and bits become vector
/// code, which is several times as fast as going through the options.
#[inline(always)]
pub fn slots_of(options: &StoredPlanes) -> [u16; ITEMS] {
    let mut sets = [0; ITEMS];
    let bands: [[u32; 9]; 3] =
        std::array::from_fn(|band| std::array::from_fn(|digit| options.0[digit][band]));
    for (band, cells) in bands.iter().zip(sets.as_chunks_mut::<32>().0) {
        for (digit, places) in band.iter().enumerate() {
            for (half, cells) in cells.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let places = (places >> (16 * half)) as u16;
                for (bit, set) in cells.iter_mut().enumerate() {
                    *set |= u16::from(places & 1 << bit != 0) << digit;
                }
            }
        }
    }
    let units = sets[CELL_ITEMS..].as_chunks_mut::<9>().0;
    for index in 0..9 {
        let (band, third) = (&bands[index / 3], index % 3);
        for digit in 0..9 {
            // The column's three cells in a band are nine bits apart.
            let in_column = |band: usize| {
                let spread = bands[band][digit] >> index & 0o001_001_001;
                ((spread | spread >> 8 | spread >> 16) & 7) << (3 * band)
            };
            let (row, triples) = (band[digit] >> (9 * third), band[digit] >> (3 * third));
            units[index][digit] = (row & 0o777) as u16;
            units[9 + index][digit] = (in_column(0) | in_column(1) | in_column(2)) as u16;
            units[18 + index][digit] =
                (triples & 7 | triples >> 6 & 0o70 | triples >> 12 & 0o700) as u16;
        }
    }
    sets
}
