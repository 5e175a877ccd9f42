"""A variant as plain, checked data."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import SYMBOLS
from sudoku_dlx._native import Grid

# Cells by number, in reading order.
Cells = tuple[int, ...]
Value = int | tuple[int, ...] | tuple[tuple[int, int], ...]
NumberedClue = tuple[str, Cells, Value | None]
# As Variant takes it, and gives it back.
Clue = tuple[str, tuple[Cell, ...]] | tuple[str, tuple[Cell, ...], Value]


class Description(NamedTuple):
    """The core reads these fields by name."""

    givens: Grid
    rules: tuple[str, ...]
    # In the order of their first cells. With none, the boxes stand.
    regions: tuple[Cells, ...]
    extra_regions: tuple[Cells, ...]
    cages: tuple[tuple[int, Cells], ...]
    # The core checks the kinds. The cells are in their own order.
    clues: tuple[NumberedClue, ...]
    # The bits of each cell's digits, where the lowest stands for 1; or nothing, to allow all.
    candidates: tuple[int, ...]

    def positions(self, cells: Iterable[int]) -> tuple[Cell, ...]:
        size = self.givens.size
        return tuple(divmod(cell, size) for cell in cells)

    def stated_clues(self) -> tuple[Clue, ...]:
        return tuple(
            (kind, self.positions(cells)) if value is None else (kind, self.positions(cells), value)
            for kind, cells, value in self.clues
        )

    def region_numbers(self) -> list[int]:
        """The number of each cell's region."""
        numbers = {cell: number for number, cells in enumerate(self.regions) for cell in cells}
        return [numbers[cell] for cell in range(len(numbers))]

    def unordered(self) -> "Description":
        """What is left when the order of rules, extra regions, cages and clues is forgotten."""
        return self._replace(
            rules=tuple(sorted(self.rules)),
            extra_regions=tuple(sorted(self.extra_regions)),
            cages=tuple(sorted(self.cages)),
            clues=tuple(sorted(self.clues, key=repr)),
        )

    def arguments(self) -> dict[str, Any]:
        """Variant's arguments in a form that JSON holds, without those that say nothing."""
        givens = self.givens
        digits = list(enumerate(SYMBOLS[1 : givens.size + 1]))
        arguments = {
            "givens": givens.to_line() if givens.to_line().strip(".") else None,
            "rules": self.rules,
            "regions": "".join(SYMBOLS[number + 1] for number in self.region_numbers()),
            "extra_regions": list(map(self.positions, self.extra_regions)),
            "cages": [(total, self.positions(cells)) for total, cells in self.cages],
            "clues": self.stated_clues(),
            "candidates": [
                "".join(symbol for bit, symbol in digits if mask >> bit & 1)
                for mask in self.candidates
            ],
            "box": None if givens.box == (3, 3) else givens.box,
        }
        return {name: value for name, value in arguments.items() if value}
