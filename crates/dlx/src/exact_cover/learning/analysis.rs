//! From a dead end to the clause that would have avoided it.

use super::clauses::Clauses;
use super::order::Order;
use super::theory::Theory;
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

/// Everything that can say why a literal is true.
pub struct Evidence<'a> {
    pub trail: &'a Trail,
    pub clauses: &'a mut Clauses,
    pub theory: &'a mut Option<Box<dyn Theory>>,
}

pub struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Literal>,
    clause: Vec<Literal>,
    /// A stack of the literals behind the causes that are being looked into.
    causes: Vec<Literal>,
    /// For each option that the theory has ruled out and has since been asked about, its answer.
    reasons: Vec<Option<Vec<Literal>>>,
}

impl Analysis {
    pub fn new(options: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; options],
            marked: Vec::new(),
            clause: Vec::new(),
            causes: Vec::new(),
            reasons: vec![None; options],
        }
    }

    /// The theory's reason for a literal is undone with it.
    pub fn forget_reason(&mut self, literal: Literal) {
        self.reasons[literal.option()] = None;
    }

    /// Takes false literals of which one must be true, and some of which are of the current level.
    /// Replaces those by their causes, latest first, until one is left.
    pub fn explain(
        &mut self,
        conflict: &[Literal],
        evidence: &mut Evidence,
        order: &mut Order,
    ) -> LearntClause<'_> {
        self.marked.drain(..).for_each(|literal| self.marks[literal.option()] = Mark::Unseen);
        self.clause.clear();
        self.causes.extend(conflict);
        let (trail, mut pending) = (evidence.trail, 0);
        for &latest in trail.literals().iter().rev() {
            while let Some(literal) = self.causes.pop() {
                pending += self.include(literal, trail, order);
            }
            if self.marks[latest.option()] != Mark::Covered {
                continue;
            }
            pending -= 1;
            if pending == 0 {
                self.shorten(evidence);
                self.clause.push(!latest);
                break;
            }
            if let Cause::Clause(number) = trail.cause_of(latest) {
                evidence.clauses.note_use(number);
            }
            self.push_causes(latest, evidence);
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
    fn shorten(&mut self, evidence: &mut Evidence) {
        let mut clause = std::mem::take(&mut self.clause);
        let level_bit = |literal| 1_u64 << (evidence.trail.level_of(literal) % 64);
        let levels = clause.iter().fold(0, |levels, &literal| levels | level_bit(literal));
        clause.retain(|&literal| !self.has_covered_cause(literal, 0, levels, evidence));
        self.clause = clause;
    }

    /// `levels` has a bit for each level in the clause. A literal of any other rests on its choice.
    fn has_covered_cause(
        &mut self,
        literal: Literal,
        depth: usize,
        levels: u64,
        evidence: &mut Evidence,
    ) -> bool {
        let (trail, start) = (evidence.trail, self.causes.len());
        if trail.cause_of(literal) == Cause::Choice
            || depth == DEEPEST_PROOF
            || levels >> (trail.level_of(literal) % 64) & 1 == 0
        {
            return false;
        }
        self.push_causes(literal, evidence);
        let is_covered = (start..self.causes.len()).all(|at| {
            let other = self.causes[at];
            match self.marks[other.option()] {
                _ if other.option() == literal.option() => true,
                Mark::Unseen if trail.level_of(other) > 0 => {
                    let is_covered = self.has_covered_cause(other, depth + 1, levels, evidence);
                    self.mark(other, if is_covered { Mark::Covered } else { Mark::Independent });
                    is_covered
                }
                mark => mark != Mark::Independent,
            }
        });
        self.causes.truncate(start);
        is_covered
    }

    /// Stacks the false literals that decided a literal's option, and perhaps the one that they force.
    #[inline]
    fn push_causes(
        &mut self,
        literal: Literal,
        Evidence { trail, clauses, theory }: &mut Evidence,
    ) {
        match trail.cause_of(literal) {
            Cause::Choice | Cause::Fact => {}
            Cause::Literal(other) => self.causes.push(other),
            Cause::Clause(number) => self.causes.extend(clauses.literals(number)),
            Cause::Theory => {
                let ask = || {
                    let mut reason = Vec::with_capacity(16);
                    theory
                        .iter_mut()
                        .for_each(|it| it.explain(literal.option(), trail, &mut reason));
                    reason
                };
                self.causes.extend(&*self.reasons[literal.option()].get_or_insert_with(ask));
            }
        }
    }
}
