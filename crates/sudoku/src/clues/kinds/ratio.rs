//! Of each digit and the next, one is the value times the other: a black Kropki dot.

use crate::clues::{Checked, Clue, Ink, Kind, Sketch};
use crate::constraints::{Model, Relation};

pub static KIND: Kind = Kind {
    name: "ratio",
    meaning: "of each digit and the next, one is its number times the other, or else twice",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.is_line(2)?;
    clue.may_have_number(2, clue.size())
}

fn state(clue: &Clue, model: &mut Model) {
    let times = clue.number_or(2);
    model.relate(&clue.cells, &Relation::new(clue.size(), |a, b| a.max(b) == times * a.min(b)));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let unusual = Some(clue.number_or(2)).filter(|&times| times != 2);
    sketch.dots(&clue.cells, [Ink::Black, Ink::White], unusual)?;
    sketch.note(match unusual {
        None => "Black dot: one digit is twice the other.",
        Some(_) => "Black dot with a number: one digit is that many times the other.",
    })
}
