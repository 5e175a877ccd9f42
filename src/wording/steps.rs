//! A sentence for each form of argument that a step can make.

use sudoku::grid::{DigitSet, Shape, Unit};
use sudoku::logic::{Ally, Candidate, Chain, Reason, Step, StrongLink, Technique};

use super::listed;
use super::names::Named;
use crate::faults::{CellName, Notation};

/// A longer chain is told with its middle left out.
const LONGEST_CHAIN: usize = 12;

pub fn sentence(step: &Step) -> String {
    format!("{}: {}, so {}.", title(step.technique), reason(step), conclusion(step))
}

/// With a capital, or with several where the name starts with letters that stand for digits.
fn title(technique: Technique) -> String {
    let name = technique.name();
    let letters = name.split_once('-').map_or("", |(start, _)| start);
    let capitals = if letters.bytes().all(|letter| letter >= b't') { letters.len() } else { 0 };
    let (start, rest) = name.split_at(capitals.max(1));
    start.to_uppercase() + rest
}

fn conclusion(step: &Step) -> String {
    if let Some(placed) = step.placement {
        return assignment(placed);
    }
    let mut by_digits: Vec<(String, Vec<Candidate>)> = Vec::new();
    for in_cell in step.eliminations.chunk_by(|a, b| a.cell() == b.cell()) {
        let removed = digits(in_cell, "or");
        match by_digits.iter_mut().find(|(digits, _)| *digits == removed) {
            Some((_, marks)) => marks.extend(in_cell),
            None => by_digits.push((removed, in_cell.to_vec())),
        }
    }
    let clause =
        |(digits, marks): &(_, Vec<_>)| format!("{} cannot be {digits}", cells(marks, "and"));
    listed(by_digits.iter().map(clause), "and")
}

fn reason(step: &Step) -> String {
    let placed = step.placement.as_slice();
    let digit = digits(placed, "and");
    match &step.reason {
        Reason::LastCell(unit) => format!("{} has one blank left and lacks {digit}", name(*unit)),
        Reason::HiddenSingle(unit) => format!("{digit} fits in only one cell of {}", name(*unit)),
        Reason::NakedSingle => {
            format!("every other digit has been ruled out of {}", cells(placed, "and"))
        }
        Reason::NakedSet { unit, inside } => format!(
            "{} can hold only {}, which uses up those digits in {}",
            cells(inside, "and"),
            digits(inside, "and"),
            name(*unit)
        ),
        Reason::HiddenSet { unit, inside } => format!(
            "in {}, the digits {} fit only in {}, which fills those cells{}",
            name(*unit),
            digits(inside, "and"),
            cells(inside, "and"),
            step.placement.map_or(String::new(), |_| format!(" and leaves one place for {digit}"))
        ),
        Reason::Confined { bases, covers, inside, leaving } => format!(
            "in {}, the digit {} fits only in {}, which uses it up in {}{}",
            units(bases),
            digits(inside, "and"),
            cells(inside, "and"),
            units(covers),
            leaving.map_or(String::new(), |unit| format!(
                " and leaves it one place in {}",
                name(unit)
            ))
        ),
        Reason::StrongLinks(links) => strong_links(links, &digits(&step.eliminations, "and")),
        Reason::Wing { tip, body } => wing(tip, body, &step.eliminations),
        Reason::LockedWing { tip, body } => format!(
            "{} is {}, and whichever it is, {} lose that digit and must use all their others; \
             between them these cells hold {} once each",
            cells(tip, "and"),
            digits(tip, "or"),
            cells(body, "and"),
            digits(body, "and")
        ),
        Reason::Exclusion { base, watchers } => exclusion(base, watchers, &step.eliminations),
        Reason::Cycle(ring) => cycle(ring),
        Reason::Deadly { pattern, guardians, ally } => deadly(pattern, guardians, ally.as_ref()),
        Reason::Refutation { chain, clash } => {
            let denial = placed.iter().map(|&mark| format!("{}, then ", denial(mark)));
            format!(
                "suppose {}{}; but now {} both must and cannot be {}",
                denial.collect::<String>(),
                truths(chain),
                cell(*clash),
                clash.digit()
            )
        }
        Reason::Cases { unit, chains } => cases(*unit, chains),
        Reason::Search => format!(
            "no known pattern applies, but if {}, every way to go on fails",
            assignments(&step.eliminations, "or")
        ),
    }
}

fn strong_links(links: &[StrongLink], digit: &str) -> String {
    let (Some(first), Some(last)) = (links.first(), links.last()) else { return String::new() };
    let far =
        |link: &StrongLink| format!("{} has it in {}", name(link.unit), cells(&link.far, "or"));
    let onward = |link| format!(", which rules out {}, and {}", near(link), far(link));
    fn near(link: &StrongLink) -> String {
        cells(&link.near, "or")
    }
    format!(
        "if {digit} is not in {}, then {}{}; either way {digit} is in {}",
        near(first),
        far(first),
        links[1..].iter().map(onward).collect::<String>(),
        cells(first.near.iter().chain(&last.far), "or")
    )
}

fn wing(tip: &[Candidate], body: &[Candidate], eliminations: &[Candidate]) -> String {
    let shared = eliminations.first().map_or(0, |mark| mark.digit());
    let other = tip.iter().map(|mark| mark.digit()).find(|&digit| digit != shared).unwrap_or(0);
    format!(
        "{} is {shared} or {other}, and if it is {other} then {} are left with {}; \
         either way {shared} is in {}",
        cells(tip, "and"),
        cells(body, "and"),
        digits(body.iter().filter(|mark| mark.digit() != other), "and"),
        cells(tip.iter().chain(body).filter(|mark| mark.digit() == shared), "or")
    )
}

fn exclusion(base: &[Candidate], watchers: &[Candidate], eliminations: &[Candidate]) -> String {
    let watcher =
        |marks: &[Candidate]| format!("{} ({})", cells(marks, "and"), digits(marks, "or"));
    format!(
        "try every way to fill {} together; if {}, each way repeats a digit or leaves none for {}, \
         which see them {}",
        cells(base, "and"),
        assignments(eliminations, "or"),
        listed(watchers.chunk_by(|a, b| a.cell() == b.cell()).map(watcher), "or"),
        if base.chunk_by(|a, b| a.cell() == b.cell()).count() == 2 { "both" } else { "all" }
    )
}

fn cycle(ring: &[Candidate]) -> String {
    let forward: Vec<_> = ring.iter().copied().step_by(2).map(assignment).collect();
    let backward: Vec<_> = ring.iter().copied().rev().step_by(2).map(assignment).collect();
    format!(
        "if {}; if not, the loop runs the other way, and {}; either way round rules out the same marks",
        forward.join(", then "),
        backward.join(", then ")
    )
}

fn deadly(pattern: &[Candidate], guardians: &[Candidate], ally: Option<&Ally>) -> String {
    let is_loop = pattern.iter().map(|mark| mark.digit()).collect::<DigitSet>().len() == 2;
    let trap = if is_loop {
        format!(
            "if {} held only {}, the two could swap",
            cells(pattern, "and"),
            digits(pattern, "and")
        )
    } else {
        "if every blank kept just its two marked digits, each could take either".into()
    };
    let help = match ally {
        None => String::new(),
        Some(Ally::LockedDigit(unit, places)) => format!(
            ", while {} must be in {} in {}",
            digits(places, "and"),
            cells(places, "or"),
            name(*unit)
        ),
        Some(Ally::Set(unit, partners)) => format!(
            ", which together with {} uses up {} in {}",
            cells(partners, "and"),
            digits(guardians.iter().chain(partners), "and"),
            name(*unit)
        ),
    };
    let ways_out = assignments(guardians, "or");
    format!("{trap} and the solution would not be unique; therefore {ways_out}{help}")
}

fn cases(unit: Option<Unit>, chains: &[Chain]) -> String {
    let starts: Vec<_> =
        chains.iter().filter_map(|chain| Some(chain.first()?.fact.candidate)).collect();
    let choice = match unit {
        Some(unit) => format!(
            "in {}, the digit {} is in {}",
            name(unit),
            digits(&starts, "and"),
            cells(&starts, "or")
        ),
        None => format!("{} must be {}", cells(&starts, "and"), digits(&starts, "or")),
    };
    let each: String = chains.iter().map(|chain| format!("; suppose {}", truths(chain))).collect();
    format!("{choice}{each}; every case has the same outcome")
}

/// The digits that a chain places, which are all that a reader needs to follow it.
fn truths(chain: &Chain) -> String {
    let facts = chain.iter().map(|inference| inference.fact).filter(|fact| fact.is_true);
    let mut links: Vec<_> = facts.map(|fact| assignment(fact.candidate)).collect();
    if links.len() > LONGEST_CHAIN {
        let middle = LONGEST_CHAIN - 3..links.len() - 2;
        links.splice(middle.clone(), [format!("{} more cells follow", middle.len())]);
    }
    links.join(", then ")
}

fn name(unit: Unit) -> String {
    format!("{} {}", unit.kind.name(), unit.index() + 1)
}

fn units(units: &[Unit]) -> String {
    listed(units.iter().copied().map(name), "and")
}

fn cell(mark: Candidate) -> String {
    CellName { cell: mark.cell(), shape: Shape::CLASSIC, notation: Notation::Drawn }.to_string()
}

fn cells<'a>(marks: impl IntoIterator<Item = &'a Candidate>, conjunction: &str) -> String {
    let mut marks: Vec<_> = marks.into_iter().copied().collect();
    marks.sort_unstable();
    listed(marks.into_iter().map(cell), conjunction)
}

fn digits<'a>(marks: impl IntoIterator<Item = &'a Candidate>, conjunction: &str) -> String {
    let digits: DigitSet = marks.into_iter().map(|mark| mark.digit()).collect();
    listed(digits.iter().map(|digit| digit.to_string()), conjunction)
}

fn assignment(mark: Candidate) -> String {
    format!("{} is {}", cell(mark), mark.digit())
}

fn denial(mark: Candidate) -> String {
    format!("{} is not {}", cell(mark), mark.digit())
}

fn assignments(marks: &[Candidate], conjunction: &str) -> String {
    listed(marks.iter().copied().map(assignment), conjunction)
}
