"""Listing the clashes in a puzzle."""

from ._errors import Conflict, to_conflicts
from ._native import find_conflicts
from ._types import Puzzle


def conflicts(puzzle: Puzzle) -> list[Conflict]:
    """Return every digit that repeats in a unit: rows first, then columns, then boxes."""
    return to_conflicts(find_conflicts(puzzle))
