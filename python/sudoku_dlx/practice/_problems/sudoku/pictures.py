"""The boards that stand beside a failure's sentence."""

from itertools import product

from sudoku_dlx._core.types import Cell
from sudoku_dlx._display.html import image
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._display.text import grid_text
from sudoku_dlx._native import Grid, solved_from
from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Figure


def boards_of(failure: Failure) -> list[Figure]:
    """The board at the wrong step, or else as it was left; and then as it should have been."""
    puzzle, got, expected = Grid(failure.board), failure.got, failure.expected
    title, faulty = "Got", failure.cells
    if failure._moment:
        title, (line, faulty) = "At that moment", failure._moment
        got = Grid(line).to_board()
    if not isinstance(got, list):
        return [_board("The board", puzzle, faulty, ())]
    left = Grid([[cell if cell in {*"123456789"} else "." for cell in row] for row in got])
    if not isinstance(expected, list):
        return [_board(title, solved_from(puzzle, left), faulty, ())]
    cells = () if failure._moment else product(range(9), repeat=2)
    differing = tuple((row, col) for row, col in cells if got[row][col] != expected[row][col])
    return [
        _board(title, solved_from(puzzle, left), faulty, differing),
        _board("The solution", solved_from(puzzle, Grid(expected)), (), differing or faulty),
    ]


def _board(title: str, grid: Grid, faulty: tuple[Cell, ...], shaded: tuple[Cell, ...]) -> Figure:
    picture = draw(grid, Marks(faulty=faulty, shaded=shaded, numbered_from=0))
    return Figure(title, grid_text(grid, {*faulty, *shaded}), image(picture))
