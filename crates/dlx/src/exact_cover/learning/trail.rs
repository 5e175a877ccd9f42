//! What is assumed so far, in order, and why.

use std::ops::Not;

/// That an option is chosen, or that it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal(pub(super) u32);

impl Literal {
    /// That this option is chosen.
    pub fn chosen(option: u32) -> Self {
        Self(2 * option)
    }

    /// Whether it says that its option is chosen.
    pub fn is_chosen(self) -> bool {
        self.0 & 1 == 0
    }

    /// The option that it is about.
    pub fn option(self) -> usize {
        self.index() / 2
    }

    pub(super) fn index(self) -> usize {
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
    /// The theory says so, and will say why if it is asked.
    Theory,
}

/// When and why an option was decided.
#[derive(Clone, Copy)]
struct Origin {
    level: u32,
    position: u32,
    cause: Cause,
}

/// A *level* is a choice and its consequences. Level 0 has no choice.
pub struct Trail {
    is_true: Vec<bool>,
    /// For each option that is decided either way.
    origins: Vec<Origin>,
    literals: Vec<Literal>,
    level_starts: Vec<usize>,
    visited: usize,
}

impl Trail {
    pub(super) fn new(options: usize) -> Self {
        Self {
            is_true: vec![false; 2 * options],
            origins: vec![Origin { level: 0, position: 0, cause: Cause::Choice }; options],
            literals: Vec::with_capacity(options),
            level_starts: Vec::new(),
            visited: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.literals.len()
    }

    /// The true literals, in the order that they became so.
    pub fn literals(&self) -> &[Literal] {
        &self.literals
    }

    /// Those below the current level.
    pub(super) fn settled(&self) -> &[Literal] {
        &self.literals[..self.level_starts.last().copied().unwrap_or(0)]
    }

    pub(super) fn level(&self) -> usize {
        self.level_starts.len()
    }

    /// Whether it is true. If neither it nor its opposite is, its option is undecided.
    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    /// The level at which its option was decided.
    #[inline]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.option()].level as usize
    }

    /// Its place among [`Self::literals`].
    #[inline]
    pub fn position_of(&self, literal: Literal) -> usize {
        self.origins[literal.option()].position as usize
    }

    #[inline]
    pub(super) fn cause_of(&self, literal: Literal) -> Cause {
        self.origins[literal.option()].cause
    }

    pub(super) fn choice_at(&self, level: usize) -> Literal {
        self.literals[self.level_starts[level - 1]]
    }

    /// Begins a level.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.literals.len());
        self.assume(literal, Cause::Choice);
    }

    /// Makes a literal true, or returns false if it is false already.
    #[inline]
    pub(super) fn assume(&mut self, literal: Literal, cause: Cause) -> bool {
        if self.holds(literal) {
            return true;
        }
        if self.holds(!literal) {
            return false;
        }
        self.is_true[literal.index()] = true;
        let (level, position) = (self.level() as u32, self.len() as u32);
        self.origins[literal.option()] = Origin { level, position, cause };
        self.literals.push(literal);
        true
    }

    /// Makes an undecided literal false, on the theory's word.
    pub fn rule_out(&mut self, literal: Literal) {
        debug_assert!(!self.holds(literal) && !self.holds(!literal));
        self.assume(!literal, Cause::Theory);
    }

    /// The length that it has without the levels above this one, if there are any.
    pub(super) fn end_of(&self, level: usize) -> Option<usize> {
        self.level_starts.get(level).copied()
    }

    /// The next literal whose consequences have not been drawn.
    #[inline]
    pub(super) fn next_unvisited(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.visited)?;
        self.visited += 1;
        Some(literal)
    }

    /// Takes back every level above this one.
    pub(super) fn back_to(&mut self, level: usize, mut on_undone: impl FnMut(Literal)) {
        let Some(end) = self.end_of(level) else { return };
        self.level_starts.truncate(level);
        for literal in self.literals.drain(end..) {
            self.is_true[literal.index()] = false;
            on_undone(literal);
        }
        self.visited = end;
    }
}
