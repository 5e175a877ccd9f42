//! Patterns that the givens can follow.

/// A move of the grid that takes givens to givens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// A half turn.
    Rotational,
    /// A quarter turn.
    QuarterTurn,
    /// Left to right.
    Mirror,
    /// About the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    /// Whether this many cells of a grid can be a set that the move takes to itself.
    pub fn allows(self, count: usize, size: usize) -> bool {
        let (fixed, orbit) = match self {
            Self::Rotational => (size % 2, 2),
            Self::QuarterTurn => (size % 2, 4),
            Self::Mirror => (size % 2 * size, 2),
            Self::Diagonal => (size, 2),
        };
        count % orbit <= fixed
    }

    /// Where the move takes a cell.
    pub(super) fn image(self, cell: usize, size: usize) -> usize {
        let (row, col, last) = (cell / size, cell % size, size - 1);
        let (row, col) = match self {
            Self::Rotational => (last - row, last - col),
            Self::QuarterTurn => (col, last - row),
            Self::Mirror => (row, last - col),
            Self::Diagonal => (col, row),
        };
        row * size + col
    }
}
