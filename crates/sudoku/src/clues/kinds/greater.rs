//! The first digit is greater than each of the others.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch, THIN};
use crate::constraints::{Model, Relation};

pub static KIND: Kind = Kind {
    name: "greater",
    meaning: "the first digit is greater than each of the others",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_different_cells(2..=usize::MAX)?;
    clue.has_no_value()
}

fn state(clue: &Clue, model: &mut Model) {
    let relation = Relation::new(clue.size(), |first, other| first > other);
    clue.cells[1..].iter().for_each(|&other| model.relate(&[clue.cells[0], other], &relation));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let (first, from) = (clue.cells[0], sketch.middle(clue.cells[0]));
    let borders = clue.cells[1..].iter().map(|&other| sketch.border(first, other));
    for (x, y) in borders.collect::<Option<Vec<_>>>()? {
        sketch.ring(Layer::Badges, Ink::Paper, &[(x, y)], 0.38);
        let tip = (x + (x - from.0) / 7.0, y + (y - from.1) / 7.0);
        sketch.stroke(Layer::Badges, Ink::Text, &Sketch::head(from, tip, 0.16), THIN);
    }
    sketch.note("A sign between two cells points to the smaller digit.")
}
