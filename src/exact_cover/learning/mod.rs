//! A search that learns from each dead end: conflict-driven clause learning, on exact cover.
//!
//! Dancing links forgets why a branch failed, and on a large board may fail in the same way millions
//! of times. This search traces each failure back to a few choices, writes down a *clause* that
//! forbids them together, and jumps back past the choices that played no part.

mod analysis;
mod clauses;
mod order;
mod trail;

use self::analysis::Analysis;
use self::clauses::Clauses;
use self::order::Order;
use self::trail::{Cause, Literal, Trail};
use super::links::Links;
use super::matrix::{Entry, Matrix};
use crate::stop::{Stop, Stopped};

/// The dead ends between restarts are this many times the terms of Luby's sequence.
const RESTART_UNIT: u64 = 256;

/// A search of a problem with no colours.
pub struct LearningSearch {
    /// For each option, the others that share an item with it.
    rivals: Vec<Vec<u32>>,
    clauses: Clauses,
    trail: Trail,
    order: Order,
    analysis: Analysis,
    /// The levels up to this one have had a solution below them. Jumping back past it would find
    /// that solution again.
    pinned: usize,
    /// For each pinned level, whether its choice is the second of two.
    is_second_try: Vec<bool>,
    /// Clauses of one literal, which hold at every level.
    facts: Vec<Literal>,
    must_backtrack: bool,
    is_exhausted: bool,
    dead_ends: u64,
    restarts: u64,
    next_restart: u64,
}

impl LearningSearch {
    /// A search that has not begun.
    pub fn new(links: &Links) -> Self {
        let options: Vec<_> = links.options().collect();
        let mut holders = vec![Vec::new(); links.item_count()];
        for (option, entries) in (0..).zip(&options) {
            entries.iter().for_each(|entry| holders[entry.item as usize].push(option));
        }
        let rivals_of = |(option, entries): (u32, &Vec<Entry>)| {
            let sharing = entries.iter().flat_map(|entry| &holders[entry.item as usize]);
            let mut rivals: Vec<_> = sharing.copied().filter(|&other| other != option).collect();
            rivals.sort_unstable();
            rivals.dedup();
            rivals
        };
        let mut search = Self {
            rivals: (0..).zip(&options).map(rivals_of).collect(),
            clauses: Clauses::new(options.len()),
            trail: Trail::new(options.len()),
            order: Order::new(options.len()),
            analysis: Analysis::new(options.len()),
            pinned: 0,
            is_second_try: Vec::new(),
            facts: Vec::new(),
            must_backtrack: false,
            is_exhausted: false,
            dead_ends: 0,
            restarts: 0,
            next_restart: RESTART_UNIT,
        };
        for holders in &holders[..links.primary_sizes().len()] {
            match holders[..] {
                [] => search.is_exhausted = true,
                [only] => search.facts.push(Literal::chosen(only)),
                _ => {
                    let one_of: Vec<_> = holders.iter().map(|&it| Literal::chosen(it)).collect();
                    search.clauses.add(&one_of, 0);
                }
            }
        }
        search
    }

    /// Moves to the next solution, or returns false when none is left. After [`Stopped`], another
    /// call goes on from where this one paused.
    pub fn advance(&mut self, stop: &mut Stop) -> Result<bool, Stopped> {
        if std::mem::take(&mut self.must_backtrack) {
            self.try_other_way();
        }
        while !self.is_exhausted {
            let before = self.trail.len();
            let conflict = self.restate_facts().or_else(|| self.propagate());
            let work = 1 + self.trail.len() - before;
            match conflict {
                Some(_) if self.trail.level() <= self.pinned => self.try_other_way(),
                Some(conflict) => self.learn_from(conflict),
                None if self.dead_ends >= self.next_restart => self.restart(),
                None => match self.order.next_choice(&self.trail) {
                    Some(choice) => self.trail.decide(choice),
                    None => {
                        self.must_backtrack = true;
                        return Ok(true);
                    }
                },
            }
            stop.spend(work)?;
        }
        Ok(false)
    }

    /// The options of the solution that [`Self::advance`] just found.
    pub fn solution(&self) -> impl Iterator<Item = usize> {
        self.trail.literals().iter().filter(|it| it.is_chosen()).map(|it| it.option())
    }

    /// A fact learnt above level 0 is undone with its level, and must then be stated again.
    fn restate_facts(&mut self) -> Option<(Literal, Cause)> {
        if self.trail.level() > self.pinned {
            return None;
        }
        let denied = self.facts.iter().find(|&&fact| !self.trail.assume(fact, Cause::Fact));
        denied.map(|&fact| (fact, Cause::Fact))
    }

    /// Draws every consequence of the trail. Returns a literal that is false but must be true.
    fn propagate(&mut self) -> Option<(Literal, Cause)> {
        while let Some(literal) = self.trail.next_unvisited() {
            if literal.is_chosen() {
                let cause = Cause::Literal(!literal);
                for &rival in &self.rivals[literal.option()] {
                    if !self.trail.assume(!Literal::chosen(rival), cause) {
                        return Some((!Literal::chosen(rival), cause));
                    }
                }
            }
            if let Some(conflict) = self.clauses.visit(!literal, &mut self.trail) {
                return Some(conflict);
            }
        }
        None
    }

    fn learn_from(&mut self, conflict: (Literal, Cause)) {
        self.dead_ends += 1;
        self.order.remember_best(&self.trail);
        let learnt =
            self.analysis.explain(conflict, &self.trail, &mut self.clauses, &mut self.order);
        self.trail.back_to(learnt.level.max(self.pinned), |undone| self.order.release(undone));
        let cause = match *learnt.clause {
            [fact] => {
                self.facts.push(fact);
                Cause::Fact
            }
            _ => Cause::Clause(self.clauses.add(learnt.clause, learnt.glue)),
        };
        self.trail.assume(learnt.clause[0], cause);
    }

    /// Reverses the latest choice that has been tried only one way, and pins the levels up to it.
    fn try_other_way(&mut self) {
        self.is_second_try.resize(self.trail.level(), false);
        while let Some(is_second_try) = self.is_second_try.pop() {
            if !is_second_try {
                let level = self.is_second_try.len();
                let choice = self.trail.choice_at(level + 1);
                self.trail.back_to(level, |undone| self.order.release(undone));
                self.trail.decide(!choice);
                self.is_second_try.push(true);
                self.pinned = level + 1;
                return;
            }
        }
        self.is_exhausted = true;
    }

    fn restart(&mut self) {
        self.restarts += 1;
        self.next_restart = self.dead_ends + RESTART_UNIT * luby(self.restarts + 1);
        self.trail.back_to(self.pinned, |undone| self.order.release(undone));
        self.order.forget_best();
        self.clauses.forget_some(self.dead_ends, &self.trail);
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, ..., from `index` 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
