"""Grids and tables as text."""

from collections.abc import Collection, Sequence

from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import Grid


def grid_text(grid: Grid, marked: Collection[Cell] = ()) -> str:
    """Draw in ASCII, which every terminal can print and the reader can take back.

    A star follows each marked cell. A jigsaw has no boxes to draw.
    """
    is_jigsaw = grid._variant and grid._variant._description.regions
    box_rows, box_cols = (grid.size, grid.size) if is_jigsaw else grid.box
    rule = "+" + ("-" * (2 * box_cols + 1) + "+") * (grid.size // box_cols)
    lines = [rule]
    for row, symbols in enumerate(grid.to_board()):
        cells = [
            symbol + ("*" if (row, col) in marked else " ") for col, symbol in enumerate(symbols)
        ]
        boxes = ("".join(cells[at : at + box_cols]) for at in range(0, grid.size, box_cols))
        lines.append(f"| {'| '.join(boxes)}|")
        if (row + 1) % box_rows == 0:
            lines.append(rule)
    return "\n".join(lines)


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """The first column is aligned left and the rest, being numbers, right."""
    rows = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])] for first, *rest in rows)
    return "\n".join("  ".join(line).rstrip() for line in lines)
