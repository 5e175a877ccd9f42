//! The choice of cell to guess in.
//!
//! Scores that weigh digits cost as much time as they save, and the order of the digits hardly matters.

use super::state::Bands;
use crate::grid::classic;

/// [`Bands`] as one number: cell `27 * band + n` is bit `32 * band + n`.
type Packed = u128;

/// The peers of the cell at each bit.
static PEERS: [Packed; 96] = {
    let (mut packed, mut cell) = ([0; 96], 0);
    while cell < 81 {
        let (peers, band) = (classic::peers(cell).bits(), (1 << 27) - 1);
        packed[cell / 27 * 32 + cell % 27] =
            peers & band | (peers >> 27 & band) << 32 | peers >> 54 << 64;
        cell += 1;
    }
    packed
};

/// The two-candidate cell with the most open peers, since a guess there reaches furthest. Any open
/// cell competes when none has just two.
#[inline(always)]
pub fn choose_cell(open: Bands, thrice: Bands) -> Bands {
    let pairs: Bands = std::array::from_fn(|band| open[band] & !thrice[band]);
    let cell: Packed = 1 << most_reaching(if pack(pairs) == 0 { open } else { pairs }, open);
    [cell as u32, (cell >> 32) as u32, (cell >> 64) as u32, 0]
}

/// The bit of the cell, among some `rivals`, that has the most open peers. A peer that is a rival
/// counts for a little more, since a guess is likelier to close it.
#[inline(always)]
pub fn most_reaching(rivals: Bands, open: Bands) -> u32 {
    let (rivals, open) = (pack(rivals), pack(open));
    let (mut unseen, mut best) = (rivals, 0);
    while unseen != 0 {
        let bit = unseen.trailing_zeros();
        let peers = PEERS[bit as usize];
        let reach = 4 * (peers & open).count_ones() + (peers & rivals).count_ones();
        best = best.max(reach << 7 | bit);
        unseen &= unseen - 1;
    }
    best & 127
}

/// The first cell, with two candidates if any has, of the unfinished band with the fewest open.
#[inline(always)]
pub fn choose_in_fullest_band(open: Bands, thrice: Bands) -> Bands {
    // Taking one wraps a finished band round to the back.
    let rank = |band: usize| open[band].count_ones().wrapping_sub(1) << 2 | band as u32;
    let band = (rank(0).min(rank(1)).min(rank(2)) % 4) as usize;
    let pairs = open[band] & !thrice[band];
    let rivals = if pairs == 0 { open[band] } else { pairs };
    std::array::from_fn(|other| if other == band { rivals & rivals.wrapping_neg() } else { 0 })
}

#[inline(always)]
fn pack([top, middle, bottom, _]: Bands) -> Packed {
    Packed::from(top) | Packed::from(middle) << 32 | Packed::from(bottom) << 64
}
