//! Groups with one candidate left.

use super::board::Board;
use super::step::Step;
use super::units::{BOXES, Candidate, Group, all_units, cells_in};

pub fn last_cell(board: &Board) -> Option<Step> {
    let unit = all_units().find(|&unit| board.blanks_in(unit).is_power_of_two())?;
    let candidate = board.candidates(board.blanks_in(unit), !0).next()?;
    Some(Step::new("last cell", "last cell", 10).placing(candidate).in_units([unit]))
}

pub fn hidden(board: &Board) -> Option<Step> {
    all_units().find_map(|unit| {
        let candidate = (0..9).find_map(|digit| only_one(board, Group::of_unit(unit, digit)))?;
        let score = if BOXES.contains(&unit) { 12 } else { 15 };
        Some(Step::new("hidden single", "hidden single", score).placing(candidate).in_units([unit]))
    })
}

pub fn naked(board: &Board) -> Option<Step> {
    let candidate =
        cells_in(board.blanks()).find_map(|cell| only_one(board, Group::of_cell(cell)))?;
    Some(Step::new("naked single", "naked single", 23).placing(candidate))
}

fn only_one(board: &Board, group: Group) -> Option<Candidate> {
    if board.mask(group).is_power_of_two() { board.live(group).next() } else { None }
}
