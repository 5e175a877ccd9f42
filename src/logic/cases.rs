//! Arguing by cases: what follows from every candidate of a cell, or every place for a digit, is true.

use super::groups::{Candidate, Group};
use super::implications::Implications;
use super::shortest::{Kind, Shortest};
use super::step::{Fact, Reason};

/// How many cases of a group have led to a fact so far, and by how many facts in all.
#[derive(Clone, Copy, Default)]
struct Votes {
    group: Option<Group>,
    cases: u32,
    length: usize,
}

/// For each candidate, the facts that follow from it, with the length of the chain to each.
pub struct Cases(Vec<Vec<(Fact, u16)>>);

impl Cases {
    pub fn new() -> Self {
        Self(vec![Vec::new(); Candidate::COUNT])
    }

    /// Keeps what a search has just found by supposing `case`.
    pub fn record(&mut self, case: Candidate, search: &Implications) {
        self.0[case.index()] = search.lengths();
    }

    /// Offers each fact on which all the cases of a group agree.
    pub fn offer_agreements(&self, search: &mut Implications, kind: Kind, best: &mut Shortest) {
        let (marks, mut room) = (search.marks(), best.room(kind));
        let mut votes = vec![Votes::default(); Fact::COUNT];
        for group in Group::all() {
            let needed = marks.mask(group).count_ones();
            for &(fact, length) in marks.live(group).flat_map(|case| &self.0[case.index()]) {
                let votes = &mut votes[fact.index()];
                if votes.group != Some(group) {
                    *votes = Votes { group: Some(group), ..Votes::default() };
                }
                votes.cases += 1;
                votes.length += usize::from(length);
                if votes.cases == needed && votes.length <= room {
                    best.offer_proof(kind, votes.length, fact, || reason(search, group, fact));
                    room = best.room(kind);
                }
            }
        }
    }
}

fn reason(search: &mut Implications, group: Group, fact: Fact) -> Reason {
    let cases = search.marks().live(group);
    let chain_from = |case| {
        search.follow(Fact::truth(case), Fact::COUNT);
        search.chain_to(&[fact])
    };
    Reason::Cases { unit: group.unit(), chains: cases.map(chain_from).collect() }
}
