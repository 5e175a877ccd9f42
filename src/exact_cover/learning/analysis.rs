//! From a dead end to the clause that would have avoided it.

use super::clauses::Clauses;
use super::order::Order;
use super::trail::{Cause, Literal, Trail};

/// How far back to look for a proof that one of a clause's literals follows from the others.
const DEEPEST_PROOF: usize = 30;

/// All the clause's literals are false, and only the first became so at the current level.
pub struct LearntClause<'a> {
    pub clause: &'a [Literal],
    /// The level of its second literal, where it forces the first.
    pub level: usize,
    /// The number of levels among its literals.
    pub glue: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or a consequence of those that are.
    Covered,
    Independent,
}

pub struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    clause: Vec<Literal>,
}

impl Analysis {
    pub fn new(options: usize) -> Self {
        Self { marks: vec![Mark::Unseen; options], marked: Vec::new(), clause: Vec::new() }
    }

    /// Replaces literals of the current level by their causes, latest first, until one is left.
    pub fn explain(
        &mut self,
        (forced, mut cause): (Literal, Cause),
        trail: &Trail,
        clauses: &mut Clauses,
        order: &mut Order,
    ) -> LearntClause<'_> {
        self.marked.drain(..).for_each(|literal| self.marks[literal.option()] = Mark::Unseen);
        self.clause.clear();
        let mut pending = self.include(forced, trail, order);
        let mut latest = trail.literals().iter().rev();
        loop {
            if let Cause::Clause(number) = cause {
                clauses.note_use(number);
            }
            for &literal in literals_of(&cause, clauses) {
                pending += self.include(literal, trail, order);
            }
            let Some(&next) = latest.find(|it| self.marks[it.option()] == Mark::Covered) else {
                break;
            };
            pending -= 1;
            if pending == 0 {
                self.shorten(trail, clauses);
                self.clause.push(!next);
                break;
            }
            cause = trail.cause_of(next);
        }
        self.clause.sort_unstable_by_key(|&it| (std::cmp::Reverse(trail.level_of(it)), it.0));
        let levels = self.clause.chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b));
        let level = self.clause.get(1).map_or(0, |&second| trail.level_of(second));
        LearntClause { clause: &self.clause, level, glue: levels.count() as u32 - 1 }
    }

    /// Returns 1 if the literal is new and of the current level, and so waits to be replaced.
    #[inline]
    fn include(&mut self, literal: Literal, trail: &Trail, order: &mut Order) -> usize {
        if self.marks[literal.option()] != Mark::Unseen || trail.level_of(literal) == 0 {
            return 0;
        }
        self.mark(literal, Mark::Covered);
        order.blame(literal);
        let is_current = trail.level_of(literal) == trail.level();
        if !is_current {
            self.clause.push(literal);
        }
        usize::from(is_current)
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.option()] = mark;
        self.marked.push(literal);
    }

    /// Drops the literals that are false whenever the others are.
    fn shorten(&mut self, trail: &Trail, clauses: &Clauses) {
        let mut clause = std::mem::take(&mut self.clause);
        clause.retain(|&literal| !self.has_covered_cause(literal, 0, trail, clauses));
        self.clause = clause;
    }

    fn has_covered_cause(
        &mut self,
        literal: Literal,
        depth: usize,
        trail: &Trail,
        clauses: &Clauses,
    ) -> bool {
        let cause = trail.cause_of(literal);
        let mut others =
            literals_of(&cause, clauses).iter().filter(|it| it.option() != literal.option());
        cause != Cause::Choice
            && depth < DEEPEST_PROOF
            && others.all(|&other| match self.marks[other.option()] {
                Mark::Unseen if trail.level_of(other) > 0 => {
                    let is_covered = self.has_covered_cause(other, depth + 1, trail, clauses);
                    self.mark(other, if is_covered { Mark::Covered } else { Mark::Independent });
                    is_covered
                }
                mark => mark != Mark::Independent,
            })
    }
}

/// The false literals behind a cause, and perhaps the one that they force.
fn literals_of<'a>(cause: &'a Cause, clauses: &'a Clauses) -> &'a [Literal] {
    match cause {
        Cause::Choice | Cause::Fact => &[],
        Cause::Literal(literal) => std::slice::from_ref(literal),
        Cause::Clause(number) => clauses.literals(*number),
    }
}
