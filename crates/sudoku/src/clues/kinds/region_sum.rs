//! Each stretch of the line inside one box or region has the same sum.

use crate::clues::{Checked, Clue, Kind, Sketch};
use crate::constraints::Model;

pub static KIND: Kind = Kind {
    name: "region-sum",
    meaning: "each stretch inside one box or region has the same sum",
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
    let mut cells = clue.cells.clone();
    let are_together =
        |&a: &usize, &b: &usize| model.box_or_region_of(a) == model.box_or_region_of(b);
    // A loop has no ends, so its first stretch is part of its last.
    if cells.first() == cells.last() {
        let first = cells.chunk_by(are_together).next().map_or(0, <[_]>::len);
        cells.remove(0);
        cells.rotate_left(first - 1);
    }
    let stretches: Vec<_> = cells.chunk_by(are_together).collect();
    model.equate_sums(&stretches);
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let meaning = "Thin blue line: each stretch inside one box or region has the same sum.";
    sketch.lone_line(&clue.cells, 0x0d8cff, 0.11, meaning)
}
