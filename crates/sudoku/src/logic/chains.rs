//! Chains: suppose something, and see that it refutes itself or comes round in a cycle.

use super::cases::Cases;
use super::contests::Candidate;
use super::implications::{Implications, Method, Reach};
use super::marks::PencilMarks;
use super::scale::Technique;
use super::shortest::{ChainKind, Shortest};
use super::step::{Fact, Reason, Step};
use crate::grid::classic::peers;
use crate::grid::{Candidates, CellSet, Cells};

pub fn cycle_or_forcing(marks: &PencilMarks) -> Option<Step> {
    let search = |reach| Implications::new(marks, Method { reach, dynamic: false });
    let (mut one_digit, mut all) = (search(Reach::OneDigit), search(Reach::All));
    let (cases, mut wrong) = (Cases::closure(&mut all), assumptions(marks));
    wrong.retain(|&fact| match fact.is_true {
        true => cases.leads_to(fact.candidate, fact.opposite()),
        false => all.partners(fact.candidate).any(|it| cases.leads_to(it, fact.opposite())),
    });
    let wrong_on_one_digit = refutable(&mut one_digit, wrong.clone());
    let mut best = Shortest::default();
    offer_cycles(&mut one_digit, (Technique::XCycle, 65), &wrong_on_one_digit, &mut best);
    offer_refutations(&mut one_digit, (Technique::XChain, 66), &wrong_on_one_digit, &mut best);
    offer_refutations(&mut all, (Technique::ForcingChain, 70), &wrong, &mut best);
    offer_cycles(&mut search(Reach::Cells), (Technique::YCycle, 65), &wrong, &mut best);
    offer_cycles(&mut all, (Technique::MixedCycle, 70), &wrong, &mut best);
    best.into_step()
}

pub fn nishio(marks: &PencilMarks) -> Option<Step> {
    let mut search = Implications::new(marks, Method { reach: Reach::OneDigit, dynamic: true });
    let (wrong, mut best) = (refutable(&mut search, assumptions(marks)), Shortest::default());
    offer_refutations(&mut search, (Technique::Nishio, 75), &wrong, &mut best);
    best.into_step()
}

pub fn multiple(marks: &PencilMarks) -> Option<Step> {
    let mut search = Implications::new(marks, Method { reach: Reach::All, dynamic: false });
    let (cases, mut best) = (Cases::closure(&mut search), Shortest::default());
    cases.offer_agreements(&mut search, (Technique::MultipleChains, 80), &mut best);
    best.into_step()
}

pub fn dynamic(marks: &PencilMarks) -> Option<Step> {
    let mut search = Implications::new(marks, Method { reach: Reach::All, dynamic: true });
    let (kind, mut best) = ((Technique::DynamicChain, 85), Shortest::default());
    let mut cases = Cases::new();
    for assumption in assumptions(marks) {
        let deepest = best.room(kind);
        offer_refutation(&mut search, kind, assumption, &mut best);
        if assumption.is_true {
            cases.record(assumption.candidate, deepest, &search);
        }
    }
    cases.offer_agreements(&mut search, kind, &mut best);
    best.into_step()
}

/// Denials come first, since to refute one places a digit.
fn assumptions(marks: &PencilMarks) -> Vec<Fact> {
    let candidates = || marks.all_in(CellSet::ALL);
    candidates().map(Fact::denial).chain(candidates().map(Fact::truth)).collect()
}

/// Keeps the assumptions that refute themselves, by a chain of any length.
fn refutable(search: &mut Implications, mut assumptions: Vec<Fact>) -> Vec<Fact> {
    // Whatever follows from a safe assumption is safe. Truths reach furthest, so they go first.
    let mut is_safe = [false; Fact::COUNT];
    for &assumption in assumptions.iter().rev() {
        if !is_safe[assumption.index()] && search.follow(assumption, Fact::COUNT).is_none() {
            search.consequences().iter().for_each(|known| is_safe[known.fact.index()] = true);
        }
    }
    assumptions.retain(|assumption| !is_safe[assumption.index()]);
    assumptions
}

fn offer_refutations(
    search: &mut Implications,
    kind: ChainKind,
    wrong: &[Fact],
    best: &mut Shortest,
) {
    wrong.iter().for_each(|&assumption| offer_refutation(search, kind, assumption, best));
}

/// Follows an assumption, and offers its opposite if it refutes itself.
fn offer_refutation(
    search: &mut Implications,
    kind: ChainKind,
    assumption: Fact,
    best: &mut Shortest,
) {
    let Some(clash) = search.follow(assumption, best.room(kind)) else { return };
    // The two sides of a dynamic clash are each counted whole, even where they overlap.
    let other_side = if search.is_dynamic() { search.length_to(clash.opposite()) } else { 0 };
    let length = search.length_to(clash) + other_side;
    best.offer_proof(kind, length, assumption.opposite(), || Reason::Refutation {
        chain: search.chain_to(&[clash, clash.opposite()]),
        clash: clash.candidate,
    });
}

/// Offers the rings in which a true candidate leads on round to itself. Whatever a ring removes is
/// among the `wrong` assumptions, so only their neighbours need be tried.
fn offer_cycles(
    implications: &mut Implications,
    kind: ChainKind,
    wrong: &[Fact],
    best: &mut Shortest,
) {
    let (marks, mut near_wrong) = (implications.marks(), [CellSet::EMPTY; 10]);
    for mark in wrong.iter().filter(|fact| fact.is_true).map(|fact| fact.candidate) {
        near_wrong[usize::from(mark.digit())] |= peers(mark.cell());
    }
    let near = (0..).zip(near_wrong).flat_map(|(digit, cells)| marks.digit_in(cells, digit));
    let mut starts: Vec<_> = near.collect();
    // A search keeps one path to each fact, so from a neighbour it may miss a ring that it finds
    // from that neighbour's partner.
    for index in 0..starts.len() {
        for partner in implications.partners(starts[index]) {
            if !starts.contains(&partner) {
                starts.push(partner);
            }
        }
    }
    for start in starts {
        let closers: Vec<_> = implications.partners(start).collect();
        if closers.is_empty() {
            continue;
        }
        implications.follow(Fact::truth(start), best.room(kind).saturating_sub(1));
        for last in implications.consequences().iter().filter(|it| it.fact.is_true && it.depth > 1)
        {
            let rules_out =
                |&&closer: &&Candidate| implications.are_rivals(last.fact.candidate, closer);
            for &closer in closers.iter().filter(rules_out) {
                best.offer(kind, usize::from(last.depth) + 1, |kind| {
                    let path = implications.line_to(last.fact).map(|fact| fact.candidate);
                    let mut ring: Vec<_> = std::iter::once(closer).chain(path).collect();
                    ring.reverse();
                    cycle_step(marks, kind, ring)
                });
            }
        }
    }
}

/// Removes what lies outside a ring and sees its digit in both of the ring's halves.
fn cycle_step(marks: &PencilMarks, kind: ChainKind, ring: Vec<Candidate>) -> Option<Step> {
    if (1..ring.len()).any(|index| ring[..index].contains(&ring[index])) {
        return None;
    }
    let mut seen_by = [[CellSet::EMPTY; 2]; 10];
    for (index, mark) in ring.iter().enumerate() {
        seen_by[usize::from(mark.digit())][index % 2] |= peers(mark.cell());
    }
    let cells: CellSet = ring.iter().map(|mark| mark.cell()).collect();
    let victims = (0..)
        .zip(seen_by)
        .flat_map(|(digit, [even, odd])| marks.digit_in((even & odd) - cells, digit));
    Step::removing(kind, victims, || Reason::Cycle(ring))
}

/// The last resort: a wrong candidate of the cell with the fewest, which only a search can refute.
pub fn by_contradiction(marks: &PencilMarks, solution: &Cells) -> Option<Step> {
    let cell = marks.blanks().iter().min_by_key(|&cell| marks.candidates(cell).len())?;
    let wrong = marks.all_in(CellSet::of(cell)).find(|mark| mark.digit() != solution[cell]);
    Step::removing((Technique::Contradiction, 95), wrong, || Reason::Search)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In a whole solution a link fish nearly always comes first, so this asks the finder itself.
    #[test]
    fn an_x_wing_is_the_shortest_x_cycle() {
        let line =
            b"3157.482.948.32.57726..5.344.7.2.3151.3457..25923.147.234.7856..512..7.3.795.32..";
        let marks = PencilMarks::new(&line.map(|symbol| symbol.saturating_sub(b'0')));
        let step = cycle_or_forcing(&marks).unwrap();
        assert_eq!((step.technique, step.score), (Technique::XCycle, 65));
        assert_eq!(step.eliminations, [Candidate::new(67, 6), Candidate::new(76, 6)]);
    }
}
