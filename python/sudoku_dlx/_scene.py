"""What a step needs in order to be drawn."""

from typing import NamedTuple

from ._native import Grid
from ._types import RawStep


class Scene(NamedTuple):
    """A step, the grid before it, and the bits of each cell's candidates there."""

    step: RawStep
    grid: Grid
    masks: list[int]
