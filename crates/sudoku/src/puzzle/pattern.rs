//! The rules that go by a name, each as the groups or the ban that it adds.

use crate::clues::Ban;
use crate::grid::{Shape, UnitKind};

/// A rule that needs nothing said but its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// Nor in a window: a box-shaped block, a cell away from the edges and from the next window.
    Windoku,
    /// Nor among the cells that have the same place in their boxes.
    DisjointGroups,
    /// Nor a knight's move apart.
    AntiKnight,
    /// Nor in cells that touch at a corner.
    AntiKing,
    /// Some pairs of digits never stand side by side.
    Ban(Ban),
}

impl Pattern {
    /// What arguments and JSON call each.
    pub const NAMED: &[(&str, Self)] = &[
        ("diagonal", Self::Diagonal),
        ("windoku", Self::Windoku),
        ("disjoint-groups", Self::DisjointGroups),
        ("anti-knight", Self::AntiKnight),
        ("anti-king", Self::AntiKing),
        ("nonconsecutive", Self::Ban(Ban::Consecutive)),
        ("no-other-ratio", Self::Ban(Ban::Double)),
        ("no-other-xv", Self::Ban(Ban::FiveOrTen)),
    ];

    /// The cells of each group, in reading order.
    pub fn groups(self, shape: Shape) -> Vec<Vec<usize>> {
        let size = shape.size();
        match self {
            Self::Diagonal => vec![
                (0..size).map(|row| row * size + row).collect(),
                (0..size).map(|row| row * size + size - 1 - row).collect(),
            ],
            Self::Windoku => windows(shape),
            Self::DisjointGroups => {
                let boxes = shape.units_of_kind(UnitKind::Box);
                let at = |place| boxes.clone().map(|unit| shape.cell_at(unit, place)).collect();
                (0..size).map(at).collect()
            }
            Self::AntiKnight => pairs(shape, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
            Self::AntiKing => pairs(shape, &[(1, -1), (1, 1)]),
            Self::Ban(_) => Vec::new(),
        }
    }

    /// More groups that the rule implies without stating them.
    pub(super) fn implied_groups(self, shape: Shape) -> Vec<Vec<usize>> {
        let is_square = shape.box_rows() == shape.box_cols();
        if self == Self::Windoku && is_square { gaps_between_windows(shape) } else { Vec::new() }
    }
}

/// Three rows hold each digit thrice, and their two windows hold it twice. So the cells between the
/// windows hold it once. The same goes for columns, and then for the cells left over.
fn gaps_between_windows(shape: Shape) -> Vec<Vec<usize>> {
    let side = shape.box_rows();
    // 0 for a line between windows, and otherwise the number of its windows, from 1.
    let band = |line: usize| if line.is_multiple_of(side + 1) { 0 } else { line / (side + 1) + 1 };
    let mut gaps = vec![Vec::new(); 2 * side - 1];
    for cell in 0..shape.cell_count() {
        let (row, col) = shape.position(cell);
        match (band(row), band(col)) {
            (0, across) => gaps[across].push(cell),
            (down, 0) => gaps[side - 1 + down].push(cell),
            _ => {}
        }
    }
    gaps
}

fn windows(shape: Shape) -> Vec<Vec<usize>> {
    let size = shape.size();
    let starts = |side: usize| (1..size - side).step_by(side + 1);
    let first_box = shape.geometry().cells_of(shape.units_at(0, 0)[2]);
    let corners = starts(shape.box_rows())
        .flat_map(|row| starts(shape.box_cols()).map(move |col| row * size + col));
    corners.map(|corner| first_box.clone().map(|cell| corner + cell).collect()).collect()
}

/// Each cell with the one that is so many rows down and columns across.
fn pairs(shape: Shape, moves: &[(usize, isize)]) -> Vec<Vec<usize>> {
    let size = shape.size();
    let pair = |cell, &(down, across): &(usize, isize)| {
        let (row, col) = shape.position(cell);
        let (row, col) = (row + down, col.checked_add_signed(across)?);
        (row < size && col < size).then(|| vec![cell, row * size + col])
    };
    let from = |cell| moves.iter().filter_map(move |step| pair(cell, step));
    (0..shape.cell_count()).flat_map(from).collect()
}
