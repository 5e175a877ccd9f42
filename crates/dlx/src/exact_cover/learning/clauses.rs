//! Clauses: lists of literals of which at least one must be true.
//!
//! A clause matters only once all but one of its literals are false. So it *watches* its first two,
//! and is visited only when one of those becomes false.

use super::trail::{Cause, Literal, Trail};

/// Clauses that tie no more levels than this together are kept for good.
const PRECIOUS_GLUE: u32 = 2;
/// The dead ends before the first forgetting. Each wait is this much longer than the last.
const FORGETTING_INTERVAL: u64 = 1000;

struct Clause {
    start: u32,
    length: u32,
    /// The number of levels among its literals when it was learnt: the fewer, the more useful.
    glue: u32,
    was_used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Some other literal of the clause. While that is true, the clause need not be read.
    blocker: Literal,
}

pub struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// The numbers of forgotten clauses, for new ones to take.
    vacant: Vec<u32>,
    forgettings: u64,
    next_forgetting: u64,
}

impl Clauses {
    pub fn new(options: usize) -> Self {
        Self {
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: vec![Vec::new(); 2 * options],
            vacant: Vec::new(),
            forgettings: 0,
            next_forgetting: FORGETTING_INTERVAL,
        }
    }

    /// Takes two literals or more, and returns the clause's number.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        let clause = Clause { start, length, glue, was_used: true };
        let number = self.vacant.pop().unwrap_or(self.clauses.len() as u32);
        match self.clauses.get_mut(number as usize) {
            Some(slot) => *slot = clause,
            None => self.clauses.push(clause),
        }
        self.literals.extend(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause: number, blocker });
        }
        number
    }

    #[inline]
    pub fn literals(&self, number: u32) -> &[Literal] {
        let Clause { start, length, .. } = self.clauses[number as usize];
        &self.literals[start as usize..][..length as usize]
    }

    pub fn note_use(&mut self, number: u32) {
        self.clauses[number as usize].was_used = true;
    }

    /// Visits the clauses that watch a literal which has become false. Each finds another to watch,
    /// or forces its last one. Returns a clause that has none left to force.
    #[inline]
    pub fn visit(&mut self, falsified: Literal, trail: &mut Trail) -> Option<u32> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut conflict = None;
        watches.retain_mut(|watch| {
            if trail.holds(watch.blocker) || conflict.is_some() {
                return true;
            }
            let Clause { start, length, .. } = self.clauses[watch.clause as usize];
            let literals = &mut self.literals[start as usize..][..length as usize];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watch.blocker = other;
            if trail.holds(other) {
                return true;
            }
            (literals[0], literals[1]) = (other, falsified);
            if let Some(free) = (2..literals.len()).find(|&at| !trail.holds(!literals[at])) {
                literals.swap(1, free);
                self.watches[literals[1].index()].push(*watch);
                return false;
            }
            if !trail.assume(other, Cause::Clause(watch.clause)) {
                conflict = Some(watch.clause);
            }
            true
        });
        self.watches[falsified.index()] = watches;
        conflict
    }

    /// When it is due, forgets the worse half of the clauses that have not been of use lately.
    pub fn forget_some(&mut self, dead_ends: u64, trail: &Trail) {
        if dead_ends < self.next_forgetting {
            return;
        }
        self.forgettings += 1;
        self.next_forgetting = dead_ends + FORGETTING_INTERVAL * self.forgettings.isqrt();
        let mut idle = Vec::new();
        for (number, clause) in (0..).zip(&mut self.clauses) {
            let was_used = std::mem::take(&mut clause.was_used);
            if clause.length > 0 && clause.glue > PRECIOUS_GLUE && !(was_used && clause.glue <= 6) {
                let first = self.literals[clause.start as usize];
                if !(trail.holds(first) && trail.cause_of(first) == Cause::Clause(number)) {
                    idle.push((!was_used, clause.glue, clause.length, number));
                }
            }
        }
        idle.sort_unstable();
        for &(.., number) in &idle[idle.len() / 2..] {
            self.clauses[number as usize].length = 0;
            self.vacant.push(number);
        }
        let mut kept = Vec::with_capacity(self.literals.len());
        for clause in self.clauses.iter_mut().filter(|clause| clause.length > 0) {
            let literals = &self.literals[clause.start as usize..][..clause.length as usize];
            clause.start = kept.len() as u32;
            kept.extend(literals);
        }
        self.literals = kept;
        for watches in &mut self.watches {
            watches.retain(|watch| self.clauses[watch.clause as usize].length > 0);
        }
    }
}
