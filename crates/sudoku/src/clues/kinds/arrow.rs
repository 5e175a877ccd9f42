//! The first cells, read as one number, equal the sum of the rest. The value counts those cells.

use crate::clues::{Checked, Clue, ClueFault, Ink, Kind, Layer, Sketch, THIN};
use crate::constraints::{Equation, Model};

pub static KIND: Kind = Kind {
    name: "arrow",
    meaning: "the first cell, or as many as its number, shows the sum of the rest",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.is_line(2)?;
    // Digits above 9 cannot be read as one number, and no arrow comes to five figures.
    let most = if clue.size() <= 9 { 4 } else { 1 };
    clue.may_have_number(1, most.min(clue.cells.len() - 1))?;
    let figures = clue.number_or(1) as usize;
    let greatest = (0..figures).fold(0, |number, _| 10 * number + clue.size());
    let (least, shaft) = (greatest / clue.size(), clue.cells.len() - figures);
    if shaft <= greatest && shaft * clue.size() >= least {
        Ok(())
    } else {
        Err(ClueFault::Impossible)
    }
}

fn state(clue: &Clue, model: &mut Model) {
    let (circle, shaft) = clue.cells.split_at(clue.number_or(1) as usize);
    let figures = circle.iter().rev().copied().zip([-1, -10, -100, -1000]);
    model.equate(Equation::new(figures.chain(shaft.iter().map(|&cell| (cell, 1))), 0));
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let (circle, shaft) = clue.cells.split_at(clue.number_or(1) as usize);
    let pill = sketch.path(circle)?;
    // The shaft leaves from the nearest cell of the circle.
    let distance = |cell: &&usize| {
        let (across, down) = sketch.step(**cell, shaft[0]);
        across * across + down * down
    };
    let mut points = sketch.path(&[&[*circle.iter().min_by_key(distance)?], shaft].concat())?;
    let [.., from, tip] = &mut points[..] else { return None };
    // It stops short of the last digit.
    *tip = (tip.0 + (from.0 - tip.0) / 4.0, tip.1 + (from.1 - tip.1) / 4.0);
    let (from, tip) = (*from, *tip);
    sketch.stroke(Layer::Lines, Ink::Grey, &points, THIN);
    sketch.stroke(Layer::Lines, Ink::Grey, &Sketch::head(from, tip, 0.22), THIN);
    sketch.ring(Layer::Rings, Ink::Paper, &pill, 0.8);
    if !circle.is_sorted() {
        // A pill is read in reading order, unless it says otherwise.
        sketch.spell_out(clue);
    }
    sketch.note("Arrow: its digits add up to the number in its circle.")
}
