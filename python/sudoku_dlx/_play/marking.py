"""Choosing the marks that show a step's argument."""

from itertools import product

from sudoku_dlx._core.types import Cell
from sudoku_dlx._display.svg import Marks

from .scene import Scene

_CELLS = list(product(range(9), range(9)))


def marks_for(scene: Scene) -> Marks:
    step = scene.step
    placed, removed = step["placements"], step["eliminations"]
    if step["technique"] == "last cell":
        return Marks(shaded=step["shaded"], entered=placed, enlarged=True)
    if step["technique"] == "hidden single":
        return _hidden_single(scene)
    pattern = sorted({*step["pattern"]} - {*placed, *removed})
    return Marks(
        candidates=scene.masks,
        shaded=step["shaded"] or {(row, col) for row, col, _ in (*pattern, *placed, *removed)},
        pattern=pattern,
        placed=placed,
        removed=removed,
        arrows=step["arrows"],
    )


def _hidden_single(scene: Scene) -> Marks:
    """Show what keeps the digit out of each other blank of the unit."""
    grid, unit, placed = scene.grid, scene.step["shaded"], scene.step["placements"]
    ((row, col, digit),) = placed
    blanks = {cell for cell in unit if not grid[cell]} - {(row, col)}
    sources = [cell for cell in _CELLS if grid[cell] == digit]
    blocks: list[tuple[Cell, Cell]] = []
    # Taking the widest reach first needs few digits.
    while reach := max(
        (
            [(source, blank) for blank in sorted(blanks) if _sees(source, blank)]
            for source in sources
        ),
        key=len,
        default=[],
    ):
        blocks += reach
        blanks -= {blank for _, blank in reach}
    # No digit on the board accounts for the rest: an earlier step removed their candidate.
    return Marks(
        candidates=[(cell in blanks) << (digit - 1) for cell in _CELLS],
        shaded=unit,
        removed=[(*cell, digit) for cell in sorted(blanks)],
        entered=placed,
        blocks=blocks,
        enlarged=True,
    )


def _sees(one: Cell, other: Cell) -> bool:
    (row, col), (other_row, other_col) = one, other
    in_one_box = (row // 3, col // 3) == (other_row // 3, other_col // 3)
    return row == other_row or col == other_col or in_one_box
