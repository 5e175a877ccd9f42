//! The value counts the digits that are greater than all before them, and so are *seen*.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch, THIN};
use crate::constraints::{CandidateGrid, Constraint, Contradiction, Model};
use crate::grid::{DigitSet, Shape};

pub static KIND: Kind = Kind {
    name: "skyscraper",
    meaning: "its number counts the digits that are greater than all before them",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_different_cells(1..=clue.size())?;
    clue.has_number(1, clue.cells.len())
}

fn state(clue: &Clue, model: &mut Model) {
    let (cells, seen) = (clue.cells.clone(), clue.number() as usize);
    model.add(Skyline { has_no_repeats: model.peers.all_differ(&cells), cells, seen });
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let (x, y) = sketch.before_line(clue)?;
    let corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)];
    let square = corners
        .map(|(across, down): (i8, i8)| (x + 0.29 * f32::from(across), y + 0.29 * f32::from(down)));
    sketch.stroke(Layer::Badges, Ink::Text, &square, 0.75 * THIN);
    sketch.text(Ink::Text, (x, y), 0.4, clue.number());
    sketch.note("Boxed number outside: how many digits are greater than all before them.")
}

/// Every digit that is greater than one of these.
fn above_least(digits: DigitSet) -> DigitSet {
    DigitSet::from_bits(digits.bits().wrapping_neg() ^ digits.bits())
}

/// Every digit that is less than one of these.
fn below_greatest(digits: DigitSet) -> DigitSet {
    DigitSet::up_to((digits.bits() | 1).ilog2() as usize)
}

struct Skyline {
    cells: Vec<usize>,
    seen: usize,
    has_no_repeats: bool,
}

impl Skyline {
    /// The digits that could hide one of these.
    fn hiding(&self, digits: DigitSet) -> DigitSet {
        if self.has_no_repeats { above_least(digits) } else { above_least(digits) | digits }
    }

    /// The digits that one of these could hide.
    fn hidden_by(&self, digits: DigitSet) -> DigitSet {
        if self.has_no_repeats { below_greatest(digits) } else { below_greatest(digits) | digits }
    }
}

impl Constraint for Skyline {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        // `tallest[place][count]` is what the greatest digit so far may be, if `count` are seen.
        let mut tallest = [[DigitSet::EMPTY; Shape::MAX_SIZE + 2]; Shape::MAX_SIZE];
        tallest[0][1] = grid.get(self.cells[0]);
        for (place, &cell) in self.cells.iter().enumerate().skip(1) {
            let (set, before) = (grid.get(cell), tallest[place - 1]);
            let too_low = DigitSet::up_to(if self.has_no_repeats { place } else { 0 });
            for count in 1..=self.seen {
                let if_seen = set & above_least(before[count - 1]);
                tallest[place][count] = (if_seen | before[count] & self.hiding(set)) - too_low;
            }
        }
        // Walk back from the end, keeping only the ways that reach it.
        tallest[self.cells.len() - 1][..self.seen].fill(DigitSet::EMPTY);
        for (place, &cell) in self.cells.iter().enumerate().skip(1).rev() {
            let (set, after, mut kept) = (grid.get(cell), tallest[place], DigitSet::EMPTY);
            for count in 1..=self.seen {
                let before = tallest[place - 1][count];
                let if_seen = set & after[count + 1] & above_least(before);
                let if_hidden = before & after[count] & self.hiding(set);
                kept |= if_seen | self.hidden_by(if_hidden);
                tallest[place - 1][count] = before & below_greatest(if_seen) | if_hidden;
            }
            grid.keep(cell, kept);
        }
        grid.keep(self.cells[0], tallest[0][1]);
        Ok(())
    }

    fn work(&self) -> usize {
        1 + self.cells.len() * self.seen / 16
    }
}
