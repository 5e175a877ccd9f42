//! The digits are a run without repeats, in any order.

use crate::clues::{Checked, Clue, Kind, Sketch};
use crate::constraints::{Combinations, Model};
use crate::grid::DigitSet;

pub static KIND: Kind = Kind {
    name: "renban",
    meaning: "the digits are a run, in any order",
    has_no_repeats: true,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_different_cells(2..=clue.size())?;
    clue.has_no_value()
}

fn state(clue: &Clue, model: &mut Model) {
    let (count, size) = (clue.cells.len() as i32, clue.size() as i32);
    let runs: Vec<_> =
        (count..=size).map(|most| DigitSet::between(most - count + 1, most)).collect();
    model.add(Combinations::new(&clue.cells, &runs, model.peers));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    sketch.lone_line(&clue.cells, 0xe23be2, 0.32, "Thick pink line: a run of digits, in any order.")
}
