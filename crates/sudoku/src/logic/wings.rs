//! Wings: a two-candidate cell, the *tip*, beside a *body* of n cells in a unit with n + 1 digits.
//!
//! Say the tip holds x or z, and sees every x in the body. If the tip is x, the body must use all
//! its other digits, z among them. So z is in the tip or the body. If the tip sees every z in the
//! body too, then the wing holds each of its digits exactly once.

use super::contests::{all_units, cells_at, places_of};
use super::fresh::Fresh;
use super::locked::{PHANTOM, find_set};
use super::marks::PencilMarks;
use super::scale::{Score, Technique};
use super::step::{Easiest, Reason, Step};
use crate::grid::classic::{cells_of, peers, seeing_all};
use crate::grid::{Candidates, CellSet, DigitSet};

pub fn find(marks: &PencilMarks, fresh: Fresh, body_size: usize) -> Option<Step> {
    let bivalue: CellSet = marks.bivalue_cells().collect();
    let mut easiest = Easiest::default();
    for unit in all_units() {
        let tips = if cells_of(unit).meets(fresh.cells) { bivalue } else { bivalue & fresh.cells };
        if tips.is_empty() {
            continue;
        }
        let (masks, blanks) = (marks.cell_masks(unit), places_of(unit, marks.blanks()));
        // A body that fills its unit has no digit to spare.
        if blanks.count_ones() as usize <= body_size {
            continue;
        }
        find_set(&masks, blanks, body_size + 1, (PHANTOM, 0), &mut |places, digits| {
            let (body, digits) = (cells_at(unit, places), DigitSet::from_bits(digits.into()));
            if digits.len() == body_size + 1 {
                let others = (DigitSet::up_to(9) - digits).iter();
                let fitting =
                    others.fold(tips - body, |tips, digit| tips - marks.cells_with(digit));
                fitting.iter().for_each(|tip| offer(marks, body, tip, &mut easiest));
            }
            None
        });
    }
    easiest.0
}

fn offer(marks: &PencilMarks, body: CellSet, tip: usize, easiest: &mut Easiest) {
    let is_linking = |&digit: &u8| (body & marks.cells_with(digit)).is_within(peers(tip));
    let unlinked: DigitSet = marks.candidates(tip).iter().filter(|it| !is_linking(it)).collect();
    let wing = body | CellSet::of(tip);
    let certain = match unlinked.len() {
        0 => marks.all_in(body).map(|mark| mark.digit()).collect(),
        1 => unlinked,
        _ => return,
    };
    let victims = || {
        let seeing = move |digit| seeing_all(wing & marks.cells_with(digit));
        certain.iter().flat_map(move |digit| marks.digit_in(seeing(digit), digit))
    };
    let kind = classify(marks, body);
    easiest.offer_removing(kind.1, victims().count(), || {
        Step::removing(kind, victims(), || {
            let (tip, body) = (marks.all_in(wing - body).collect(), marks.all_in(body).collect());
            if unlinked.is_empty() {
                Reason::LockedWing { tip, body }
            } else {
                Reason::Wing { tip, body }
            }
        })
    });
}

fn classify(marks: &PencilMarks, body: CellSet) -> (Technique, Score) {
    let largest = body.iter().map(|cell| marks.candidates(cell).len()).max();
    let size = body.len() as u8 + 1;
    let score = match (size, largest) {
        (3, Some(2)) => return (Technique::XyWing, 42),
        (3, _) => 44,
        (4, Some(3)) => 56,
        (4, _) => 55,
        (5, Some(3)) => 64,
        (5, Some(5)) => 62,
        (5, _) => 63,
        (6, _) => 66,
        _ => 75,
    };
    (Technique::Wing(size), score)
}
