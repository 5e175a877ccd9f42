"""Grids and tables as text."""

import operator
from collections.abc import Collection, Sequence
from functools import cache
from itertools import product

from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import Grid


def grid_text(grid: Grid, marked: Collection[Cell] = ()) -> str:
    """Draw in ASCII, which every terminal can print and the reader can take back.

    A star follows each marked cell. A jigsaw has no boxes to draw.
    """
    is_jigsaw = grid._variant and grid._variant._description.regions
    frame = _frame(grid.size, *((grid.size, grid.size) if is_jigsaw else grid.box))
    if not marked:
        return frame.replace("*", " ") % tuple(grid.to_line())
    stars = ("*" if cell in marked else " " for cell in product(range(grid.size), repeat=2))
    return frame.replace("*", "") % tuple(map(operator.add, grid.to_line(), stars))


@cache
def _frame(size: int, box_rows: int, box_cols: int) -> str:
    """Each cell is a %s, and then a * where its star would go."""
    rule = "+" + ("-" * (2 * box_cols + 1) + "+") * (size // box_cols)
    row = "|" + (" " + "%s*" * box_cols + "|") * (size // box_cols)
    return "\n".join([rule, *([row] * box_rows + [rule]) * (size // box_rows)])


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """The first column is aligned left and the rest, being numbers, right."""
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])] for first, *rest in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)
