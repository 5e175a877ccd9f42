//! Deciding which parts, of those that follow one another, make one puzzle.

use std::cmp::Reverse;
use std::collections::VecDeque;

use sudoku::validate;

use super::{Entry, Gap, Rules, Spacing};
use crate::error::{Limit, PartFault, ReadError};
use crate::forms::value::Value;

/// Puzzles and rules that take turns for longer than this are refused, so that memory stays flat.
const MOST_TIED: usize = 4096;

/// Holds a puzzle until the next begins, since its givens alone might be a wrong one.
#[derive(Default)]
pub struct Grouping {
    pub finished: VecDeque<Entry>,
    open: Option<Entry>,
    /// A part that the open puzzle could take, unless the next part has the better claim to it.
    disputed: Option<Entry>,
    /// Puzzles that each took a rule which the next had as good a claim to. They were right to, if
    /// the last of the run turns out to have a rule of its own.
    tied: Vec<Entry>,
    /// The layout or names that stood above some givens, and so may head a list; and the gap between.
    heading: Option<(Box<Rules>, Gap)>,
}

impl Grouping {
    /// The puzzles that some parts make.
    pub fn all(parts: impl IntoIterator<Item = Entry>) -> Result<Vec<Entry>, ReadError> {
        let mut grouping = Self::default();
        parts.into_iter().try_for_each(|part| grouping.push(part))?;
        grouping.finish();
        Ok(grouping.finished.into())
    }

    #[inline(always)]
    pub fn push(&mut self, part: Entry) -> Result<(), ReadError> {
        let is_plain = part.is_only_givens()
            && self.open.as_ref().is_none_or(Entry::is_only_givens)
            && self.disputed.is_none()
            && self.heading.is_none()
            && self.tied.is_empty();
        if !is_plain {
            return self.push_among_rules(part);
        }
        if let Some(earlier) = self.open.take() {
            self.finished.push_back(earlier);
        }
        if part.is_whole {
            self.finished.push_back(part)
        } else {
            self.open = Some(part)
        }
        Ok(())
    }

    fn push_among_rules(&mut self, part: Entry) -> Result<(), ReadError> {
        // Only all of a killer's cages show which givens they fit.
        if let Some(cages) = self.disputed.as_mut().filter(|it| it.rules().is_killer())
            && part.rules().is_killer()
            && part.givens.is_none()
            && can_take(cages, &part)
            && self.open.as_ref().is_some_and(|open| can_take(open, &part))
        {
            cages.add(part);
            return Limit::Parts.check(cages.rules().count(), cages.start);
        }
        self.settle(Some(&part));
        match &mut self.open {
            // Pencil marks may stand under their board, and a sentence may tell of a puzzle's source.
            Some(board) if is_marked_by(board, &part) => *board = part,
            Some(remark) if remark.is_short_link() && !part.is_whole => *remark = part,
            Some(_) if part.is_short_link() && !part.is_whole => {}
            Some(open) if can_take(open, &part) => self.disputed = Some(part),
            _ => self.start(part),
        }
        if self.last().is_some_and(|last| last.is_whole) {
            self.finish();
        }
        self.open.as_ref().map_or(Ok(()), |it| Limit::Parts.check(it.rules().count(), it.start))
    }

    pub fn finish(&mut self) {
        self.settle(None);
        self.close();
    }

    /// Lets go of givens that came last, since whoever writes the text may be waiting for an answer.
    pub fn release(&mut self) {
        if self.tied.is_empty() && self.last().is_some_and(|last| last.givens.is_some()) {
            self.finish();
        }
    }

    fn last(&self) -> Option<&Entry> {
        self.disputed.as_ref().or(self.open.as_ref())
    }

    /// A part goes to the neighbour that it fits, and then to the nearer.
    fn settle(&mut self, next: Option<&Entry>) {
        let (Some(open), Some(part)) = (&mut self.open, self.disputed.take()) else { return };
        let claim = (open.fits(&part), Reverse(part.gap));
        let rival = next.filter(|next| !can_take(open, next) && can_take(&part, next));
        let rival_claim = rival.map(|next| (part.fits(next), Reverse(next.gap)));
        let is_titled = part.gap.spacing == Spacing::Title
            || part.gap.spacing == Spacing::Comment && open.is_intact() && part.is_intact();
        if rival_claim > Some(claim) || is_titled && !claim.0 {
            return self.start(part);
        }
        let is_tie = rival_claim == Some(claim)
            && claim.0
            && rival.is_some_and(|next| next.givens.is_some() && open.givens.is_some())
            && (part.rules().are_stated() || !self.tied.is_empty());
        let Rules { layout, names, .. } = open.rules();
        if part.givens.is_some() && open.givens.is_none() {
            let rules = Rules { layout: layout.clone(), names: names.clone(), ..Rules::default() };
            self.heading = Some((Box::new(rules), part.gap));
        }
        open.add(part);
        if is_tie && self.tied.len() < MOST_TIED {
            self.tied.extend(self.open.take());
        } else if is_tie {
            self.refuse_tied();
        }
    }

    fn start(&mut self, part: Entry) {
        self.close();
        self.open = Some(part);
    }

    fn close(&mut self) {
        let has_own = |it: &Entry| it.rules().stated.is_some() || it.rules().names.is_some();
        if !self.tied.is_empty() && self.open.as_ref().is_some_and(|open| !has_own(open)) {
            self.refuse_tied();
        }
        let Some(mut entry) = self.open.take() else { return };
        self.finished.extend(self.tied.drain(..));
        self.bring_under_heading(&mut entry);
        // A line such as `type: classic` may stand alone.
        let rules = entry.rules();
        if entry.is_puzzle() || rules.are_stated() || rules.have_data() || rules.fault.is_some() {
            self.finished.push_back(entry);
        }
    }

    /// Refuses the tied puzzles, and the open one with them.
    fn refuse_tied(&mut self) {
        let Some(rules) = self.tied.first().map(Entry::rules) else { return };
        let named = || rules.all_names().next().map(|it| (it.place, it.source.clone()));
        let (place, rule) = rules.stated.clone().or_else(named).unzip();
        let refusal = |entry: &Entry| {
            Entry::of_fault(PartFault::UnclearOwner, rule.clone(), place.unwrap_or(entry.start))
        };
        for entry in self.tied.iter_mut().chain(&mut self.open) {
            let refusal = refusal(entry).rules().clone();
            entry.rules_mut().add(refusal);
        }
        self.finished.extend(self.tied.drain(..));
    }

    fn bring_under_heading(&mut self, entry: &mut Entry) {
        let Some((heading, gap)) = &mut self.heading else { return };
        let is_titled = entry.gap.spacing == Spacing::Title;
        let is_outside = entry.gap.depth > gap.depth
            || is_titled && (entry.gap.depth == Reverse(0) || gap.spacing != Spacing::Title);
        heading.names.take_if(|_| is_outside && entry.rules().names.is_none());
        if heading.names.is_some() && entry.rules().names.is_none() && !entry.is_whole {
            entry.rules_mut().names.clone_from(&heading.names);
        }
        if let (Some(layout), Some(grid)) = (&heading.layout, entry.grid())
            && entry.rules().layout.is_none()
            && !entry.is_whole
        {
            let is_plain =
                entry.gap > *gap && (is_titled || validate::is_valid(grid.shape(), grid.cells()));
            let misfit = PartFault::Misfit { layout_line: layout.place.line };
            let mut rules = Entry::of_labels(layout.clone()).rules().clone();
            match heading.allow(grid) && entry.gap.depth <= gap.depth {
                true => entry.rules_mut().add(rules),
                false if is_plain => heading.layout = None,
                false => {
                    rules.fault = Some(ReadError::new(entry.start, misfit));
                    entry.rules_mut().add(rules);
                }
            }
        }
        self.heading.take_if(|(heading, _)| heading.layout.is_none() && heading.names.is_none());
    }
}

fn can_take(entry: &Entry, part: &Entry) -> bool {
    let (rules, has_givens) = (entry.rules(), entry.givens.is_some());
    let renames = rules.names.is_some()
        && part.rules().names.is_some()
        && (!part.gap.is_unspaced() || has_givens && rules.starts_with_names);
    // Where rules stand above their givens, so do the next ones, though they cannot be compared.
    let is_headed = rules.stated.as_ref().is_some_and(|(place, _)| *place == entry.start);
    let repeats = has_givens && is_headed && rules.fault.is_some() && part.rules().fault.is_some();
    match (entry.is_whole, part.is_whole) {
        (false, false) => !renames && !repeats && !entry.clashes(part),
        (false, true) => rules.names.is_some() && !has_givens && !rules.have_data(),
        (true, _) => false,
    }
}

fn is_marked_by(board: &Entry, marks: &Entry) -> bool {
    let (Some(grid), Some(cells)) = (board.grid(), marks.pencil_marks()) else { return false };
    let agrees =
        |(&digit, cell): (&u8, &Value)| digit == 0 || *cell == Value::Text(digit.to_string());
    marks.gap.spacing < Spacing::Title
        && board.rules().names.is_none()
        && !board.rules().have_data()
        && grid.cells().iter().zip(cells).all(agrees)
}
