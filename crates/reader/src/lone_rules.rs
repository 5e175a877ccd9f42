//! Refusing the puzzle that a rule belongs to, when the rule stands above or below it.

use std::collections::VecDeque;

use sudoku::grid::Grid;

use super::error::{Place, ReadError, ReadFault, StatedRule};
use super::lookalike::{extends, is_full};

/// A rule that may belong to the next puzzle.
struct Waiting {
    place: Option<Place>,
    rule: StatedRule,
    /// A layout in digits is read as this, in a text that has no puzzle for it.
    as_grid: Option<Grid>,
    has_refused: bool,
}

impl Waiting {
    /// A layout is seldom that of givens which repeat in one of its regions.
    fn fits(&self, grid: &Grid) -> bool {
        let StatedRule::Layout { regions, .. } = &self.rule else { return true };
        regions.iter().all(|region| {
            let digits: Vec<_> = region.iter().map(|&cell| grid.cells()[cell]).collect();
            (0..digits.len()).all(|at| digits[at] == 0 || !digits[..at].contains(&digits[at]))
        })
    }

    fn refusal(&mut self) -> Result<Grid, ReadError> {
        self.has_refused = true;
        Err(ReadError::new(self.place, ReadFault::Rule(self.rule.clone())))
    }

    /// Whether it is one of many lines that a puzzle may have.
    fn is_clue(&self) -> bool {
        matches!(self.rule, StatedRule::Cage | StatedRule::Key(_))
    }
}

/// Holds each puzzle back until it is known what follows it.
#[derive(Default)]
pub struct LoneRuleFilter {
    queue: VecDeque<Result<Grid, ReadError>>,
    /// How many at the end of the queue are held: none, a puzzle, or that and its solution.
    held: usize,
    /// Whether the last puzzle is refused, and any clues that come next are more of its own.
    takes_clues: bool,
    /// Whether the last puzzle is refused for its title, and a layout that comes next is its own.
    takes_layout: bool,
    waiting: Option<Waiting>,
    has_passed_any: bool,
}

impl Extend<Result<Grid, ReadError>> for LoneRuleFilter {
    #[inline(always)]
    fn extend<Items: IntoIterator<Item = Result<Grid, ReadError>>>(&mut self, items: Items) {
        for item in items {
            match item {
                Ok(grid) if self.waiting.is_none() => self.hold(grid),
                Ok(grid) => self.push_after_rule(grid),
                Err(error) => self.push_error(error),
            }
        }
    }
}

impl LoneRuleFilter {
    #[inline]
    pub fn pop(&mut self) -> Option<Result<Grid, ReadError>> {
        if self.queue.len() > self.held { self.queue.pop_front() } else { None }
    }

    /// Lets the held puzzle go, since whoever writes the text may be waiting for its answer.
    pub fn release(&mut self) {
        self.held = 0;
    }

    pub fn finish(&mut self) {
        self.settle();
        self.release();
    }

    fn held_puzzle(&self) -> Option<&Grid> {
        self.queue.get(self.queue.len() - self.held)?.as_ref().ok()
    }

    #[inline(always)]
    fn hold(&mut self, grid: Grid) {
        let solves = |puzzle: &Grid| !is_full(puzzle) && extends(grid.cells(), puzzle.cells());
        let is_solution =
            self.held == 1 && is_full(&grid) && self.held_puzzle().is_some_and(solves);
        self.held = 1 + usize::from(is_solution);
        (self.takes_clues, self.takes_layout, self.has_passed_any) = (false, false, true);
        self.queue.push_back(Ok(grid));
    }

    #[cold]
    fn push_after_rule(&mut self, grid: Grid) {
        let has_no_owner = self.held == 0;
        let is_owner =
            |waiting: &mut Waiting| waiting.fits(&grid) || has_no_owner && !waiting.has_refused;
        let Some(mut waiting) = self.waiting.take_if(is_owner) else {
            self.settle();
            return self.hold(grid);
        };
        self.queue.push_back(waiting.refusal());
        (self.held, self.takes_clues) = (0, !waiting.is_clue());
        // One layout may head a whole list.
        self.waiting = waiting.rule.is_jigsaw().then_some(waiting);
    }

    #[cold]
    fn push_error(&mut self, error: ReadError) {
        let ReadFault::LoneRule(rule, as_grid) = *error.fault else {
            // The damaged puzzle may be the one that a rule was waiting for.
            self.waiting.take_if(|waiting| !waiting.rule.is_jigsaw());
            if self.held > 0 {
                self.finish();
            }
            let is_titled = matches!(*error.fault, ReadFault::Rule(StatedRule::Title(_)));
            (self.takes_clues, self.takes_layout) = (is_titled, is_titled);
            self.waiting.take_if(|_| is_titled);
            return self.queue.push_back(Err(error));
        };
        let mut waiting = Waiting { place: error.place, rule, as_grid, has_refused: false };
        let joins_others = self.takes_clues || self.held == 0 && self.waiting.is_some();
        if waiting.is_clue() && joins_others || std::mem::take(&mut self.takes_layout) {
            return;
        }
        self.settle();
        if self.held_puzzle().is_some_and(|puzzle| waiting.fits(puzzle)) {
            self.refuse_held(&mut waiting);
        }
        // A line such as `type: killer` stands above its puzzle as often as below.
        if !waiting.has_refused || matches!(waiting.rule, StatedRule::Kind(_)) {
            self.waiting = Some(waiting);
        }
    }

    fn refuse_held(&mut self, waiting: &mut Waiting) {
        self.queue.truncate(self.queue.len() - self.held);
        self.queue.push_back(waiting.refusal());
        (self.held, self.takes_clues) = (0, true);
    }

    /// Ends a rule's wait: it belongs to the puzzle before it after all, or else to none.
    fn settle(&mut self) {
        let Some(mut waiting) = self.waiting.take().filter(|waiting| !waiting.has_refused) else {
            return;
        };
        if self.held > 0 {
            return self.refuse_held(&mut waiting);
        }
        let as_grid = waiting.as_grid.take().filter(|_| !self.has_passed_any);
        self.queue.push_back(as_grid.map_or_else(|| waiting.refusal(), Ok));
    }
}
