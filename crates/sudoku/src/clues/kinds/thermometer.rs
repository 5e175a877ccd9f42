//! Digits rise from the bulb.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch};
use crate::constraints::{Model, Relation};

pub static KIND: Kind = Kind {
    name: "thermometer",
    meaning: "digits rise from the first cell",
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
    model.relate(&clue.cells, &Relation::new(clue.size(), |digit, next| digit < next));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    const GREY: u32 = 0x8c9199;
    sketch.line(&clue.cells, GREY, 0.3, "Thermometer: digits rise from the bulb.")?;
    sketch.stroke(Layer::Lines, Ink::Wash(GREY), &[sketch.middle(clue.cells[0])], 0.78);
    Some(())
}
