"""The reference solution."""

from sudoku_dlx._core.public import public
from sudoku_dlx._native import is_valid_sudoku, solve_sudoku


@public
class Solution:
    """Both problems as LeetCode names them, backed by the compiled core."""

    def isValidSudoku(self, board: list[list[str]]) -> bool:
        """Return whether no digit repeats in a row, column or box."""
        return is_valid_sudoku(board)

    def solveSudoku(self, board: list[list[str]]) -> None:
        """Fill the board's blanks in place."""
        solve_sudoku(board)
