//! Whether the filled cells break a rule, by one digit set for each row, column and box.

use std::cell::LazyCell;

use crate::clues::{Ban, Clue};
use crate::constraints::{Model, Peers};
use crate::grid::{DigitSet, Shape, Tally, UnitDigits};
use crate::puzzle::{Group, GroupName, Puzzle};

/// Each given that is excused from a broken clue costs a run of it, which cannot be interrupted.
const MOST_EXCUSED: usize = 81;

/// Whether no digit repeats in a row, column or box. A valid grid may still have no solution.
pub fn is_valid(shape: Shape, cells: &[u8]) -> bool {
    // With the shape a constant, the compiler unrolls the loops and drops the divisions.
    match <&[u8; 81]>::try_from(cells) {
        Ok(cells) => UnitDigits::collect(Shape::CLASSIC, cells).1,
        Err(_) => UnitDigits::collect(shape, cells).1,
    }
}

/// Whether a digit for each cell breaks none of a puzzle's rules.
pub fn obeys(puzzle: &Puzzle, digits: &[u8]) -> bool {
    if puzzle.is_variant() {
        conflicts(&puzzle.with_givens(digits.iter().copied().enumerate())).is_empty()
    } else {
        is_valid(puzzle.shape(), digits)
    }
}

/// A rule that the givens break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Which rule, and how.
    pub breach: Breach,
    /// The givens at fault, in reading order.
    pub cells: Vec<usize>,
}

/// How a rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// A digit stands more than once in a group.
    Repeat(GroupName, u8),
    /// The cage with this number can no longer make its total.
    Total(usize),
    /// The clue with this number can no longer hold.
    Clue(usize),
    /// Two digits that may not be neighbours are.
    Ban(Ban),
    /// A digit is not one that its cell is allowed.
    NotAllowed(u8),
}

/// Every conflict: repeats in the order of [`Puzzle::groups`], then totals, clues, bans and
/// candidates.
pub fn conflicts(puzzle: &Puzzle) -> Vec<Conflict> {
    let (givens, mut found) = (puzzle.givens().cells(), Vec::new());
    if !puzzle.is_variant() && is_valid(puzzle.shape(), givens) {
        return found;
    }
    for Group { name, cells } in puzzle.groups() {
        let tally: Tally = cells.iter().map(|&cell| DigitSet::of(givens[cell])).collect();
        found.extend(tally.twice.iter().map(|digit| Conflict {
            breach: Breach::Repeat(name, digit),
            cells: cells.iter().copied().filter(|&cell| givens[cell] == digit).collect(),
        }));
    }
    for (index, cage) in puzzle.cages().iter().enumerate() {
        if !cage.is_reachable(puzzle.givens()) {
            let cells = cage.cells.iter().copied().filter(|&cell| givens[cell] != 0).collect();
            found.push(Conflict { breach: Breach::Total(index), cells });
        }
    }
    found.extend(broken_clues(puzzle));
    for ban in puzzle.bans() {
        let pairs = ban.broken_pairs(puzzle.clues(), puzzle.givens());
        found.extend(pairs.into_iter().map(|cells| Conflict { breach: Breach::Ban(ban), cells }));
    }
    for (cell, &digit) in givens.iter().enumerate() {
        if !DigitSet::of(digit).is_within(puzzle.allowed(cell)) {
            found.push(Conflict { breach: Breach::NotAllowed(digit), cells: vec![cell] });
        }
    }
    found
}

/// Each clue that its own pruning refutes, with no more of its givens than it takes to show that.
fn broken_clues(puzzle: &Puzzle) -> Vec<Conflict> {
    let (shape, givens) = (puzzle.shape(), puzzle.givens().cells());
    // With no peers, a repeat in a row is not blamed on a clue as well.
    let peers = LazyCell::new(|| Peers::new(shape.cell_count(), []));
    let conflict = |(index, clue): (usize, &Clue)| {
        let mut cells = clue.cell_set();
        cells.retain(|&cell| givens[cell] != 0);
        let mut model = Model::new(shape, &peers, puzzle.regions());
        clue.state(&mut model);
        let is_refuted = |cells: &[usize]| model.refutes(cells.iter().map(|&it| (it, givens[it])));
        if cells.is_empty() || !is_refuted(&cells) {
            return None;
        }
        for cell in cells.clone().into_iter().rev().take(MOST_EXCUSED) {
            let others: Vec<_> = cells.iter().copied().filter(|&other| other != cell).collect();
            if !others.is_empty() && is_refuted(&others) {
                cells = others;
            }
        }
        Some(Conflict { breach: Breach::Clue(index), cells })
    };
    puzzle.clues().iter().enumerate().filter_map(conflict).collect()
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// The givens clash. There is at least one conflict.
    Clash(Vec<Conflict>),
    /// This blank cell has no candidate.
    NoDigit(usize),
    /// The house lacks the digit, and no blank in it has that candidate.
    NoPlace(Group, u8),
    /// Cages tile the grid, and their totals come to this, which its digits do not.
    GrandTotal(usize),
    /// Nothing so plain: each candidate of this cell fails further on.
    EveryGuess(usize),
}

/// The plainest dead end of a puzzle that is said to have no solution, or `None` if it is solved.
pub fn dead_end(puzzle: &Puzzle) -> Option<DeadEnd> {
    let clashes = conflicts(puzzle);
    if !clashes.is_empty() {
        return Some(DeadEnd::Clash(clashes));
    }
    let (size, givens, sets) =
        (puzzle.shape().size(), puzzle.givens().cells(), puzzle.candidates());
    let blanks = (0..givens.len()).filter(|&cell| givens[cell] == 0);
    let tightest = blanks.min_by_key(|&cell| sets[cell].len())?;
    if sets[tightest].is_empty() {
        return Some(DeadEnd::NoDigit(tightest));
    }
    let mut houses = puzzle.groups().into_iter().filter(|group| group.cells.len() == size);
    let homeless = houses.find_map(|house| {
        let strike = |left, &cell: &usize| left - sets[cell] - DigitSet::of(givens[cell]);
        let digit = house.cells.iter().fold(DigitSet::up_to(size), strike).first()?;
        Some(DeadEnd::NoPlace(house, digit))
    });
    Some(homeless.or_else(|| wrong_grand_total(puzzle)).unwrap_or(DeadEnd::EveryGuess(tightest)))
}

/// The usual sign of a mistyped total.
fn wrong_grand_total(puzzle: &Puzzle) -> Option<DeadEnd> {
    let (shape, cages) = (puzzle.shape(), puzzle.cages());
    let total = cages.iter().map(|cage| cage.total as usize).sum();
    let is_tiled = shape.is_tiled_by(cages.iter().map(|cage| &cage.cells[..]));
    (is_tiled && total != shape.size() * shape.house_total()).then_some(DeadEnd::GrandTotal(total))
}
