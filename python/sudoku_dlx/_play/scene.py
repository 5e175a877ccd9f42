"""What a step needs in order to be drawn."""

from typing import NamedTuple

from sudoku_dlx._core.pickling import require
from sudoku_dlx._core.types import RawStep
from sudoku_dlx._native import Grid


class Scene(NamedTuple):
    """A step, the grid before it, and the bits of each cell's candidates there."""

    step: RawStep
    grid: Grid
    masks: list[int]

    def check(self) -> None:
        """Raise unless all that an unpickled step names is on a 9x9 board."""
        require(self, Scene)
        step = self.step
        ends = [mark for tails, tips, _ in step["arrows"] for mark in (*tails, *tips)]
        marks = [*step["placements"], *step["eliminations"], *step["pattern"], *ends]
        marks += [(*cell, 1) for cell in step["shaded"]]
        if not (
            (self.grid.size, len(self.masks)) == (9, 81)
            and (len(step["placements"]) == 1 or (step["eliminations"] and not step["placements"]))
            and all(tails and tips for tails, tips, _ in step["arrows"])
            and all(0 <= row < 9 and 0 <= col < 9 and 1 <= digit <= 9 for row, col, digit in marks)
        ):
            raise ValueError("the step is not on the board")
