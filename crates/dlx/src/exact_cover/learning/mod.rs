//! A search that learns from each dead end: conflict-driven clause learning, on exact cover.
//!
//! Dancing links forgets why a branch failed, and on a large board may fail in the same way millions
//! of times. This search traces each failure back to a few choices, writes down a *clause* that
//! forbids them together, and jumps back past the choices that played no part.

mod analysis;
mod clauses;
mod order;
mod theory;
mod trail;

use self::analysis::{Analysis, Evidence};
use self::clauses::Clauses;
use self::order::Order;
pub use self::theory::{Refuted, Theory};
use self::trail::Cause;
pub use self::trail::{Literal, Trail};
use super::links::Links;
use super::matrix::Entry;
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
    theory: Option<Box<dyn Theory>>,
    /// At a dead end, false literals of which one must be true.
    conflict: Vec<Literal>,
    /// The levels up to this one have had a solution below them. Jumping back past it would find
    /// that solution again.
    pinned: usize,
    /// For each pinned level, whether its choice is the second of two.
    is_second_try: Vec<bool>,
    /// Clauses of one literal, which hold at every level.
    facts: Vec<Literal>,
    must_backtrack: bool,
    is_exhausted: bool,
    work: u64,
    dead_ends: u64,
    restarts: u64,
    next_restart: u64,
}

impl LearningSearch {
    /// A search that has not begun.
    pub fn new(links: &Links, theory: Option<Box<dyn Theory>>) -> Self {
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
            theory,
            conflict: Vec::new(),
            pinned: 0,
            is_second_try: Vec::new(),
            facts: Vec::new(),
            must_backtrack: false,
            is_exhausted: false,
            work: 0,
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

    /// Moves to the next solution, or returns false when none is left, or `None` after `most_work`
    /// in all. Another call goes on from there, as it does after [`Stopped`].
    pub fn advance_until(
        &mut self,
        most_work: u64,
        stop: &mut Stop,
    ) -> Result<Option<bool>, Stopped> {
        if std::mem::take(&mut self.must_backtrack) {
            self.try_other_way();
        }
        while !self.is_exhausted {
            if self.work >= most_work {
                return Ok(None);
            }
            let before = self.trail.len();
            self.conflict.clear();
            let outcome = self.restate_facts().and_then(|()| self.propagate());
            let mut work = 1 + self.trail.len() - before;
            match outcome {
                Err(Refuted) => self.leave_dead_end(),
                Ok(()) if self.dead_ends >= self.next_restart => self.restart(),
                Ok(()) => match self.order.next_choice(&self.trail) {
                    Some(choice) => self.trail.decide(choice),
                    None => {
                        self.must_backtrack = true;
                        return Ok(Some(true));
                    }
                },
            }
            work += self.theory.as_mut().map_or(0, |theory| theory.take_work());
            self.work += work as u64;
            stop.spend(work)?;
        }
        Ok(Some(false))
    }

    /// The options of the solution just found.
    pub fn solution(&self) -> impl Iterator<Item = usize> {
        self.trail.literals().iter().filter(|it| it.is_chosen()).map(|it| it.option())
    }

    /// The work done so far, as a [`Stop`] counts it.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// A fact learnt above level 0 is undone with its level, and must then be stated again.
    fn restate_facts(&mut self) -> Result<(), Refuted> {
        if self.trail.level() <= self.pinned
            && let Some(&denied) =
                self.facts.iter().find(|&&it| !self.trail.assume(it, Cause::Fact))
        {
            self.conflict.push(denied);
            return Err(Refuted);
        }
        Ok(())
    }

    /// Draws every consequence of the trail. The theory costs most, so it comes last.
    fn propagate(&mut self) -> Result<(), Refuted> {
        loop {
            while let Some(literal) = self.trail.next_unvisited() {
                self.visit(literal)?;
            }
            let length = self.trail.len();
            if let Some(theory) = &mut self.theory {
                theory.propagate(&mut self.trail, &mut self.conflict)?;
            }
            if self.trail.len() == length {
                return Ok(());
            }
        }
    }

    #[inline]
    fn visit(&mut self, literal: Literal) -> Result<(), Refuted> {
        if literal.is_chosen() {
            for &rival in &self.rivals[literal.option()] {
                if !self.trail.assume(!Literal::chosen(rival), Cause::Literal(!literal)) {
                    self.conflict.extend([!Literal::chosen(rival), !literal]);
                    return Err(Refuted);
                }
            }
        }
        let Some(broken) = self.clauses.visit(!literal, &mut self.trail) else { return Ok(()) };
        self.clauses.note_use(broken);
        self.conflict.extend(self.clauses.literals(broken));
        Err(Refuted)
    }

    fn leave_dead_end(&mut self) {
        // A theory may notice late that an earlier level was dead already.
        let level = self.conflict.iter().map(|&it| self.trail.level_of(it)).max().unwrap_or(0);
        self.back_to(level.max(self.pinned));
        if level <= self.pinned {
            return self.try_other_way();
        }
        self.dead_ends += 1;
        self.order.remember_best(&self.trail);
        let Self { trail, clauses, theory, .. } = self;
        let evidence = &mut Evidence { trail, clauses, theory };
        let learnt = self.analysis.explain(&self.conflict, evidence, &mut self.order);
        let (forced, level) = (learnt.clause[0], learnt.level);
        let cause = match *learnt.clause {
            [fact] => {
                self.facts.push(fact);
                Cause::Fact
            }
            _ => Cause::Clause(self.clauses.add(learnt.clause, learnt.glue)),
        };
        self.back_to(level.max(self.pinned));
        self.trail.assume(forced, cause);
    }

    /// Takes back every level above this one.
    fn back_to(&mut self, level: usize) {
        if let (Some(theory), Some(end)) = (&mut self.theory, self.trail.end_of(level)) {
            theory.back_to(end, &self.trail);
            self.trail.literals()[end..].iter().for_each(|&it| self.analysis.forget_reason(it));
        }
        self.trail.back_to(level, |undone| self.order.release(undone));
    }

    /// Reverses the latest choice that has been tried only one way, and pins the levels up to it.
    fn try_other_way(&mut self) {
        self.is_second_try.resize(self.trail.level(), false);
        while let Some(is_second_try) = self.is_second_try.pop() {
            if !is_second_try {
                let level = self.is_second_try.len();
                let choice = self.trail.choice_at(level + 1);
                self.back_to(level);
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
        self.back_to(self.pinned);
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
