//! Solving a 9x9 puzzle as a person would, one named step at a time.
//!
//! Scores are on Sudoku Explainer's scale, in tenths. `docs/rating.md` says where they are exact.

mod aligned;
mod cases;
mod chains;
mod contests;
mod deadly;
mod fresh;
mod implications;
mod locked;
mod marks;
mod scale;
mod shortest;
mod singles;
mod step;
mod strong_links;
mod wings;

pub use contests::Candidate;
use dlx::stop::{Stop, Stopped};
pub use marks::PencilMarks;
pub use scale::{Difficulty, Score, Technique};
pub use step::{Ally, Chain, Fact, Inference, Reason, Step, StrongLink};

use self::fresh::Fresh;
use crate::grid::Cells;

/// Returns the easiest step of its family. It may pass over whatever is not fresh.
type Finder = fn(&PencilMarks, Fresh) -> Option<Step>;

/// Every family of techniques, with the lowest score that it can give, in the order they are tried.
const FINDERS: &[(Score, Finder)] = &[
    (10, |marks, _| singles::last_cell(marks)),
    (12, |marks, _| singles::hidden(marks)),
    (17, locked::direct_pointing),
    (20, |marks, fresh| locked::direct_hidden_set(marks, fresh, 2)),
    (23, |marks, _| singles::naked(marks)),
    (25, |marks, fresh| locked::direct_hidden_set(marks, fresh, 3)),
    (26, locked::intersection),
    (30, |marks, fresh| locked::naked_set(marks, fresh, 2)),
    (32, |marks, fresh| locked::fish(marks, fresh, 2)),
    (34, |marks, fresh| locked::hidden_set(marks, fresh, 2)),
    (36, |marks, fresh| locked::naked_set(marks, fresh, 3)),
    (38, |marks, fresh| locked::fish(marks, fresh, 3)),
    (40, |marks, fresh| locked::hidden_set(marks, fresh, 3)),
    (40, |marks, fresh| strong_links::find(marks, fresh, 2)),
    (42, |marks, fresh| wings::find(marks, fresh, 2)),
    (45, |marks, _| deadly::unique_loop(marks)),
    (50, |marks, fresh| locked::naked_set(marks, fresh, 4)),
    (52, |marks, fresh| locked::fish(marks, fresh, 4)),
    (54, |marks, fresh| locked::hidden_set(marks, fresh, 4)),
    (54, |marks, fresh| strong_links::find(marks, fresh, 3)),
    (55, |marks, fresh| wings::find(marks, fresh, 3)),
    (56, |marks, _| deadly::bivalue_grave(marks)),
    (58, |marks, fresh| strong_links::find(marks, fresh, 4)),
    (62, |marks, fresh| wings::find(marks, fresh, 4)),
    (62, |marks, fresh| aligned::exclusion(marks, fresh, 2)),
    (66, |marks, fresh| wings::find(marks, fresh, 5)),
    (65, |marks, _| chains::cycle_or_forcing(marks)),
    (75, |marks, fresh| wings::find(marks, fresh, 6)),
    (75, |marks, fresh| aligned::exclusion(marks, fresh, 3)),
    (75, |marks, _| chains::nishio(marks)),
    (80, |marks, _| chains::multiple(marks)),
    (85, |marks, _| chains::dynamic(marks)),
];

/// The score and technique of the first of a puzzle's hardest steps. A full grid has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    /// 0 for a full grid.
    pub score: Score,
    /// `None` for a full grid.
    pub technique: Option<Technique>,
}

impl Rating {
    fn include(&mut self, step: &Step) {
        if step.score > self.score {
            *self = Self { score: step.score, technique: Some(step.technique) };
        }
    }
}

/// The ratings that are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The lowest score.
    pub lowest: Score,
    /// The highest score.
    pub highest: Score,
    /// The technique of the hardest step, if it matters.
    pub technique: Option<Technique>,
}

/// A puzzle part-way through being explained.
pub struct Explainer {
    marks: PencilMarks,
    solution: Cells,
    fresh: [Fresh; FINDERS.len()],
}

impl Explainer {
    /// `solution` must be the puzzle's only one: several techniques rely on that.
    pub fn new(puzzle: &Cells, solution: &Cells) -> Self {
        Self::resuming(PencilMarks::new(puzzle), solution)
    }

    /// Goes on from marks that agree with the solution.
    pub fn resuming(marks: PencilMarks, solution: &Cells) -> Self {
        Self { marks, solution: *solution, fresh: [Fresh::ALL; FINDERS.len()] }
    }

    /// The digits and candidates as they stand.
    pub fn marks(&self) -> &PencilMarks {
        &self.marks
    }

    /// Takes the easiest step of the first family that applies, or returns `None` when the grid is full.
    pub fn step(&mut self, stop: &mut Stop) -> Result<Option<Step>, Stopped> {
        if self.marks.blanks().is_empty() {
            return Ok(None);
        }
        self.step_up_to(Score::MAX, stop)
    }

    /// The first of the hardest steps needed to finish.
    pub fn rating(mut self, stop: &mut Stop) -> Result<Rating, Stopped> {
        Ok(self.rating_up_to(Score::MAX, stop)?.unwrap_or_default())
    }

    /// Whether the puzzle's rating suits a goal, found without the techniques that cannot matter.
    pub fn meets(mut self, goal: Goal, stop: &mut Stop) -> Result<bool, Stopped> {
        if goal.highest == Score::MAX && goal.technique.is_none() {
            return Ok(goal.lowest == 0 || self.rating_up_to(goal.lowest - 1, stop)?.is_none());
        }
        Ok(self.rating_up_to(goal.highest, stop)?.is_some_and(|rating| {
            rating.score >= goal.lowest
                && goal.technique.is_none_or(|wanted| rating.technique == Some(wanted))
        }))
    }

    /// The rating, or `None` as soon as it is known to be above `highest`.
    fn rating_up_to(&mut self, highest: Score, stop: &mut Stop) -> Result<Option<Rating>, Stopped> {
        let mut rating = Rating::default();
        while !self.marks.blanks().is_empty() {
            let Some(step) = self.step_up_to(highest, stop)? else { return Ok(None) };
            rating.include(&step);
        }
        Ok(Some(rating))
    }

    /// Takes the next step, unless it scores above `highest`.
    fn step_up_to(&mut self, highest: Score, stop: &mut Stop) -> Result<Option<Step>, Stopped> {
        let worth_trying = FINDERS.iter().rposition(|&(lowest, _)| lowest <= highest);
        let mut finders =
            FINDERS[..worth_trying.map_or(0, |last| last + 1)].iter().zip(&mut self.fresh);
        let found = finders.find_map(|((_, find), fresh)| {
            let found = find(&self.marks, *fresh);
            if found.is_none() {
                *fresh = Fresh::NOTHING;
            }
            found
        });
        let found = found.or_else(|| chains::by_contradiction(&self.marks, &self.solution));
        let Some(step) = found.filter(|step| step.score <= highest) else { return Ok(None) };
        // Steps cost from a microsecond to a millisecond, roughly by score.
        stop.spend(1 << (step.score / 8))?;
        let before = self.marks.cells_by_digit();
        self.marks.apply(&step);
        let changed = Fresh::since(&before, &self.marks);
        self.fresh.iter_mut().for_each(|fresh| *fresh = fresh.and(changed));
        Ok(Some(step))
    }
}
