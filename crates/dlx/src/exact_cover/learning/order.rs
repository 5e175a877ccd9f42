//! Which option to decide next, and which way: that which has been in the most recent dead ends.

use super::trail::{Literal, Trail};

/// Each dead end counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.95;
const ABSENT: u32 = u32::MAX;

pub struct Order {
    activity: Vec<f64>,
    increment: f64,
    /// A binary heap of options, most active first. Every undecided one is in it.
    heap: Vec<u32>,
    positions: Vec<u32>,
    /// How each option stood in the fullest partial solution since the last restart.
    preferred: Vec<Literal>,
    fullest: usize,
}

impl Order {
    pub fn new(options: usize) -> Self {
        let numbers = 0..options as u32;
        Self {
            activity: vec![0.0; options],
            increment: 1.0,
            heap: numbers.clone().collect(),
            positions: numbers.clone().collect(),
            preferred: numbers.map(Literal::chosen).collect(),
            fullest: 0,
        }
    }

    pub fn next_choice(&mut self, trail: &Trail) -> Option<Literal> {
        loop {
            let option = self.pop()?;
            let choice = self.preferred[option as usize];
            if !trail.holds(choice) && !trail.holds(!choice) {
                return Some(choice);
            }
        }
    }

    /// An option is undecided again.
    #[inline]
    pub fn release(&mut self, literal: Literal) {
        if self.positions[literal.option()] == ABSENT {
            self.heap.push(literal.option() as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    /// An option has played a part in the current dead end.
    #[inline]
    pub fn blame(&mut self, literal: Literal) {
        self.activity[literal.option()] += self.increment;
        if self.positions[literal.option()] != ABSENT {
            self.rise(self.positions[literal.option()] as usize);
        }
    }

    /// Called at each dead end, before anything is undone.
    pub fn remember_best(&mut self, trail: &Trail) {
        self.increment *= GROWTH;
        if self.increment > 1e100 {
            self.activity.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
        }
        if trail.settled().len() > self.fullest {
            self.fullest = trail.settled().len();
            trail.settled().iter().for_each(|&literal| self.preferred[literal.option()] = literal);
        }
    }

    pub fn forget_best(&mut self) {
        self.fullest = 0;
    }

    fn put(&mut self, at: usize, option: u32) {
        self.heap[at] = option;
        self.positions[option as usize] = at as u32;
    }

    fn activity_at(&self, at: usize) -> f64 {
        self.activity[self.heap[at] as usize]
    }

    fn rise(&mut self, mut at: usize) {
        let (option, activity) = (self.heap[at], self.activity_at(at));
        while at > 0 && self.activity_at((at - 1) / 2) < activity {
            self.put(at, self.heap[(at - 1) / 2]);
            at = (at - 1) / 2;
        }
        self.put(at, option);
    }

    fn pop(&mut self) -> Option<u32> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        if top != last {
            let mut at = 0;
            while 2 * at + 1 < self.heap.len() {
                let (left, right) = (2 * at + 1, (2 * at + 2).min(self.heap.len() - 1));
                let child =
                    if self.activity_at(right) > self.activity_at(left) { right } else { left };
                if self.activity_at(child) <= self.activity[last as usize] {
                    break;
                }
                self.put(at, self.heap[child]);
                at = child;
            }
            self.put(at, last);
        }
        self.positions[top as usize] = ABSENT;
        Some(top)
    }
}
