//! Wings: a two-candidate cell, the *tip*, beside a *body* of n cells in a unit with n + 1 digits.
//!
//! Say the tip holds x or z, and sees every x in the body. If the tip is x, the body must use all
//! its other digits, z among them. So z is in the tip or the body.

use super::groups::{all_units, cells_at, places_of};
use super::locked::{PHANTOM, find_set};
use super::marks::PencilMarks;
use super::scale::Technique;
use super::step::{Easiest, Reason, Step};
use crate::grid::classic::{peers, seeing_all};
use crate::grid::{Candidates, CellSet, DigitSet};

pub fn find(marks: &PencilMarks, body_size: usize) -> Option<Step> {
    let tips: Vec<_> = marks.bivalue_cells().collect();
    let mut easiest = Easiest::default();
    for unit in all_units() {
        let (masks, blanks) = (marks.cell_masks(unit), places_of(unit, marks.blanks()));
        find_set(&masks, blanks, body_size + 1, (PHANTOM, 0), &mut |places, digits| {
            let (body, digits) = (cells_at(unit, places), DigitSet::from_bits(digits.into()));
            let fits =
                |&&tip: &&usize| marks.candidates(tip).is_within(digits) && !body.contains(tip);
            if digits.len() == body_size + 1 {
                tips.iter().filter(fits).for_each(|&tip| offer(marks, body, tip, &mut easiest));
            }
            None
        });
    }
    easiest.0
}

fn offer(marks: &PencilMarks, body: CellSet, tip: usize, easiest: &mut Easiest) {
    let is_linking = |&digit: &u8| (body & marks.cells_with(digit)).is_within(peers(tip));
    for linking in marks.candidates(tip).iter().filter(is_linking) {
        let Some(shared) = (marks.candidates(tip) - DigitSet::of(linking)).first() else {
            continue;
        };
        let victims = peers(tip) & seeing_all(body & marks.cells_with(shared));
        let kind = match body.len() {
            2 if body.iter().all(|cell| marks.candidates(cell).len() == 2) => {
                (Technique::XyWing, 42)
            }
            2 => (Technique::Wing(3), 44),
            3 => (Technique::Wing(4), 55),
            _ => (Technique::Wing(5), 62),
        };
        easiest.offer(kind.1, || {
            Step::removing(kind, marks.digit_in(victims, shared), || Reason::Wing {
                tip: marks.all_in(CellSet::of(tip)).collect(),
                body: marks.all_in(body).collect(),
            })
        });
    }
}
