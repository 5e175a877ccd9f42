//! Following an assumption to its consequences, breadth first: the search under every chain.
//!
//! A true candidate makes the others in its groups false. A group with all but one false makes that
//! one true.

use super::groups::{Candidate, Group, Mask};
use super::marks::{GroupMasks, PencilMarks};
use super::step::{Chain, Fact, Inference};

impl Fact {
    pub(super) const COUNT: usize = 2 * Candidate::COUNT;

    pub(super) fn truth(candidate: Candidate) -> Self {
        Self { candidate, is_true: true }
    }

    pub(super) fn denial(candidate: Candidate) -> Self {
        Self { candidate, is_true: false }
    }

    pub(super) fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.is_true)
    }

    pub(super) fn opposite(self) -> Self {
        Self { is_true: !self.is_true, ..self }
    }
}

/// Which deductions a search may make.
#[derive(Clone, Copy)]
pub struct Rules {
    /// Never step from one digit to another within a cell.
    pub single_digit: bool,
    /// Let several facts join to force one. Otherwise only two-candidate groups force.
    pub dynamic: bool,
}

/// A fact that follows from the assumption.
#[derive(Clone, Copy)]
pub struct Consequence {
    pub fact: Fact,
    /// The number of facts in the line from the assumption to this one, both included.
    pub depth: u16,
    /// The candidate whose fact was the last straw, and the group that it shares with this one.
    origin: Option<(Candidate, Group)>,
}

const UNKNOWN: u16 = u16::MAX;

/// The consequences of one assumption at a time.
pub struct Implications<'a> {
    marks: &'a PencilMarks,
    rules: Rules,
    /// The candidates that the assumption has not ruled out.
    surviving: GroupMasks,
    /// Nearest first, starting with the assumption itself.
    known: Vec<Consequence>,
    /// Where each fact is in `known`.
    positions: [u16; Fact::COUNT],
}

impl<'a> Implications<'a> {
    pub fn new(marks: &'a PencilMarks, rules: Rules) -> Self {
        let (surviving, positions) = (*marks.masks(), [UNKNOWN; Fact::COUNT]);
        Self { marks, rules, surviving, known: Vec::new(), positions }
    }

    /// Everything that the last assumption led to, nearest first.
    pub fn consequences(&self) -> &[Consequence] {
        &self.known
    }

    /// Follows an assumption as far as `deepest`, and returns the fact that refutes it, if any.
    pub fn follow(&mut self, assumption: Fact, deepest: u16) -> Option<Fact> {
        self.forget();
        self.learn(Consequence { fact: assumption, depth: 1, origin: None });
        let mut next = 0;
        while let Some(&cause) = self.known.get(next).filter(|cause| cause.depth < deepest) {
            if let Some(clash) = self.learn_from(cause) {
                return Some(clash);
            }
            next += 1;
        }
        None
    }

    /// Some known facts and all that they rest on, in the order learnt.
    pub fn chain_to(&self, facts: &[Fact]) -> Chain {
        let inference = |known: &Consequence| Inference {
            fact: known.fact,
            causes: self.causes(known).map(|cause| cause.candidate).collect(),
        };
        self.support(facts).map(inference).collect()
    }

    /// The length of the chain to one known fact.
    pub fn length_to(&self, fact: Fact) -> usize {
        self.support(&[fact]).count()
    }

    /// Learns what follows at once from a fact, but stops at, and returns, a refutation.
    fn learn_from(&mut self, Consequence { fact: cause, depth, .. }: Consequence) -> Option<Fact> {
        let skipped_cell_group = usize::from(self.rules.single_digit);
        for &(group, bit) in &cause.candidate.groups()[skipped_cell_group..] {
            for candidate in group.members(self.decided_in(group, bit, cause.is_true)) {
                let fact = Fact { candidate, is_true: !cause.is_true };
                if !self.knows(fact) {
                    let origin = Some((cause.candidate, group));
                    self.learn(Consequence { fact, depth: depth + 1, origin });
                    if self.refutes(fact) {
                        return Some(fact);
                    }
                }
            }
        }
        None
    }

    /// The candidates of a group that become false, or true, as the one at `bit` does the opposite.
    fn decided_in(&self, group: Group, bit: Mask, is_true: bool) -> Mask {
        let surviving = self.surviving[group.index()] & !bit;
        if is_true {
            return surviving;
        }
        let rest = if self.rules.dynamic { surviving } else { self.marks.mask(group) & !bit };
        match rest {
            // A group with nothing left forces its last loss back, which is a clash.
            0 if self.rules.dynamic => bit,
            _ if rest.is_power_of_two() => rest,
            _ => 0,
        }
    }

    /// A static chain must come back to its assumption. A dynamic one may clash anywhere.
    fn refutes(&self, fact: Fact) -> bool {
        if self.rules.dynamic {
            self.knows(fact.opposite())
        } else {
            fact.opposite() == self.known[0].fact
        }
    }

    /// The facts that directly force a consequence.
    fn causes(&self, known: &Consequence) -> impl Iterator<Item = Fact> {
        let Fact { candidate, is_true } = known.fact;
        known.origin.into_iter().flat_map(move |(last_straw, group)| {
            let is_cause =
                move |&other: &Candidate| other == last_straw || is_true && other != candidate;
            self.marks
                .live(group)
                .filter(is_cause)
                .map(move |candidate| Fact { candidate, is_true: !is_true })
        })
    }

    fn support(&self, facts: &[Fact]) -> impl Iterator<Item = &Consequence> + use<'_> {
        let position = |fact: Fact| usize::from(self.positions[fact.index()]);
        let mut is_needed = vec![false; self.known.len()];
        facts.iter().for_each(|&fact| is_needed[position(fact)] = true);
        for (index, known) in self.known.iter().enumerate().rev() {
            if is_needed[index] {
                self.causes(known).for_each(|cause| is_needed[position(cause)] = true);
            }
        }
        self.known.iter().zip(is_needed).filter_map(|(known, is_needed)| is_needed.then_some(known))
    }

    fn knows(&self, fact: Fact) -> bool {
        self.positions[fact.index()] != UNKNOWN
    }

    fn learn(&mut self, consequence: Consequence) {
        let fact = consequence.fact;
        self.positions[fact.index()] = self.known.len() as u16;
        self.known.push(consequence);
        if !fact.is_true {
            for &(group, bit) in fact.candidate.groups() {
                self.surviving[group.index()] &= !bit;
            }
        }
    }

    fn forget(&mut self) {
        self.known.drain(..).for_each(|known| self.positions[known.fact.index()] = UNKNOWN);
        self.surviving = *self.marks.masks();
    }
}
