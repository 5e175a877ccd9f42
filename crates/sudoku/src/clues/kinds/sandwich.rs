//! In a whole row or column, the digits between the least and the greatest add up to the value.

use crate::clues::{Checked, Clue, ClueFault, Ink, Kind, Sketch};
use crate::constraints::{Model, Stretch, Stretches};

pub static KIND: Kind = Kind {
    name: "sandwich",
    meaning: "the digits between the least and the greatest add up to its number",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    if !clue.is_whole_line() {
        return Err(ClueFault::NotWholeLine);
    }
    clue.has_number(0, clue.shape().house_total() - 1 - clue.size())
}

fn state(clue: &Clue, model: &mut Model) {
    let (size, total) = (clue.size(), clue.number());
    let ends = (1..size).flat_map(|gap| (gap..size).map(move |last| (last - gap, last)));
    let both_ways = |(first, last): (usize, usize)| {
        [[(first, 1), (last, size as u8)], [(first, size as u8), (last, 1)]]
            .map(|markers| Stretch { markers, places: first + 1..last, total })
    };
    model.add(Stretches::new(&clue.cells, ends.flat_map(both_ways), model));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let at = sketch.before_line(clue)?;
    sketch.text(Ink::Text, at, 0.44, clue.number());
    sketch
        .note(format!("Plain number outside: the sum between 1 and {} in that line.", clue.size()))
}
