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
