//! What is assumed so far, in order, and why.

use std::ops::Not;

/// That an option is chosen, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(pub u32);

impl Literal {
    pub fn chosen(option: u32) -> Self {
        Self(2 * option)
    }

    pub fn is_chosen(self) -> bool {
        self.0 & 1 == 0
    }

    pub fn option(self) -> usize {
        self.index() / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal must be true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Choice,
    /// It is true in every solution.
    Fact,
    /// This other literal is false.
    Literal(Literal),
    /// All the others of this clause are false.
    Clause(u32),
}

/// A *level* is a choice and its consequences. Level 0 has no choice.
pub struct Trail {
    is_true: Vec<bool>,
    /// For each option that is decided either way.
    origins: Vec<(u32, Cause)>,
    literals: Vec<Literal>,
    level_starts: Vec<usize>,
    visited: usize,
}

impl Trail {
    pub fn new(options: usize) -> Self {
        Self {
            is_true: vec![false; 2 * options],
            origins: vec![(0, Cause::Choice); options],
            literals: Vec::with_capacity(options),
            level_starts: Vec::new(),
            visited: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.literals.len()
    }

    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// Those below the current level.
    pub fn settled(&self) -> &[Literal] {
        &self.literals[..self.level_starts.last().copied().unwrap_or(0)]
    }

    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.option()].0 as usize
    }

    #[inline]
    pub fn cause_of(&self, literal: Literal) -> Cause {
        self.origins[literal.option()].1
    }

    pub fn choice_at(&self, level: usize) -> Literal {
        self.literals[self.level_starts[level - 1]]
    }

    /// Begins a level.
    pub fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.literals.len());
        self.assume(literal, Cause::Choice);
    }

    /// Makes a literal true, or returns false if it is false already.
    #[inline]
    pub fn assume(&mut self, literal: Literal, cause: Cause) -> bool {
        if self.holds(literal) {
            return true;
        }
        if self.holds(!literal) {
            return false;
        }
        self.is_true[literal.index()] = true;
        self.origins[literal.option()] = (self.level() as u32, cause);
        self.literals.push(literal);
        true
    }

    /// The next literal whose consequences have not been drawn.
    #[inline]
    pub fn next_unvisited(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.visited)?;
        self.visited += 1;
        Some(literal)
    }

    /// Takes back every level above this one.
    pub fn back_to(&mut self, level: usize, mut on_undone: impl FnMut(Literal)) {
        let Some(&end) = self.level_starts.get(level) else { return };
        self.level_starts.truncate(level);
        for literal in self.literals.drain(end..) {
            self.is_true[literal.index()] = false;
            on_undone(literal);
        }
        self.visited = end;
    }
}
