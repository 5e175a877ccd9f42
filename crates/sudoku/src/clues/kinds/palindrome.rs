//! The digits read the same both ways.

use crate::clues::{Checked, Clue, Kind, Sketch};
use crate::constraints::{Model, Relation};

pub static KIND: Kind = Kind {
    name: "palindrome",
    meaning: "the digits read the same both ways",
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
    let relation = Relation::new(clue.size(), |a, b| a == b);
    let pairs = clue.cells.iter().zip(clue.cells.iter().rev()).take(clue.cells.len() / 2);
    pairs.filter(|(a, b)| a != b).for_each(|(&a, &b)| model.relate(&[a, b], &relation));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    sketch.lone_line(&clue.cells, 0x8c9199, 0.16, "Grey line: the digits read the same both ways.")
}
