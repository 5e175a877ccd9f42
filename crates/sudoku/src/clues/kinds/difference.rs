//! Each digit and the next differ by the value: a white Kropki dot.

use crate::clues::{Checked, Clue, Ink, Kind, Sketch};
use crate::constraints::{Model, Relation};

pub static KIND: Kind = Kind {
    name: "difference",
    meaning: "each digit and the next differ by its number, or else by 1",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.is_line(2)?;
    clue.may_have_number(1, clue.size() - 1)
}

fn state(clue: &Clue, model: &mut Model) {
    let gap = clue.number_or(1);
    model.relate(&clue.cells, &Relation::new(clue.size(), |a, b| (a - b).abs() == gap));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let unusual = Some(clue.number_or(1)).filter(|&gap| gap != 1);
    sketch.dots(&clue.cells, [Ink::White, Ink::Black], unusual)?;
    sketch.note(match unusual {
        None => "White dot: the digits differ by 1.",
        Some(_) => "White dot with a number: the digits differ by that.",
    })
}
