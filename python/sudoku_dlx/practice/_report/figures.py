"""What stands beside a failure's sentence: the code, and the case at that moment."""

from html import escape
from itertools import product
from textwrap import dedent
from typing import NamedTuple

from sudoku_dlx._core.types import Cell
from sudoku_dlx._display.html import image
from sudoku_dlx._display.matrix import Matrix, matrix_svg, matrix_text
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._display.text import grid_text
from sudoku_dlx._native import Grid, solved_from

from .findings import ON_MATRICES, Failure

MONOSPACE = "font-family:monospace;margin:0 0 1em"
_LARGEST_MATRIX = 40
_LIT = "display:inline-block;min-width:100%;background-color:rgba(240,54,74,0.22);font-weight:bold"


class Figure(NamedTuple):
    title: str
    text: str
    html: str


def listing(failure: Failure) -> list[Figure]:
    """The line at fault among its neighbours, if the source is known."""
    title, faulty, first, lines = failure._excerpt or ("", 0, 0, ())
    width, text, html = len(str(first + len(lines) - 1)), [], []
    for at, line in enumerate(dedent("\n".join(lines)).split("\n"), start=first):
        text.append(f"{'>' if at == faulty else ' '} {at:>{width}}  {line}")
        safe = escape(text[-1])
        html.append(f'<span style="{_LIT}">{safe}</span>' if at == faulty else safe)
    code = f'<pre style="{MONOSPACE};white-space:pre;overflow-x:auto">' + "\n".join(html) + "</pre>"
    return [Figure(title or "Your code", "\n".join(text), code)] if lines else []


def pictures(failure: Failure) -> list[Figure]:
    """The board at the wrong step, or else as it was left; and then as it should have been."""
    if not failure.tiers or failure._unwritten:
        return []
    if failure.problem in ON_MATRICES:
        return _matrix(failure)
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


def _matrix(failure: Failure) -> list[Figure]:
    items, options = failure.board
    if max(items, len(options)) > _LARGEST_MATRIX:
        return []
    got = failure.got if failure.problem == "exact-cover" and isinstance(failure.got, list) else []
    labels = [f"option {option}" for option in range(len(options))]
    chosen = [option for option in range(len(options)) if option in got]
    matrix = Matrix(list(map(str, range(items))), labels, options, chosen, failure._items)
    title = "The items, and the options" + " (those returned are marked)" * bool(chosen)
    key = "\n* marks the item at fault" + ", and the options returned" * bool(chosen)
    return [
        Figure(
            title,
            matrix_text(matrix) + key * bool(chosen or failure._items),
            image(matrix_svg(matrix)),
        )
    ]
