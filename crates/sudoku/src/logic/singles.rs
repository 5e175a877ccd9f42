//! Singles as steps.

use super::contests::{Candidate, all_units};
use super::marks::PencilMarks;
use super::scale::Technique;
use super::step::{Reason, Step};
use crate::grid::Candidates;

pub fn last_cell(marks: &PencilMarks) -> Option<Step> {
    let unit = all_units().find(|&unit| marks.blanks_in(unit).only().is_some())?;
    let candidate = marks.all_in(marks.blanks_in(unit)).next()?;
    Some(Step::placing((Technique::LastCell, 10), candidate, Reason::LastCell(unit)))
}

pub fn hidden(marks: &PencilMarks) -> Option<Step> {
    all_units().find_map(|unit| {
        let digit = marks.hidden_singles(unit).first()?;
        let candidate = Candidate::new(marks.places(unit, digit).first()?, digit);
        let score = if unit.is_box() { 12 } else { 15 };
        Some(Step::placing((Technique::HiddenSingle, score), candidate, Reason::HiddenSingle(unit)))
    })
}

pub fn naked(marks: &PencilMarks) -> Option<Step> {
    let single = |cell| Some(Candidate::new(cell, marks.naked_single(cell)?));
    let candidate = marks.blanks().iter().find_map(single)?;
    Some(Step::placing((Technique::NakedSingle, 23), candidate, Reason::NakedSingle))
}
