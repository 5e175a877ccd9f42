//! The inner digits lie strictly between those at the ends.

use crate::clues::{Checked, Clue, Ink, Kind, Layer, Sketch, THIN};
use crate::constraints::{CandidateGrid, Constraint, Contradiction, Model};
use crate::grid::DigitSet;

pub static KIND: Kind = Kind {
    name: "between",
    meaning: "the inner digits lie between those at the ends",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_different_cells(3..=usize::MAX)?;
    clue.has_no_value()
}

fn state(clue: &Clue, model: &mut Model) {
    let cliques = model.peers.cliques(&clue.cells[1..clue.cells.len() - 1]);
    let room = cliques.iter().map(Vec::len).max().unwrap_or(1) as i32;
    model.add(Between { cells: clue.cells.clone(), room });
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    sketch.stroke(Layer::Lines, Ink::Grey, &sketch.path(&clue.cells)?, 1.5 * THIN);
    for end in [0, clue.cells.len() - 1] {
        sketch.ring(Layer::Rings, Ink::Paper, &[sketch.middle(clue.cells[end])], 0.72);
    }
    sketch.note("Line between circles: its digits lie between theirs.")
}

struct Between {
    cells: Vec<usize>,
    /// The inner cells need at least this many different digits.
    room: i32,
}

impl Constraint for Between {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let &[first, ref inner @ .., last] = &self.cells[..] else { return Ok(()) };
        // What the low end, the inner cells and the high end may keep.
        let rising = |low: DigitSet, high: DigitSet| {
            let ((least, _), (_, most)) = (low.extremes(), high.extremes());
            let within = DigitSet::between(least + 1, most - 1);
            let (mut under, mut over) = (most - self.room, least + self.room);
            for &cell in inner {
                let (least, most) = (grid.get(cell) & within).extremes();
                (under, over) = (under.min(most), over.max(least));
            }
            let (low, high) =
                (low & DigitSet::between(1, under - 1), high & DigitSet::between(over + 1, 32));
            if low.is_empty() || high.is_empty() {
                [DigitSet::EMPTY; 3]
            } else {
                [low, within, high]
            }
        };
        let up = rising(grid.get(first), grid.get(last));
        let down = rising(grid.get(last), grid.get(first));
        grid.keep(first, up[0] | down[2]);
        grid.keep(last, up[2] | down[0]);
        inner.iter().for_each(|&cell| grid.keep(cell, up[1] | down[1]));
        Ok(())
    }
}
