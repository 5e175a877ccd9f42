"""The boards that stand beside a failure's sentence."""

from itertools import product

from sudoku_dlx._display.html import image
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._display.text import grid_text
from sudoku_dlx._native import Grid, solved_from
from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Figure
from sudoku_dlx.practice._run.results import Cells


def boards_of(failure: Failure) -> list[Figure]:
    """The board at the wrong step, or else as it was left; and then as it should have been."""
    puzzle, got, expected = Grid(failure.board), failure.got, failure.expected
    title, faulty = "Got", failure.cells
    if failure._moment:
        title, (line, faulty) = "At that moment", failure._moment
        got = Grid(line).to_board()
    read = failure._evidence[2]
    if not isinstance(got, list):
        return [_board("The board", puzzle, faulty, (), read)]
    left = Grid([[cell if cell in {*"123456789"} else "." for cell in row] for row in got])
    if not isinstance(expected, list):
        return [_board(title, solved_from(puzzle, left), faulty, (), read)]
    cells = () if failure._moment else product(range(9), repeat=2)
    differing = tuple((row, col) for row, col in cells if got[row][col] != expected[row][col])
    solution = _board("The solution", solved_from(puzzle, Grid(expected)), (), differing or faulty)
    own = _board(title, solved_from(puzzle, left), faulty, differing, read)
    return [own, solution._replace(is_detail=True)]


def _board(title: str, grid: Grid, faulty: Cells, shaded: Cells, read: Cells = ()) -> Figure:
    picture = image(draw(grid, Marks(faulty=faulty, shaded=shaded or read, numbered_from=0)))
    key = "<br><small>It read the cells that are shaded.</small>" * bool(read)
    return Figure(title, grid_text(grid, {*faulty, *shaded}), picture + key)
