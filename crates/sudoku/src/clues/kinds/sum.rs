//! The digits add up to the value, as at an X, a V or a little killer.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch, THIN};
use crate::constraints::{Equation, Model};

pub static KIND: Kind = Kind {
    name: "sum",
    meaning: "the digits add up to its number",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_cells(1..=usize::MAX)?;
    clue.has_number(clue.cells.len(), clue.cells.len() * clue.size())
}

fn state(clue: &Clue, model: &mut Model) {
    model.equate(Equation::of_total(&clue.cells, clue.number()));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    if let [cell, other] = clue.cells[..]
        && let Some(at) = sketch.border(cell, other)
    {
        let (sign, meaning) = match clue.number() {
            5 => ("V".into(), "V: the digits add up to 5."),
            10 => ("X".into(), "X: the digits add up to 10."),
            total => (total.to_string(), "Number between two cells: their sum."),
        };
        sketch.stroke(Layer::Badges, Ink::Paper, &[at], 0.38);
        sketch.text(Ink::Text, at, 0.34, sign);
        return sketch.note(meaning);
    }
    let diagonals = [(1, 1), (-1, 1), (1, -1), (-1, -1)];
    let (at, step) =
        diagonals.into_iter().find_map(|it| Some((sketch.outside(&clue.cells, it)?, it)))?;
    let along = |length: f32| (at.0 + length * step.0 as f32, at.1 + length * step.1 as f32);
    sketch.text(Ink::Text, along(-0.04), 0.38, clue.number());
    sketch.stroke(Layer::Badges, Ink::Text, &[along(0.18), along(0.38)], THIN);
    sketch.stroke(Layer::Badges, Ink::Text, &Sketch::head(at, along(0.38), 0.13), THIN);
    sketch.note("Number with an arrow: the sum of that diagonal.")
}
