"""The exceptions, which the compiled core raises too."""

from collections.abc import Iterable
from dataclasses import dataclass

from .pickling import CheckedFields
from .public import public
from .wording import NEIGHBOUR_RULES, cell_name, group_name, listed

RawConflict = tuple[int, str, int, list[tuple[int, int]]]


@public
@dataclass(frozen=True)
class Conflict(CheckedFields):
    """A digit that stands more than once in a row, column or box, or another broken rule.

    `unit` names the rule, and `index` numbers its unit from 0, boxes in reading order. `cells`
    holds (row, col) pairs. `digit` is 0 where none repeats, as in a cage whose total is out of
    reach, or a clue that cannot hold.
    """

    digit: int
    unit: str
    index: int
    cells: tuple[tuple[int, int], ...]

    def __str__(self) -> str:
        places, unit = [cell_name(*cell) for cell in self.cells], group_name(self.unit, self.index)
        if self.unit == "candidates":
            return f"{self.digit} is not among the candidates of {listed(places)}"
        if self.unit == "cage" and not self.digit:
            return f"{unit} cannot make its total with what is given at {listed(places)}"
        if self.unit in NEIGHBOUR_RULES:
            return f"the rule {self.unit} is broken at {listed(places)}"
        if not self.digit:
            clue = f"clues[{self.index}], the {self.unit},"
            return f"{clue} cannot hold with what is given at {listed(places)}"
        return f"{self.digit} repeats in {unit}, at {' and '.join(places)}"


@public
class SudokuError(ValueError):
    """The base of every error about a puzzle."""


@public
class BoardError(SudokuError):
    """The puzzle is malformed. The message says where, what was found and what was expected."""


@public
class UnsolvableError(SudokuError):
    """The puzzle is well formed but has no solution."""


@public
class ConflictError(UnsolvableError):
    """The givens clash. `conflicts` lists every clash."""

    def __init__(self, message: str, conflicts: Iterable[Conflict] = ()) -> None:
        super().__init__(message)
        self.conflicts = list(conflicts)


@public
class MultipleSolutionsError(SudokuError):
    """The puzzle has more than one solution where exactly one is needed."""


@public
class MistakeError(SudokuError):
    """A player's digits or marks are wrong. `cells` lists each (row, col), in reading order."""

    def __init__(self, message: str, cells: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.cells = list(cells)


def to_conflicts(raw: Iterable[RawConflict]) -> list[Conflict]:
    return [Conflict(digit, unit, index, tuple(cells)) for digit, unit, index, cells in raw]


def conflict_error(message: str, raw: Iterable[RawConflict]) -> ConflictError:
    return ConflictError(message, to_conflicts(raw))
