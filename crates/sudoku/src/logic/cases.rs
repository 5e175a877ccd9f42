//! Arguing by cases: what follows from every candidate of a cell, or every place for a digit, is true.

use super::contests::{Candidate, Contest};
use super::implications::Implications;
use super::shortest::{ChainKind, Shortest};
use super::step::{Fact, Reason};
use crate::grid::CellSet;

/// How many cases of a contest have led to a fact so far, and by how many facts in all.
#[derive(Clone, Copy, Default)]
struct Votes {
    contest: Option<Contest>,
    cases: u32,
    length: usize,
}

/// A bit for each fact.
type Facts = [u64; Fact::COUNT.div_ceil(64)];

fn has(facts: &Facts, fact: Fact) -> bool {
    facts[fact.index() / 64] >> (fact.index() % 64) & 1 == 1
}

/// What follows from one candidate.
#[derive(Clone, Default)]
struct Case {
    facts: Facts,
    /// How far it was followed.
    deepest: usize,
    /// The facts in order, with the length of the chain to each, once they have been needed.
    lengths: Option<Vec<(Fact, u16)>>,
}

pub struct Cases(Vec<Case>);

impl Cases {
    pub fn new() -> Self {
        Self(vec![Case::default(); Candidate::COUNT])
    }

    /// Follows every candidate to the end, for a static search. Whatever follows from a consequence
    /// is shared, and not found again.
    pub fn closure(search: &mut Implications) -> Self {
        let (mut cases, mut leads) = (Self::new(), Vec::new());
        for case in search.marks().all_in(CellSet::ALL) {
            search.follow(Fact::truth(case), 3);
            cases.record(case, Fact::COUNT, search);
            let truths = search.consequences()[1..].iter().filter(|known| known.fact.is_true);
            leads.extend(truths.map(|known| (case.index(), known.fact.candidate.index())));
        }
        // The pass in which each case last grew.
        let (mut grown, mut pass) = ([0; Candidate::COUNT], 0);
        while grown.contains(&pass) {
            for &(case, next) in &leads {
                if grown[next] >= pass
                    && let Ok([own, theirs]) = cases.0.get_disjoint_mut([case, next])
                {
                    let mut gained = 0;
                    for (own, theirs) in own.facts.iter_mut().zip(&theirs.facts) {
                        gained |= theirs & !*own;
                        *own |= theirs;
                    }
                    grown[case] = if gained == 0 { grown[case] } else { pass + 1 };
                }
            }
            leads.reverse();
            pass += 1;
        }
        cases
    }

    /// Whether a fact was found to follow from a case.
    pub fn leads_to(&self, case: Candidate, fact: Fact) -> bool {
        has(&self.0[case.index()].facts, fact)
    }

    /// Keeps what a search has just found by following `case` as far as `deepest`.
    pub fn record(&mut self, case: Candidate, deepest: usize, search: &Implications) {
        let case = &mut self.0[case.index()];
        case.deepest = deepest;
        for index in search.consequences().iter().map(|known| known.fact.index()) {
            case.facts[index / 64] |= 1 << (index % 64);
        }
    }

    /// Offers each fact on which all the cases of a contest agree.
    pub fn offer_agreements(
        mut self,
        search: &mut Implications,
        kind: ChainKind,
        best: &mut Shortest,
    ) {
        let (marks, mut room) = (search.marks(), best.room(kind));
        let mut votes = vec![Votes::default(); Fact::COUNT];
        for contest in Contest::all() {
            let needed = marks.mask(contest).count_ones();
            let Some(agreed) = self.agreed(marks.live(contest)) else { continue };
            for candidate in marks.live(contest) {
                let Case { deepest, lengths, .. } = &mut self.0[candidate.index()];
                let lengths = lengths.get_or_insert_with(|| {
                    search.follow(Fact::truth(candidate), room.min(*deepest));
                    search.lengths()
                });
                for &(fact, length) in lengths.iter().filter(|(fact, _)| has(&agreed, *fact)) {
                    let votes = &mut votes[fact.index()];
                    if votes.contest != Some(contest) {
                        *votes = Votes { contest: Some(contest), ..Votes::default() };
                    }
                    votes.cases += 1;
                    votes.length += usize::from(length);
                    if votes.cases == needed && votes.length <= room {
                        best.offer_proof(kind, votes.length, fact, || {
                            reason(search, contest, fact)
                        });
                        room = best.room(kind);
                    }
                }
            }
        }
    }

    /// The facts that follow from all of some cases, if there are any.
    fn agreed(&self, cases: impl Iterator<Item = Candidate>) -> Option<Facts> {
        let each = cases.map(|case| self.0[case.index()].facts);
        let agreed = each.reduce(|all, one| std::array::from_fn(|word| all[word] & one[word]));
        agreed.filter(|agreed| *agreed != Facts::default())
    }
}

fn reason(search: &mut Implications, contest: Contest, fact: Fact) -> Reason {
    let cases = search.marks().live(contest);
    let chain_from = |case| {
        search.follow(Fact::truth(case), Fact::COUNT);
        search.chain_to(&[fact])
    };
    Reason::Cases { unit: contest.unit(), chains: cases.map(chain_from).collect() }
}
