//! Cells equally far from the middle have the same sum, which a middle cell holds.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch};
use crate::constraints::{Equation, Model};

pub static KIND: Kind = Kind {
    name: "zipper",
    meaning: "cells equally far from the middle have the same sum, which a middle cell holds",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.is_line(2)?;
    clue.has_no_value()
}

fn state(clue: &Clue, model: &mut Model) {
    let (cells, half) = (&clue.cells, clue.cells.len() / 2);
    let pairs: Vec<_> =
        (0..half).map(|place| [cells[place], cells[cells.len() - 1 - place]]).collect();
    if cells.len() % 2 == 1 {
        pairs.iter().for_each(|pair| model.equate(Equation::of_sides(pair, &[cells[half]])));
    } else {
        model.equate_sums(&pairs.iter().map(|pair| &pair[..]).collect::<Vec<_>>());
    }
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    const LILAC: u32 = 0x8f7bff;
    let meaning = "Lilac line: cells equally far from its dot have the same sum, which a cell on the dot holds.";
    sketch.lone_line(&clue.cells, LILAC, 0.16, meaning)?;
    let last = clue.cells.len() - 1;
    let [a, b] = [last / 2, last.div_ceil(2)].map(|place| sketch.middle(clue.cells[place]));
    sketch.stroke(Layer::Lines, Ink::Wash(LILAC), &[Sketch::halfway(a, b)], 0.5);
    Some(())
}
