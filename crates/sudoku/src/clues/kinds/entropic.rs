//! No three cells in a row have two digits from the same third, such as 1 to 3.
//!
//! So every third cell of the line has the same third.

use crate::clues::{Checked, Clue, ClueFault, Kind, Sketch};
use crate::constraints::{CandidateGrid, Constraint, Contradiction, Model};
use crate::grid::DigitSet;

pub static KIND: Kind = Kind {
    name: "entropic",
    meaning: "any three cells in a row have a low, a middle and a high digit",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.is_line(2)?;
    clue.has_no_value()?;
    let is_out_of_step = |(place, cell): (usize, &usize)| {
        clue.cells
            .iter()
            .position(|other| other == cell)
            .is_some_and(|first| first % 3 != place % 3)
    };
    if clue.cells.iter().enumerate().any(is_out_of_step) {
        return Err(ClueFault::Impossible);
    }
    if clue.size().is_multiple_of(3) { Ok(()) } else { Err(ClueFault::Size(3)) }
}

fn state(clue: &Clue, model: &mut Model) {
    let width = clue.size() as i32 / 3;
    let thirds = [0, 1, 2].map(|third| DigitSet::between(third * width + 1, (third + 1) * width));
    model.add(Entropic { cells: clue.cell_set(), line: clue.cells.clone(), thirds });
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let meaning =
        "Wide peach line: any three cells in a row have a low, a middle and a high digit.";
    sketch.lone_line(&clue.cells, 0xffa37a, 0.44, meaning)
}

struct Entropic {
    cells: Vec<usize>,
    /// A loop has a cell twice.
    line: Vec<usize>,
    thirds: [DigitSet; 3],
}

impl Constraint for Entropic {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        let mut kept = [DigitSet::EMPTY; 3];
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let thirds = order.map(|third| self.thirds[third]);
            if self
                .line
                .iter()
                .zip(thirds.iter().cycle())
                .all(|(&cell, &it)| grid.get(cell).meets(it))
            {
                kept.iter_mut().zip(thirds).for_each(|(kept, third)| *kept |= third);
            }
        }
        self.line.iter().zip(kept.iter().cycle()).for_each(|(&cell, &kept)| grid.keep(cell, kept));
        Ok(())
    }
}
