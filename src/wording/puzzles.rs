//! Why a puzzle is malformed, or has no solution.

use std::fmt::{self, Display, Formatter};

use sudoku::puzzle::{Group, GroupKind, GroupName, Pattern, Puzzle};
use sudoku::validate::{Breach, Conflict, DeadEnd};

use super::names::{Named, group_kind};
use super::{Audience, listed, text};
use crate::faults::{BoardFault, CellName, Notation, WriteTarget};

const USE_SOLVE: &str = "solve(puzzle) returns a new Grid instead";
const FILLS: &str = "solve_sudoku fills lists or a writable array in place";

pub const MULTIPLE_SOLUTIONS: &str = "the puzzle has more than one solution";

impl CellName {
    fn within(&self, board: &str) -> String {
        let (row, col) = self.shape.position(self.cell);
        match self.notation {
            Notation::Nested => format!("{board}[{row}][{col}]"),
            Notation::Flat => format!("{board}[{}]", self.cell),
            Notation::Drawn => format!("r{}c{}", row + 1, col + 1),
        }
    }
}

impl Display for CellName {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.within("board"))
    }
}

impl Display for WriteTarget {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Board => f.write_str("the board"),
            Self::Row(index) => write!(f, "board[{index}]"),
        }
    }
}

pub fn fault(fault: &BoardFault) -> String {
    fault_in("board", fault)
}

/// A fault of a player's board, which must have the size of its puzzle.
pub fn fault_in_filled(fault: &BoardFault, size: usize) -> String {
    let reason = match fault {
        BoardFault::BoxDoesNotFit { .. } => format!("it is not {size}x{size}, as the puzzle is"),
        _ => fault_in("filled", fault),
    };
    format!("cannot read filled: {reason}")
}

fn fault_in(board: &str, fault: &BoardFault) -> String {
    match fault {
        BoardFault::Text(error) => text::read_error(error, Audience::Python),
        BoardFault::Missing => "the puzzle is missing".into(),
        BoardFault::Number => "found a number, expected a puzzle; \
                          read the column as text, which keeps its leading zeros"
            .into(),
        BoardFault::WrongType { type_name } => format!(
            "a puzzle must be a Grid, text, an array, or a sequence of rows or cells, \
             not {type_name}"
        ),
        BoardFault::NotClassic { function, size } => format!(
            "{function} takes only 9x9 boards, and this one is {size}x{size}; \
             solve and conflicts take any size"
        ),
        BoardFault::Variant { function } => format!(
            "{function} would ignore a Variant's rules; solve, solutions, count_solutions, \
             has_unique_solution, conflicts, candidates, trace, sheet and grade_many keep them"
        ),
        BoardFault::BoxDoesNotFit { size } => format!("box= does not fit a {size}x{size} grid"),
        BoardFault::ArrayTooLarge { cells } => {
            format!(
                "the array has {cells} cells, too many for one puzzle; solve_many takes a batch"
            )
        }
        BoardFault::BatchDimensions(lengths) => format!(
            "a batch takes only 9x9 puzzles, in an array of shape (n, 81) or (n, 9, 9), \
             not ({})",
            lengths.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
        ),
        BoardFault::ItemCount { found, shape } => format!(
            "the board has {found} items, expected {} rows or {} cells",
            shape.size(),
            shape.cell_count()
        ),
        BoardFault::RowCount { found, shape } => {
            format!("the board has {found} rows, expected {}", shape.size())
        }
        BoardFault::RowLength { row, found, shape } => {
            format!("{board}[{row}] has {found} cells, expected {}", shape.size())
        }
        BoardFault::NotARow { row, found, shape } => {
            format!("{board}[{row}] is {found}, expected a row of {} cells", shape.size())
        }
        BoardFault::BadCell { at, found } => format!(
            "{} is {found}, expected a digit from 1 to {}, \
             or \".\", \"0\", \"\", 0 or None for a blank",
            at.within(board),
            at.shape.size()
        ),
        BoardFault::BadNumber { at, found } => {
            format!("{at} is {found}, expected a whole number from 0 to 9")
        }
        BoardFault::MixedBlanks { at, found, usual } => format!(
            "{} is {found}, expected a digit from 1 to {}, \
             or {usual}, which marks this puzzle's other blanks",
            at.within(board),
            at.shape.size()
        ),
        BoardFault::MixedGivens { at, found, first, first_is_string } => format!(
            "{} is {found} but {} is {}; expected the givens to be all strings or all ints",
            at.within(board),
            first.within(board),
            if *first_is_string { "a string" } else { "an int" }
        ),
        BoardFault::SharedRow { first, second } => format!(
            "board[{first}] and board[{second}] are one and the same list, as \
             [[\".\"] * 9] * 9 makes; build each row anew: [[\".\"] * 9 for _ in range(9)]"
        ),
        BoardFault::SharedMemory(target) => {
            format!("cells of {target} share their memory; pass a copy")
        }
        BoardFault::RowResized(row) => {
            format!("board[{row}] changed length while it was being solved")
        }
        BoardFault::Immutable { target, type_name } => {
            format!("{FILLS}, but {target} is of type {type_name}; {USE_SOLVE}")
        }
        BoardFault::ReadOnly(target) => {
            format!("{FILLS}, but {target} is a read-only array; {USE_SOLVE}")
        }
        BoardFault::RowsAreItems => {
            format!("solve_sudoku cannot change rows that are single items; {USE_SOLVE}")
        }
    }
}

pub fn no_solution(dead_end: Option<&DeadEnd>, puzzle: &Puzzle, notation: Notation) -> String {
    let shape = puzzle.shape();
    let name = |cell| CellName { cell, shape, notation };
    let reason = match dead_end {
        None => return "the puzzle has no solution".into(),
        Some(DeadEnd::Clash(conflicts)) => {
            let others = match conflicts.len() {
                1 => String::new(),
                count => format!(" (the first of {count} conflicts)"),
            };
            return format!("the givens clash: {}{others}", clash(&conflicts[0], puzzle, notation));
        }
        Some(&DeadEnd::NoDigit(cell)) => format!("no digit fits at {}", name(cell)),
        Some(DeadEnd::NoPlace(Group { name: group, cells }, digit)) => {
            let [first, last] = [0, shape.size() - 1].map(|place| name(cells[place]));
            format!("{digit} fits nowhere in the {} from {first} to {last}", noun(*group))
        }
        Some(DeadEnd::GrandTotal(total)) => format!(
            "the cages' totals come to {total}, but the grid's digits come to {}",
            shape.size() * shape.house_total()
        ),
        Some(&DeadEnd::EveryGuess(cell)) => {
            format!("every digit that fits at {} leads to a dead end", name(cell))
        }
    };
    format!("the puzzle has no solution: {reason}")
}

fn clash(Conflict { breach, cells }: &Conflict, puzzle: &Puzzle, notation: Notation) -> String {
    let name = |&cell: &usize| CellName { cell, shape: puzzle.shape(), notation }.to_string();
    let places: Vec<_> = cells.iter().map(name).collect();
    match *breach {
        Breach::Repeat(group, digit) => {
            format!("{digit} is in one {} at {}", noun(group), places.join(" and "))
        }
        Breach::Total(index) => format!(
            "cage {} cannot make its total of {} with what is given at {}",
            index + 1,
            puzzle.cages()[index].total,
            listed(places, "and")
        ),
        Breach::Clue(index) => format!(
            "clues[{index}], the {}, cannot hold with what is given at {}",
            puzzle.clues()[index].name(),
            listed(places, "and")
        ),
        Breach::Ban(ban) => {
            format!("the rule {} is broken at {}", Pattern::Ban(ban).name(), places.join(" and "))
        }
        Breach::NotAllowed(digit) => format!("{digit} is not a candidate at {}", places.concat()),
    }
}

fn noun(GroupName { kind, .. }: GroupName) -> String {
    let suffix = match kind {
        GroupKind::Pattern(Pattern::Windoku) => " window",
        GroupKind::Pattern(Pattern::DisjointGroups) => " set",
        GroupKind::Pattern(Pattern::AntiKnight | Pattern::AntiKing) => " pair",
        _ => "",
    };
    format!("{}{suffix}", group_kind(kind))
}
