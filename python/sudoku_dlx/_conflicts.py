"""Listing the clashes in a puzzle."""

from ._errors import Conflict, to_conflicts
from ._native import find_conflicts
from ._types import Puzzle
from ._variant import Variant


def conflicts(puzzle: Puzzle | Variant) -> list[Conflict]:
    """Return every digit that repeats in a unit: rows first, then columns, then boxes.

    A Variant's other broken rules follow. Each conflict's `unit` says which.
    """
    return to_conflicts(find_conflicts(puzzle))
