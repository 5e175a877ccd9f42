//! The choice of cell to guess in.

use super::state::CellSet;
use crate::grid::Shape;

/// A [`CellSet`] as one number: cell `27 * band + n` is bit `32 * band + n`.
type Packed = u128;

/// The peers of the cell at each bit.
static PEERS: [Packed; 96] = {
    let mut peers = [0; 96];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (cell, other) = (pair / 81, pair % 81);
        let (a, b) = (Shape::CLASSIC.unit_indexes(cell), Shape::CLASSIC.unit_indexes(other));
        if cell != other && (a[0] == b[0] || a[1] == b[1] || a[2] == b[2]) {
            peers[cell / 27 * 32 + cell % 27] |= 1 << (other / 27 * 32 + other % 27);
        }
        pair += 1;
    }
    peers
};

/// The two-candidate cell with the most open peers, since a guess there reaches furthest. Any open
/// cell competes when none has just two.
#[inline(always)]
pub fn choose_cell(open: CellSet, thrice: CellSet) -> CellSet {
    let open = pack(open);
    let pairs = open & !pack(thrice);
    let mut rivals = if pairs == 0 { open } else { pairs };
    let mut best = 0;
    while rivals != 0 {
        let bit = rivals.trailing_zeros();
        best = best.max((PEERS[bit as usize] & open).count_ones() << 7 | bit);
        rivals &= rivals - 1;
    }
    let cell: Packed = 1 << (best & 127);
    [cell as u32, (cell >> 32) as u32, (cell >> 64) as u32, 0]
}

#[inline(always)]
fn pack([top, middle, bottom, _]: CellSet) -> Packed {
    Packed::from(top) | Packed::from(middle) << 32 | Packed::from(bottom) << 64
}
