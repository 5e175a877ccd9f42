//! Deductions about one digit, applied to several digits side by side.
//!
//! Each 128-bit block of a vector is one digit: three bands in 32-bit lanes, and a spare lane of
//! zeros. A band is 27 bits, so in octal each figure is a *triple*, the three cells that a row
//! shares with a box.
//!
//! ```text
//!           box 0      box 1      box 2
//! row 0    0  1  2    3  4  5    6  7  8
//! row 1    9 10 11   12 13 14   15 16 17
//! row 2   18 19 20   21 22 23   24 25 26
//! ```
//!
//! Within a band, a digit takes one triple in each row and each box: a perfect matching of rows to
//! boxes. So a triple can hold it only if the other two rows can still be matched to the other two
//! boxes. The same goes for the columns and boxes of a stack. Those two rules give pointing,
//! claiming and hidden singles, and clear the peers of a placed digit. Counting the digits of each
//! triple as well would save almost no guesses.

use fearless_simd::{prelude::*, u8x16};

/// All the cells of a band.
pub const BAND: u32 = 0o777_777_777;
/// The first cell of each row.
const ROW_STARTS: u32 = 0o001_001_001;
/// The first cell of each triple.
const TRIPLE_STARTS: u32 = 0o111_111_111;

/// A vector of whole digits.
pub trait Digits<S: Simd>:
    SimdInt<S, Element = u32, ByteVector: SimdBase<S, Block = u8x16<S>>>
{
}
impl<S: Simd, V: SimdInt<S, Element = u32, ByteVector: SimdBase<S, Block = u8x16<S>>>> Digits<S>
    for V
{
}

/// Gives each row the contents of the row `N` below, wrapping around. Leaves junk above bit 26.
#[inline(always)]
fn rows_up<const N: u32, S: Simd, V: Digits<S>>(bands: V) -> V {
    bands >> (9 * N) | bands << (27 - 9 * N)
}

/// Gives each triple's first cell the contents of the one a box to its right, wrapping around.
#[inline(always)]
fn boxes_left<S: Simd, V: Digits<S>>(triples: V) -> V {
    triples >> 3 & 0o011_011_011 | triples << 6 & 0o100_100_100
}

/// Gives each band the contents of the band `N` below, wrapping around.
#[inline(always)]
fn bands_up<const N: u8, S: Simd, V: Digits<S>>(bands: V) -> V {
    let sources = const {
        let mut sources = [0; 16];
        let mut byte = 0;
        while byte < 16 {
            sources[byte as usize] = if byte < 12 { (byte + 4 * N) % 12 } else { byte };
            byte += 1;
        }
        sources
    };
    bands.swizzle_dyn_within_blocks(V::ByteVector::block_splat(u8x16::simd_from(
        bands.token(),
        sources,
    )))
}

/// The cells whose row and box can be part of a matching of the band's rows to its boxes.
#[inline(always)]
pub fn matched_in_band<S: Simd, V: Digits<S>>(cells: V) -> V {
    let triples = (cells | cells >> 1 | cells >> 2) & TRIPLE_STARTS;
    let one_right = boxes_left(triples);
    let (below, below_right) = (rows_up::<1, S, V>(triples), rows_up::<1, S, V>(one_right));
    // The two by two triples that start at each one can be matched, straight or crossed.
    let squares = triples & below_right | one_right & below;
    let matched = rows_up::<1, S, V>(boxes_left(squares));
    (matched << 3) - matched
}

/// The cells whose column and box can be part of a matching of the stack's columns to its boxes.
#[inline(always)]
pub fn matched_in_stack<S: Simd, V: Digits<S>>(cells: V) -> V {
    let columns = cells | cells >> 9 | cells >> 18;
    let one_right = columns >> 1 & 0o333 | columns << 2 & 0o444;
    let two_right = columns >> 2 & 0o111 | columns << 1 & 0o666;
    let straight = bands_up::<1, S, V>(one_right) & bands_up::<2, S, V>(two_right);
    let crossed = bands_up::<1, S, V>(two_right) & bands_up::<2, S, V>(one_right);
    (straight | crossed) * ROW_STARTS
}

/// The cells that are alone in their row.
#[inline(always)]
pub fn alone_in_row<S: Simd, V: Digits<S>>(cells: V) -> V {
    // An empty row borrows from the next, but then the grid is dead anyway.
    let after_first = cells & (cells - ROW_STARTS);
    // No row of that has its first bit, so the bit is free to catch the carry from the row before.
    let carries = (after_first + 0o776 * ROW_STARTS) & ROW_STARTS << 9;
    cells & !(carries - (carries >> 9))
}

/// The whole of each row that holds any of `cells`.
#[inline(always)]
pub fn rows_holding<S: Simd, V: Digits<S>>(cells: V) -> V {
    const FIRST_EIGHT: u32 = 0o377 * ROW_STARTS;
    let last_bits = (((cells & FIRST_EIGHT) + FIRST_EIGHT) | cells) & ROW_STARTS << 8;
    (last_bits << 1) - (last_bits >> 8)
}
