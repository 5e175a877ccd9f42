//! Propagation, on a different grid in every lane.
//!
//! A *chute* is a band or a stack: three lines crossing three boxes in nine *triples* of cells.
//!
//! ```text
//!            box 0     box 1     box 2
//! line 0   [ a b c ] [ . . . ] [ . . . ]     A digit takes one triple of each line and box.
//! line 1   [ . . . ] [ S S S ] [ X X X ]     So it can be in a, b or c only if it can be
//! line 2   [ . . . ] [ X X X ] [ S S S ]     in both of the S triples, or in both of the X.
//! ```
//!
//! Each cell is a whole vector, so these rules need no shift and no shuffle. They give naked and
//! hidden singles, pointing and claiming. They only remove candidates; a contradiction shows up as
//! an empty cell or as a digit missing from a unit, which the survey finds.

use fearless_simd::prelude::*;

use super::tiles::Columns;

/// A set of digits for each triple of a chute, by line and then by box.
type Triples<S> = [[<S as Simd>::u16s; 3]; 3];

/// Evaluates an expression for each triple, unrolled. A closure might not be inlined, and would
/// then be compiled without the vector instructions.
macro_rules! each_triple {
    (|$line:ident, $boxed:ident| $body:expr) => {
        each_triple!(@thrice $line, each_triple!(@thrice $boxed, $body))
    };
    (@thrice $index:ident, $body:expr) => {
        [{ let $index = 0; $body }, { let $index = 1; $body }, { let $index = 2; $body }]
    };
}

/// Applies the rules to each band and then to each stack.
#[inline(always)]
pub fn sweep<S: Simd>(cells: &mut Columns<S>) {
    for band in 0..3 {
        sweep_chute::<false, S>(&mut cells[27 * band..]);
    }
    for stack in 0..3 {
        sweep_chute::<true, S>(&mut cells[3 * stack..]);
    }
}

/// `cells` starts with the chute's first cell.
#[inline(always)]
fn sweep_chute<const STACK: bool, S: Simd>(cells: &mut [S::u16s]) {
    let (across, along) = if STACK { (1, 9) } else { (9, 1) };
    let cells = &mut cells[..=2 * across + 8 * along];
    let places = |line: usize, boxed: usize| {
        let first = line * across + 3 * boxed * along;
        [first, first + along, first + 2 * along]
    };

    let held = each_triple!(|line, boxed| {
        let [a, b, c] = places(line, boxed);
        let (a, b, c) = (cells[a], cells[b], cells[c]);
        (a | b | c, if_single(a) | if_single(b) | if_single(c))
    });
    let may = each_triple!(|line, boxed| held[line][boxed].0);
    let placed = each_triple!(|line, boxed| held[line][boxed].1);
    // Otherwise the compiler keeps a copy of all 27 cells on the stack, to save reading them again.
    std::hint::black_box(&mut *cells);
    let may = without_neighbours::<S>(&may, &placed);
    let may = each_triple!(|line, boxed| {
        let (near, far) = (&may[(line + 1) % 3], &may[(line + 2) % 3]);
        let (next, last) = ((boxed + 1) % 3, (boxed + 2) % 3);
        may[line][boxed] & (near[next] & far[last] | near[last] & far[next])
    });

    each_triple!(|line, boxed| {
        let (may, elsewhere) = (may[line][boxed], rest_of_line::<S>(&may, line, boxed));
        let [a, b, c] = places(line, boxed);
        let (first, second, third) = (cells[a] & may, cells[b] & may, cells[c] & may);
        // A band's hidden singles have by now become the box's, so the stacks can place them all.
        (cells[a], cells[b], cells[c]) = if STACK {
            let once = !(elsewhere | first & second | (first | second) & third);
            (place_hidden(first, once), place_hidden(second, once), place_hidden(third, once))
        } else {
            (first, second, third)
        };
    });
}

/// The digits in lanes that have just one, and none in the others.
#[inline(always)]
pub fn if_single<S: Simd, V: SimdInt<S, Element = u16>>(digits: V) -> V {
    // The first term is one less than twice the lowest bit. With any other bit, the second is more.
    (digits ^ (digits - 1)).saturating_sub(digits - 1)
}

/// Reduces a cell to the digits that have nowhere else to go, in lanes where it has any.
#[inline(always)]
pub fn place_hidden<S: Simd, V: SimdInt<S, Element = u16>>(cell: V, nowhere_else: V) -> V {
    let hidden = cell & nowhere_else;
    hidden.simd_eq(0).select(cell, hidden)
}

/// Removes from each triple the digits that another triple of its line or box must hold.
#[inline(always)]
fn without_neighbours<S: Simd>(may: &Triples<S>, must: &Triples<S>) -> Triples<S> {
    each_triple!(|line, boxed| {
        may[line][boxed]
            & !(rest_of_line::<S>(must, line, boxed) | rest_of_box::<S>(must, line, boxed))
    })
}

#[inline(always)]
fn rest_of_line<S: Simd>(sets: &Triples<S>, line: usize, boxed: usize) -> S::u16s {
    sets[line][(boxed + 1) % 3] | sets[line][(boxed + 2) % 3]
}

#[inline(always)]
fn rest_of_box<S: Simd>(sets: &Triples<S>, line: usize, boxed: usize) -> S::u16s {
    sets[(line + 1) % 3][boxed] | sets[(line + 2) % 3][boxed]
}
