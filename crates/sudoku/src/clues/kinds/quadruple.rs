//! The cells hold all the listed digits, at least as often as listed.

use crate::clues::{Checked, Clue, ClueFault, Ink, Kind, Layer, Sketch};
use crate::constraints::{CandidateGrid, Constraint, Contradiction, Model, Onlookers};
use crate::grid::DigitSet;
use crate::grid::symbols::to_line;

pub static KIND: Kind = Kind {
    name: "quadruple",
    meaning: "the cells hold all its digits",
    has_no_repeats: false,
    check,
    state,
    draw,
};

fn check(clue: &Clue) -> Checked {
    clue.has_different_cells(1..=clue.size().max(4))?;
    let (count, range) = (1..=clue.cells.len(), 1..=clue.size() as i32);
    let is_right =
        count.contains(&clue.numbers().len()) && clue.numbers().iter().all(|it| range.contains(it));
    if is_right { Ok(()) } else { Err(ClueFault::Digits(count)) }
}

fn state(clue: &Clue, model: &mut Model) {
    let times = |&digit: &i32| clue.numbers().iter().filter(|&&other| other == digit).count();
    let mut wanted: Vec<_> =
        clue.numbers().iter().map(|it| (DigitSet::of(*it as u8), times(it))).collect();
    wanted.sort_by_key(|(digit, _)| digit.bits());
    wanted.dedup();
    let onlookers = Onlookers::of(&clue.cells, model.peers);
    model.add(Quadruple { cells: clue.cells.clone(), wanted, onlookers });
}

fn draw(clue: &Clue, sketch: &mut Sketch) -> Option<()> {
    let cells = clue.cell_set();
    let steps = cells.iter().map(|&cell| sketch.step(cells[0], cell));
    steps.eq([(0, 0), (1, 0), (0, 1), (1, 1)]).then_some(())?;
    let (x, y) = sketch.middle(cells[0]);
    sketch.ring(Layer::Badges, Ink::Paper, &[(x + 0.5, y + 0.5)], 0.66);
    let symbols: Vec<_> = clue.numbers().iter().map(|&it| to_line(&[it as u8])).collect();
    let first_row = if symbols.len() > 2 { 0.39 } else { 0.5 };
    for (row, symbols) in (0_u8..).zip(symbols.chunks(2)) {
        let at = (x + 0.5, y + first_row + 0.22 * f32::from(row));
        sketch.text(Ink::Text, at, 0.26, symbols.join(" "));
    }
    sketch.note("Circle on a corner: the four cells round it hold its digits.")
}

struct Quadruple {
    cells: Vec<usize>,
    /// Each listed digit, and how often it is listed.
    wanted: Vec<(DigitSet, usize)>,
    onlookers: Onlookers,
}

impl Constraint for Quadruple {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn prune(&self, grid: &mut CandidateGrid) -> Result<(), Contradiction> {
        // The digits that are still to be placed, and how many cells they need.
        let (mut unmet, mut needed) = (DigitSet::EMPTY, 0);
        for &(digit, times) in &self.wanted {
            let sets = self.cells.iter().map(|&cell| grid.get(cell));
            let placed = sets.clone().filter(|&set| set == digit).count();
            let places = sets.filter(|set| set.meets(digit)).count();
            if places < times {
                return Err(Contradiction(self.cells[0]));
            } else if places == times {
                for &cell in &self.cells {
                    grid.keep(
                        cell,
                        if grid.get(cell).meets(digit) { digit } else { grid.get(cell) },
                    );
                }
            } else if placed < times {
                (unmet, needed) = (unmet | digit, needed + times - placed);
            }
        }
        let is_free = |set: DigitSet| set.meets(unmet) && !set.is_at_most_one();
        let free = self.cells.iter().filter(|&&cell| is_free(grid.get(cell))).count();
        if free < needed {
            return Err(Contradiction(self.cells[0]));
        }
        for &cell in self.cells.iter().filter(|_| free == needed) {
            grid.keep(cell, if is_free(grid.get(cell)) { unmet } else { grid.get(cell) });
        }
        self.onlookers.strike(&self.cells, unmet, grid);
        Ok(())
    }
}
