//! The line's stretches have the same sum. The value lists their lengths.

use crate::clues::{Checked, Clue, ClueFault, Ink, Kind, Layer, Sketch};
use crate::constraints::Model;

pub static KIND: Kind = Kind {
    name: "equal-sums",
    meaning: "stretches of the listed lengths have the same sum",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_cells(2..=usize::MAX)?;
    let total: i64 = clue.numbers().iter().copied().map(i64::from).sum();
    let fits = total == clue.cells.len() as i64 && clue.numbers().iter().all(|&it| it > 0);
    if fits { Ok(()) } else { Err(ClueFault::Lengths) }
}

fn state(clue: &Clue, model: &mut Model) {
    model.equate_sums(&stretches(clue, &clue.cells));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    const BROWN: u32 = 0xb5762a;
    let meaning = "Brown line: each of its thick stretches has the same sum.";
    sketch.lone_line(&clue.cells, BROWN, 0.09, meaning)?;
    for stretch in stretches(clue, &sketch.path(&clue.cells)?) {
        sketch.stroke(Layer::Lines, Ink::Wash(BROWN), stretch, 0.5);
    }
    Some(())
}

/// Cuts up a list that has something for each cell.
fn stretches<'a, T>(clue: &Clue, mut line: &'a [T]) -> Vec<&'a [T]> {
    clue.numbers().iter().filter_map(|&length| line.split_off(..length as usize)).collect()
}
