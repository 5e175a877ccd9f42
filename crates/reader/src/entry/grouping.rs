//! Deciding which parts, of those that follow one another, make one puzzle.

use std::cmp::Reverse;
use std::collections::VecDeque;

use sudoku::validate::is_valid;

use super::{Entry, Gap, Rules};
use crate::error::{Limit, ReadError, RuleFault, StatedRule};
use crate::forms::{Labels, Value};
use crate::words::Name;

/// Puzzles and rules that take turns for longer than this are refused, so that memory stays flat.
const MOST_TIED: usize = 4096;

/// Holds a puzzle until the next begins, since its givens alone might be a wrong one.
#[derive(Default)]
pub struct Grouping {
    pub finished: VecDeque<Entry>,
    open: Option<Entry>,
    /// Whether its rules came before its givens, as the next puzzle's then will.
    is_headed: bool,
    /// A part that the open puzzle could take, unless the next part has the better claim to it.
    disputed: Option<Entry>,
    /// Puzzles that each took a rule which the next had as good a claim to. They were right to, if
    /// the last of the run turns out to have a rule of its own.
    tied: Vec<Entry>,
    /// The layout and the names that stood above some givens, and so may head a list.
    layout: Option<Result<Labels, ReadError>>,
    names: Option<Vec<Name>>,
    /// The gap between those and the givens.
    list_gap: Gap,
    /// Whether the last puzzle had no rule of its own.
    follows_plain: bool,
}

impl Grouping {
    /// The puzzles that some parts make.
    pub fn all(parts: Vec<Entry>) -> Vec<Entry> {
        let mut grouping = Self::default();
        parts.into_iter().for_each(|part| grouping.push(part));
        grouping.finish();
        grouping.finished.into()
    }

    #[inline(always)]
    pub fn push(&mut self, part: Entry) {
        let is_plain = part.is_only_givens()
            && self.open.as_ref().is_none_or(Entry::is_only_givens)
            && (self.disputed.is_none() && self.tied.is_empty())
            && (self.layout.is_none() && self.names.is_none());
        if !is_plain {
            return self.push_among_rules(part);
        }
        self.follows_plain =
            self.open.take().map(|earlier| self.finished.push_back(earlier)).is_some();
        if part.is_whole { self.finished.push_back(part) } else { self.open = Some(part) }
    }

    fn push_among_rules(&mut self, part: Entry) {
        // Only all of a killer's cages show which givens they fit.
        let is_cages = |it: &Entry| it.rules().is_killer() && it.givens.is_none();
        let takes = |it: &Option<Entry>| it.as_ref().is_some_and(|it| self.can_take(it, &part));
        let are_more = is_cages(&part) && takes(&self.disputed) && takes(&self.open);
        match self.disputed.as_mut().filter(|it| are_more && is_cages(it)) {
            Some(cages) => cages.add(part),
            None => self.place(part),
        }
        if let Some(last) = self.last().filter(|it| it.rules().count() > Limit::Parts.most()) {
            self.finished.push_back(Entry::of_fatal(Limit::Parts.error(last.start)));
        } else if self.last().is_some_and(|last| last.is_whole) {
            self.finish();
        }
    }

    fn place(&mut self, part: Entry) {
        self.settle(Some(&part));
        match &self.open {
            // Pencil marks may stand under their board, and a sentence may tell of a puzzle's source.
            Some(board) if is_marked_by(board, &part) => self.open = Some(part),
            Some(remark) if remark.is_short_link() && !part.is_whole => self.open = Some(part),
            Some(_) if part.is_short_link() && !part.is_whole => {}
            Some(open) if self.can_take(open, &part) => self.disputed = Some(part),
            _ => self.start(Some(part)),
        }
    }

    pub fn finish(&mut self) {
        self.settle(None);
        self.start(None);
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

    fn can_take(&self, entry: &Entry, part: &Entry) -> bool {
        let (own, new, has_givens) = (entry.rules(), part.rules(), entry.givens.is_some());
        let is_done = has_givens && self.is_headed;
        let renames =
            own.names.is_some() && new.names.is_some() && (part.gap.is_spaced() || is_done);
        let repeats = has_givens && part.givens.is_some()
            || is_done && own.fault.is_some() && new.fault.is_some();
        match (entry.is_whole, part.is_whole) {
            (false, false) => !renames && !repeats && !own.clashes(new),
            (false, true) => own.names.is_some() && !has_givens && !own.have_data(),
            (true, _) => false,
        }
    }

    /// A part goes to the neighbour that it fits, and then to the nearer.
    fn settle(&mut self, next: Option<&Entry>) {
        let (Some(open), Some(mut part)) = (&self.open, self.disputed.take()) else { return };
        let claim = (fit(open, &part), Reverse(part.gap));
        let rival = next.filter(|next| !self.can_take(open, next) && self.can_take(&part, next));
        let rival_claim = rival.map(|next| (fit(&part, next), Reverse(next.gap)));
        let is_titled =
            part.gap.has_title || part.gap.has_comment && open.is_intact() && part.is_intact();
        // Damaged givens fit nothing, so the gaps alone decide.
        let is_nearer = open.damage().is_some() && rival.is_some_and(|next| part.gap < next.gap);
        if rival_claim > Some(claim) && !is_nearer || is_titled && !claim.0 {
            return self.start(Some(part));
        }
        let is_between = open.givens.is_some() && rival.is_some_and(|next| next.givens.is_some());
        let matters = part.rules().are_stated() || !self.tied.is_empty();
        if part.givens.is_some() && open.givens.is_none() {
            let Rules { layout, names, fault, stated, .. } = open.rules();
            let damage = fault.clone().filter(|_| matches!(stated, Some((_, StatedRule::Jigsaw))));
            (self.layout, self.names) = (layout.clone().map(Ok).or(damage.map(Err)), names.clone());
            (self.is_headed, self.list_gap) = (true, part.gap);
        } else if open.givens.is_some() && part.gap >= open.gap && self.follows_plain {
            // It is no nearer to the givens than they are to those before, so it may be for them all.
            if let Some(place) = part.rules().names.iter().flatten().next().map(|name| name.place) {
                part.add(Entry::of_fault(RuleFault::AfterList, None, place));
            }
        }
        self.open = Entry::joined(self.open.take().into_iter().chain([part]));
        if is_between && matters && claim.0 && rival_claim == Some(claim) {
            self.tied.extend(self.open.take());
        }
    }

    /// Ends the open puzzle.
    fn start(&mut self, next: Option<Entry>) {
        let has_own = |it: &Entry| it.rules().stated.is_some() || it.rules().names.is_some();
        if self.tied.len() > MOST_TIED || self.open.as_ref().is_some_and(|it| !has_own(it)) {
            self.refuse_tied();
        }
        (self.is_headed, self.follows_plain) = (false, false);
        let Some(mut entry) = std::mem::replace(&mut self.open, next) else { return };
        self.finished.extend(self.tied.drain(..));
        if !entry.rules().is_all {
            self.bring_into_list(&mut entry);
        }
        // A line such as `type: classic` may stand alone.
        let rules = entry.rules();
        if entry.is_puzzle() || rules.are_stated() || rules.have_data() || rules.fault.is_some() {
            self.finished.push_back(entry);
        }
    }

    /// Refuses the tied puzzles, and the open one with them.
    fn refuse_tied(&mut self) {
        let Some((place, rule)) = self.tied.iter().find_map(|it| it.rules().first_sign(|_| true))
        else {
            return;
        };
        let refusal = Entry::of_fault(RuleFault::UnclearOwner, Some(rule), place);
        self.tied.iter_mut().chain(&mut self.open).for_each(|it| it.add(refusal.clone()));
        self.finished.extend(self.tied.drain(..));
    }

    /// Gives a puzzle the layout and the names that head its list, unless that has ended.
    fn bring_into_list(&mut self, entry: &mut Entry) {
        let (gap, first) = (entry.gap, self.list_gap);
        if entry.rules().names.is_none() {
            self.names.take_if(|_| gap.has_title);
            self.names.iter().for_each(|names| entry.rules_mut().names = Some(names.clone()));
        }
        self.layout.take_if(|it| it.is_err() && gap > first && entry.rules().stated.is_none());
        let (layout, grid) = match (&self.layout, entry.grid().filter(|_| !entry.is_whole)) {
            (Some(Ok(layout)), Some(grid)) => (layout, grid),
            (Some(Err(damage)), Some(_)) if entry.rules().stated.is_none() => {
                let rules = Rules { fault: Some(damage.clone()), ..Rules::default() };
                return entry.add(Entry::of_rules(rules, Some(StatedRule::Jigsaw), entry.start));
            }
            _ => return,
        };
        let (misfit, start) = (RuleFault::Misfit { layout_line: layout.place.line }, entry.start);
        let jigsaw = Entry { start, ..Entry::of_labels(layout.clone()) };
        match jigsaw.rules().allow(grid) {
            _ if entry.rules().layout.is_some() => {}
            true => entry.add(jigsaw),
            false if gap > first && (gap.has_title || is_valid(grid.shape(), grid.cells())) => {
                self.layout = None;
            }
            false => entry.add(Entry::of_fault(misfit, Some(StatedRule::Jigsaw), start)),
        }
    }
}

/// Whether the givens of each keep the rules of the other.
fn fit(a: &Entry, b: &Entry) -> bool {
    let keeps = |a: &Entry, b: &Entry| a.grid().is_none_or(|grid| b.rules().allow(grid));
    a.is_intact() && b.is_intact() && keeps(a, b) && keeps(b, a)
}

fn is_marked_by(board: &Entry, marks: &Entry) -> bool {
    let (Some(grid), Some(cells)) = (board.grid(), marks.pencil_marks()) else { return false };
    let agrees = |(&digit, cell): (&u8, _)| digit == 0 || cell == &Value::String(digit.to_string());
    !marks.gap.has_title && board.is_only_givens() && grid.cells().iter().zip(cells).all(agrees)
}
