//! Learning on a puzzle that is more than exact cover: its constraints prune, and explain.

use dlx::exact_cover::{Literal, Refuted, Theory, Trail};

use crate::encoding::Placement;
use crate::grid::DigitSet;
use crate::prune::{Depth, Pruner, Rehearsal};
use crate::puzzle::Puzzle;

/// One run of a constraint.
#[derive(Clone, Copy, Default)]
struct Run {
    constraint: usize,
    /// The length that the trail had.
    seen: usize,
}

/// Rules out the options that a puzzle's constraints forbid.
pub struct PruningTheory {
    pruner: Pruner,
    placements: Vec<Placement>,
    /// The candidates that have options, and each cell's first option.
    linked: Vec<DigitSet>,
    first_options: Vec<u32>,
    /// The candidates that the first `seen` literals of the trail leave.
    left: Vec<DigitSet>,
    seen: usize,
    /// For each option that is ruled out here, the run that did it.
    runs: Vec<Run>,
    rehearsal: Rehearsal,
    /// Room for two sets for each cell of a constraint.
    sets: Vec<DigitSet>,
    widest: Vec<DigitSet>,
    work: usize,
}

impl PruningTheory {
    /// `placements` are those of the puzzle's encoding, by cell and then by digit.
    pub fn new(puzzle: &Puzzle, placements: &[Placement]) -> Self {
        let pruner = Pruner::new(puzzle, Depth::Thorough);
        let left = pruner.grid.sets().to_vec();
        let (mut linked, mut first_options) =
            (vec![DigitSet::EMPTY; left.len()], vec![0; left.len()]);
        for (option, &Placement { cell, digit }) in placements.iter().enumerate().rev() {
            linked[usize::from(cell)] |= DigitSet::of(digit);
            first_options[usize::from(cell)] = option as u32;
        }
        Self {
            pruner,
            placements: placements.to_vec(),
            linked,
            first_options,
            rehearsal: Rehearsal::new(left.len()),
            left,
            seen: 0,
            runs: vec![Run::default(); placements.len()],
            sets: Vec::new(),
            widest: Vec::new(),
            work: 0,
        }
    }

    fn literal(&self, cell: usize, digit: u8) -> Literal {
        let lower = self.linked[cell] & DigitSet::up_to(usize::from(digit) - 1);
        Literal::chosen(self.first_options[cell] + lower.len() as u32)
    }

    fn candidate(&self, option: usize) -> (usize, DigitSet) {
        let Placement { cell, digit } = self.placements[option];
        (cell.into(), DigitSet::of(digit))
    }

    /// Adds the false literals that made a run forbid a candidate, or without one made it fail.
    fn blame(
        &mut self,
        run: Run,
        forbidden: Option<(usize, DigitSet)>,
        trail: &Trail,
        reason: &mut Vec<Literal>,
    ) {
        let constraint = self.pruner.constraint(run.constraint);
        let held_then = |it: Literal| trail.holds(it) && trail.position_of(it) < run.seen;
        self.sets.clear();
        self.widest.clear();
        for &cell in constraint.cells() {
            let (mut then, mut widest) = (self.left[cell], self.left[cell]);
            for digit in (self.linked[cell] - self.left[cell]).iter() {
                let loss = !self.literal(cell, digit);
                if trail.level_of(loss) > 0 {
                    widest |= DigitSet::of(digit);
                    then |= DigitSet::of(if held_then(loss) { 0 } else { digit });
                }
            }
            self.sets.push(then);
            self.widest.push(widest);
        }
        self.rehearsal.widen(constraint, forbidden, &mut self.sets, &self.widest, &mut self.work);
        for ((&cell, &set), &widest) in constraint.cells().iter().zip(&self.sets).zip(&self.widest)
        {
            let lost = widest - set;
            match set.only().filter(|_| lost.len() > 1).map(|digit| self.literal(cell, digit)) {
                Some(placed) if held_then(placed) => reason.push(!placed),
                _ => reason.extend(lost.iter().map(|digit| self.literal(cell, digit))),
            }
        }
    }
}

impl Theory for PruningTheory {
    fn propagate(&mut self, trail: &mut Trail, conflict: &mut Vec<Literal>) -> Result<(), Refuted> {
        for literal in trail.literals()[self.seen..].iter().filter(|it| !it.is_chosen()) {
            let (cell, digit) = self.candidate(literal.option());
            self.left[cell] -= digit;
            self.pruner.grid.keep(cell, self.left[cell]);
        }
        self.seen = trail.literals().len();
        let Some((constraint, outcome)) = self.pruner.step(&self.left, &mut self.work) else {
            return Ok(());
        };
        let run = Run { constraint, seen: self.seen };
        let emptied = self.pruner.grid.sets().iter().position(|set| set.is_empty());
        if outcome.is_err() || emptied.is_some() {
            // A cell outside the constraint can be emptied too, and then its own losses count.
            let is_own = |cell: &usize| self.pruner.constraint(constraint).cells().contains(cell);
            match emptied.filter(|cell| outcome.is_ok() && !is_own(cell)) {
                None => self.blame(run, None, trail, conflict),
                Some(cell) => {
                    self.blame(run, Some((cell, self.left[cell])), trail, conflict);
                    let lost = self.linked[cell] - self.left[cell];
                    conflict.extend(lost.iter().map(|digit| self.literal(cell, digit)));
                }
            }
            self.pruner.grid.restore(&self.left);
            return Err(Refuted);
        }
        for (cell, (&old, &new)) in self.left.iter().zip(self.pruner.grid.sets()).enumerate() {
            for digit in (old - new).iter() {
                let literal = self.literal(cell, digit);
                self.runs[literal.option()] = run;
                trail.rule_out(literal);
            }
        }
        Ok(())
    }

    fn explain(&mut self, option: usize, trail: &Trail, reason: &mut Vec<Literal>) {
        self.blame(self.runs[option], Some(self.candidate(option)), trail, reason);
    }

    fn back_to(&mut self, length: usize, trail: &Trail) {
        let undone = &trail.literals()[length.min(self.seen)..self.seen];
        for literal in undone.iter().filter(|it| !it.is_chosen()) {
            let (cell, digit) = self.candidate(literal.option());
            self.left[cell] |= digit;
        }
        self.seen = self.seen.min(length);
        self.pruner.grid.restore(&self.left);
    }

    fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }
}
