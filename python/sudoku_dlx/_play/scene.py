"""What a step needs in order to be drawn."""

from typing import NamedTuple

from sudoku_dlx._core.types import RawStep
from sudoku_dlx._native import Grid


class Scene(NamedTuple):
    """A step, the grid before it, and the bits of each cell's candidates there."""

    step: RawStep
    grid: Grid
    masks: list[int]
