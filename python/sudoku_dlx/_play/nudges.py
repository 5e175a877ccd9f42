"""Wording the help that leads up to a step. It knows no technique by name."""

from collections.abc import Sequence

from sudoku_dlx._core.types import RawStep
from sudoku_dlx._core.wording import listed

_PLURALS = {"box": "boxes", "row": "rows", "column": "columns"}
# A pattern spread over more boxes than this is no place to look.
_MOST_BOXES = 3


def nudges_for(step: RawStep) -> tuple[str, str, str]:
    return f"Look at {_place(step)}.", f"The technique is: {step['technique']}.", step["sentence"]


def _place(step: RawStep) -> str:
    """The units that the argument is about, or else the boxes where it happens."""
    if units := [_named(kind, found) for kind in _PLURALS if (found := _units(step, kind))]:
        return ", and ".join(units) if " and " in "".join(units) else listed(units)
    changes = step["placements"] or step["eliminations"]
    boxes = {_box(row, col) for row, col, _ in step["pattern"]}
    if not 0 < len(boxes) <= _MOST_BOXES:
        boxes = {_box(row, col) for row, col, _ in changes}
    return _named("box", sorted(boxes))


def _units(step: RawStep, kind: str) -> list[int]:
    first = {"row": 0, "column": 9, "box": 18}[kind]
    return sorted({unit - first + 1 for unit in step["units"] if first <= unit < first + 9})


def _box(row: int, col: int) -> int:
    return 1 + row // 3 * 3 + col // 3


def _named(kind: str, numbers: Sequence[int]) -> str:
    return f"{kind if len(numbers) == 1 else _PLURALS[kind]} {listed(map(str, numbers))}"
