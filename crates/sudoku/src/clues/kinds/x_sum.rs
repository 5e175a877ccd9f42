//! The first digit is x, and the first x digits add up to the value.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch};
use crate::constraints::{Model, Stretch, Stretches};

pub static KIND: Kind = Kind {
    name: "x-sum",
    meaning: "the first x digits add up to its number, where x is the first",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_different_cells(1..=clue.size())?;
    let most = if clue.is_whole_line() {
        clue.shape().house_total()
    } else {
        clue.cells.len() * clue.size()
    };
    clue.has_number(1, most)
}

fn state(clue: &Clue, model: &mut Model) {
    let stretch = |x: usize| Stretch {
        markers: [(0, x as u8); 2],
        places: 1..x,
        total: clue.number() - x as i32,
    };
    model.add(Stretches::new(&clue.cells, (1..=clue.cells.len()).map(stretch), model));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let at = sketch.before_line(clue)?;
    sketch.ring(Layer::Badges, Ink::Paper, &[at], 0.68);
    sketch.text(Ink::Text, at, if clue.number() < 100 { 0.38 } else { 0.3 }, clue.number());
    sketch.note("Circled number outside: the sum of the first x digits, where x is the first.")
}
