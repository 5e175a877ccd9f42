"""Check a fresh install, which has nothing else beside it."""

from importlib.metadata import distributions
from importlib.resources import files

from sudoku_dlx import is_valid_sudoku, practice, solve_sudoku

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

board = [list(PUZZLE[start : start + 9]) for start in range(0, 81, 9)]
assert is_valid_sudoku(board)
solve_sudoku(board)
assert "".join(map("".join, board)) == SOLVED
assert practice.check(practice.Solution, timeout=60).passed
assert all((files("sudoku_dlx") / name).is_file() for name in ("py.typed", "_native.pyi"))
assert [found.name for found in distributions()] == ["sudoku-dlx"]
# A notebook cannot draw without the scripts and styles.
assert all(
    (files("sudoku_dlx") / "_display" / name).is_file() for name in ("player/tree.js", "pager.css")
)
