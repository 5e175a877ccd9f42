//! Each digit and the next differ by at least the value.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch};
use crate::constraints::{Model, Relation};

pub static KIND: Kind = Kind {
    name: "whisper",
    meaning: "each digit and the next differ by at least its number, or else by half the size",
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
    let gap = clue.number_or(usual_gap(clue));
    model.relate(&clue.cells, &Relation::new(clue.size(), |a, b| (a - b).abs() >= gap));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let gap = clue.number_or(usual_gap(clue));
    if gap == usual_gap(clue) {
        let meaning = format!("Green line: neighbours differ by at least {gap}.");
        return sketch.line(&clue.cells, 0x1fc93c, 0.2, meaning);
    }
    let meaning = "Orange line: neighbours differ by at least its number.";
    sketch.line(&clue.cells, 0xff8a00, 0.2, meaning)?;
    let [from, to] = [0, 1].map(|place| sketch.middle(clue.cells[place]));
    let at = Sketch::halfway(from, to);
    sketch.stroke(Layer::Badges, Ink::Paper, &[at], 0.34);
    sketch.text(Ink::Text, at, 0.3, gap);
    Some(())
}

fn usual_gap(clue: &Clue) -> i32 {
    clue.size().div_ceil(2) as i32
}
