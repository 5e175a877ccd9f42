//! Wings: a two-candidate cell, the *tip*, beside a *body* of n cells in a unit with n + 1 digits.
//!
//! Say the tip holds x or z, and sees every x in the body. If the tip is x, the body must use all
//! its other digits, z among them. So z is in the tip or the body.

use super::board::Board;
use super::locked::find_set;
use super::step::{Easiest, Step};
use super::units::{CellSet, all_units, bits, cells_at, cells_in, seeing_all};

pub fn find(board: &Board, body_size: usize) -> Option<Step> {
    let tips: Vec<_> = board.bivalue_cells().collect();
    let mut easiest = Easiest::default();
    for unit in all_units() {
        let masks = board.digits_in(unit);
        let blanks = (0..9).fold(0, |blanks, place| blanks | u16::from(masks[place] != 0) << place);
        // A member that stands for no cell makes room for the one digit more.
        find_set(&masks, blanks, body_size + 1, (1 << 9, 0), &mut |places, digits| {
            let body = cells_at(unit, places);
            let fits = |&&tip: &&usize| board.digits(tip) & !digits == 0 && body >> tip & 1 == 0;
            if digits.count_ones() as usize == body_size + 1 {
                tips.iter().filter(fits).for_each(|&tip| offer(board, body, tip, &mut easiest));
            }
            None
        });
    }
    easiest.0
}

fn offer(board: &Board, body: CellSet, tip: usize, easiest: &mut Easiest) {
    let sees_tip = seeing_all(1 << tip);
    for linking in
        bits(board.digits(tip)).filter(|&digit| body & board.cells_with(digit) & !sees_tip == 0)
    {
        let shared = (board.digits(tip) & !(1 << linking)).trailing_zeros() as usize;
        let victims =
            sees_tip & seeing_all(body & board.cells_with(shared)) & board.cells_with(shared);
        let (name, score) = match body.count_ones() {
            2 if cells_in(body).all(|cell| board.digits(cell).count_ones() == 2) => ("xy-wing", 42),
            2 => ("xyz-wing", 44),
            3 => ("wxyz-wing", 55),
            _ => ("vwxyz-wing", 62),
        };
        easiest.offer(score, || {
            let step =
                Step::new(name, "wing", score).removing(board.candidates(victims, 1 << shared))?;
            Some(
                step.with_part(board.candidates(1 << tip, !0))
                    .with_part(board.candidates(body, !0)),
            )
        });
    }
}
