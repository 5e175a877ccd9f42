//! Following an assumption to its consequences, breadth first: the search under every chain.
//!
//! A true candidate makes the others in its contests false. A contest with all but one false makes
//! that one true.

use super::contests::{Candidate, Contest, Mask, Neighbourhood};
use super::marks::{ContestMasks, PencilMarks};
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

/// The contests that a chain may pass through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It never steps from one digit to another within a cell.
    OneDigit,
    /// Only a cell's losses make a candidate true.
    Cells,
    All,
}

/// Which deductions a search may make.
#[derive(Clone, Copy)]
pub struct Method {
    pub reach: Reach,
    /// Let several facts join to force one. Otherwise only two-candidate contests force.
    pub dynamic: bool,
}

/// A fact that follows from the assumption.
#[derive(Clone, Copy)]
pub struct Consequence {
    pub fact: Fact,
    /// The number of facts in the line from the assumption to this one, both included.
    pub depth: u16,
    /// The candidate whose fact was the last straw, and the contest that it shares with this one.
    origin: Option<(Candidate, Contest)>,
}

const UNKNOWN: u16 = u16::MAX;

/// The consequences of one assumption at a time.
pub struct Implications<'a> {
    marks: &'a PencilMarks,
    method: Method,
    /// The candidates that the search has not ruled out.
    surviving: ContestMasks,
    /// Nearest first, starting with the assumption itself.
    known: Vec<Consequence>,
    /// Where each fact is in `known`.
    positions: [u16; Fact::COUNT],
}

impl<'a> Implications<'a> {
    pub fn new(marks: &'a PencilMarks, method: Method) -> Self {
        let (surviving, positions) = (*marks.masks(), [UNKNOWN; Fact::COUNT]);
        Self { marks, method, surviving, known: Vec::new(), positions }
    }

    pub fn marks(&self) -> &'a PencilMarks {
        self.marks
    }

    pub fn is_dynamic(&self) -> bool {
        self.method.dynamic
    }

    /// Everything that the last assumption led to, nearest first.
    pub fn consequences(&self) -> &[Consequence] {
        &self.known
    }

    /// Follows an assumption as far as `deepest`, and returns the fact that refutes it, if any.
    pub fn follow(&mut self, assumption: Fact, deepest: usize) -> Option<Fact> {
        self.forget();
        self.learn(Consequence { fact: assumption, depth: 1, origin: None });
        let mut next = 0;
        while let Some(&cause) =
            self.known.get(next).filter(|cause| usize::from(cause.depth) < deepest)
        {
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

    /// Each known fact, with the length of the chain to it.
    pub fn lengths(&self) -> Vec<(Fact, u16)> {
        if !self.method.dynamic {
            return self.known.iter().map(|known| (known.fact, known.depth)).collect();
        }
        // For each fact, a bit for each of those that it rests on.
        let words = self.known.len().div_ceil(64);
        let mut supports = vec![0u64; words * self.known.len()];
        let length = |(index, known): (usize, &Consequence)| {
            let (earlier, rest) = supports.split_at_mut(words * index);
            let own = &mut rest[..words];
            own[index / 64] = 1 << (index % 64);
            for cause in self.causes(known) {
                let theirs = &earlier[words * self.position(cause)..];
                own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
            }
            (known.fact, own.iter().map(|word| word.count_ones() as u16).sum())
        };
        self.known.iter().enumerate().map(length).collect()
    }

    /// The facts of a static chain, from a known one back to the assumption.
    pub fn line_to(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        std::iter::successors(Some(fact), |&fact| {
            let (candidate, _) = self.known[self.position(fact)].origin?;
            Some(Fact { candidate, is_true: !fact.is_true })
        })
    }

    /// The candidates that are each the only other one in a contest with this one.
    pub fn partners(&self, candidate: Candidate) -> impl Iterator<Item = Candidate> {
        let others = |&(contest, bit): &(Contest, Mask)| (contest, self.marks.mask(contest) & !bit);
        let contests = self.contests_from(Fact::denial(candidate)).iter().map(others);
        contests
            .filter(|(_, rest)| rest.is_power_of_two())
            .flat_map(|(contest, rest)| contest.members(rest))
    }

    /// Whether the first being true makes the second false at once.
    pub fn are_rivals(&self, one: Candidate, other: Candidate) -> bool {
        let is_shared =
            |(contest, _): &(Contest, Mask)| other.contests().iter().any(|(it, _)| it == contest);
        one != other && self.contests_from(Fact::truth(one)).iter().any(is_shared)
    }

    /// The contests in which a fact has consequences.
    fn contests_from(&self, fact: Fact) -> &'static [(Contest, Mask)] {
        let contests = fact.candidate.contests();
        match self.method.reach {
            Reach::OneDigit => &contests[1..],
            Reach::Cells if !fact.is_true => &contests[..1],
            _ => contests,
        }
    }

    fn position(&self, fact: Fact) -> usize {
        self.positions[fact.index()].into()
    }

    /// Learns what follows at once from a fact, but stops at, and returns, a refutation.
    #[inline(always)]
    fn learn_from(&mut self, Consequence { fact: cause, depth, .. }: Consequence) -> Option<Fact> {
        for (contest, candidate) in cause.candidate.neighbours(self.decided_by(cause)) {
            let fact = Fact { candidate, is_true: !cause.is_true };
            if !self.knows(fact) {
                let origin = Some((cause.candidate, contest));
                self.learn(Consequence { fact, depth: depth + 1, origin });
                if self.refutes(fact) {
                    return Some(fact);
                }
            }
        }
        None
    }

    /// The candidates that become false, or true, as one does the opposite.
    #[inline(always)]
    fn decided_by(&self, fact: Fact) -> Neighbourhood {
        /// A bit at the bottom of each contest's lane, and one just above its nine.
        const ONES: Neighbourhood = 0x0001_0001_0001_0001;
        const TENTHS: Neighbourhood = ONES << 9;
        let is_empty = |lanes: Neighbourhood| (((TENTHS - lanes) & TENTHS) >> 9) * 0x1FF;
        let (own, rivals) = fact.candidate.own_and_rivals();
        let open = match self.method.reach {
            Reach::OneDigit => !0xFFFF,
            Reach::Cells if !fact.is_true => 0xFFFF,
            _ => !0,
        };
        if fact.is_true {
            return fact.candidate.gather(&self.surviving) & rivals & open;
        }
        let masks = if self.method.dynamic { &self.surviving } else { self.marks.masks() };
        let rest = fact.candidate.gather(masks) & !own;
        // A contest with nothing left forces its last loss back, which is a clash.
        let clash = if self.method.dynamic { own & is_empty(rest) } else { 0 };
        (rest & is_empty(rest & ((rest | TENTHS) - ONES)) | clash) & open
    }

    /// A static chain must come back to its assumption. A dynamic one may clash anywhere.
    fn refutes(&self, fact: Fact) -> bool {
        if self.method.dynamic {
            self.knows(fact.opposite())
        } else {
            fact.opposite() == self.known[0].fact
        }
    }

    /// The facts that directly force a consequence.
    fn causes(&self, known: &Consequence) -> impl Iterator<Item = Fact> {
        let Fact { candidate, is_true } = known.fact;
        known.origin.into_iter().flat_map(move |(last_straw, contest)| {
            let is_cause =
                move |&other: &Candidate| other == last_straw || is_true && other != candidate;
            self.marks
                .live(contest)
                .filter(is_cause)
                .map(move |candidate| Fact { candidate, is_true: !is_true })
        })
    }

    fn support(&self, facts: &[Fact]) -> impl Iterator<Item = &Consequence> + use<'_> {
        let mut is_needed = vec![false; self.known.len()];
        facts.iter().for_each(|&fact| is_needed[self.position(fact)] = true);
        for (index, known) in self.known.iter().enumerate().rev() {
            if is_needed[index] {
                self.causes(known).for_each(|cause| is_needed[self.position(cause)] = true);
            }
        }
        self.known.iter().zip(is_needed).filter_map(|(known, is_needed)| is_needed.then_some(known))
    }

    fn knows(&self, fact: Fact) -> bool {
        self.positions[fact.index()] != UNKNOWN
    }

    #[inline(always)]
    fn learn(&mut self, consequence: Consequence) {
        let fact = consequence.fact;
        self.positions[fact.index()] = self.known.len() as u16;
        self.known.push(consequence);
        if !fact.is_true {
            for &(contest, bit) in fact.candidate.contests() {
                self.surviving[contest.index()] &= !bit;
            }
        }
    }

    fn forget(&mut self) {
        self.known.drain(..).for_each(|known| self.positions[known.fact.index()] = UNKNOWN);
        self.surviving = *self.marks.masks();
    }
}
