"""The arguments that give a value for each cell, flat or in rows: regions and candidates."""

from collections.abc import Hashable
from functools import lru_cache
from math import isqrt
from reprlib import repr as brief
from typing import Any, NamedTuple

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.marks import bit_of, marks_in
from sudoku_dlx._core.values import ordered_items
from sudoku_dlx._core.wording import SYMBOLS, cell_name, counted
from sudoku_dlx._native import Grid

from .description import Cells

SIZES = range(4, len(SYMBOLS))


def squarest_box(size: int) -> tuple[int, int]:
    rows = max(rows for rows in range(1, isqrt(size) + 1) if size % rows == 0)
    return rows, size // rows


class PerCell(NamedTuple):
    """An argument taken apart, before the grid's size is known."""

    name: str
    items: list[Any]
    is_in_rows: bool

    def size(self) -> int | None:
        """The size that it suggests."""
        if self.is_in_rows:
            return 9 if len(self.items[0] or ()) == 9 else len(self.items)
        side = isqrt(len(self.items))
        return side if side * side == len(self.items) else None

    def values(self, size: int) -> list[Any]:
        if not self.is_in_rows:
            if len(self.items) != size * size:
                raise BoardError(
                    f"{self.name} has {counted(len(self.items), 'item')}, "
                    f"expected {size * size} cells or {size} rows"
                )
            return self.items
        if len(self.items) != size:
            raise BoardError(f"{self.name} has {counted(len(self.items), 'row')}, expected {size}")
        for index, row in enumerate(self.items):
            if row is None or len(row) != size:
                found = "is no row" if row is None else f"has {counted(len(row), 'cell')}"
                raise BoardError(f"{self.name}[{index}] {found}, expected {size} cells")
        return [value for row in self.items for value in row]

    def place(self, cell: int, size: int) -> str:
        index = "[{}][{}]".format(*divmod(cell, size)) if self.is_in_rows else f"[{cell}]"
        return f"{self.name}{index}, for {cell_name(*divmod(cell, size))},"


def per_cell(name: str, value: object) -> PerCell:
    """In text, cells are words, or characters if the words are too few."""
    if isinstance(value, str):
        lines = value.strip().splitlines()
        value = lines if len(lines) > 1 else _split(value, words_needed=SIZES[-1] + 1)
    items = ordered_items(value)
    if items is None:
        raise TypeError(
            f"{name} must be a sequence with a value for each cell, flat or in rows, "
            f"not {type(value).__name__}"
        )
    count = len(items)
    if count not in SIZES:
        return PerCell(name, items, is_in_rows=False)
    rows = [_split(row, count) if isinstance(row, str) else ordered_items(row) for row in items]
    # 16 or 25 items may also be the cells of a 4x4 or 5x5 grid.
    if isqrt(count) ** 2 == count >= 16 and all(len(row or ()) < count for row in rows):
        return PerCell(name, items, is_in_rows=False)
    return PerCell(name, rows, is_in_rows=True)


def _split(text: str, words_needed: int) -> list[str]:
    words = text.split()
    return words if len(words) >= words_needed else list("".join(words))


def read_regions(labels: PerCell, size: int) -> tuple[Cells, ...]:
    regions: dict[Hashable, list[int]] = {}
    for cell, label in enumerate(labels.values(size)):
        try:
            regions.setdefault(label, []).append(cell)
        except TypeError:
            raise BoardError(
                f"{labels.place(cell, size)} is {brief(label)}, expected a label such as 1 or 'A'"
            ) from None
    faults = [
        f"region {brief(label)}, from {cell_name(*divmod(cells[0], size))}, "
        f"has {counted(len(cells), 'cell')}"
        for label, cells in regions.items()
        if len(cells) != size
    ]
    if faults:
        raise BoardError(
            f"{'; '.join(faults[:3])}; "
            f"expected a label for each cell, and {size} cells with each label"
        )
    return tuple(map(tuple, regions.values()))


def read_candidates(candidates: PerCell, givens: Grid) -> tuple[int, ...]:
    size = givens.size
    masks: list[int] = []
    every = (1 << size) - 1
    example = "{1, 2} or '12'" if size <= 9 else "{1, 10} or '1A'"
    for value, given in zip(candidates.values(size), givens.to_line(), strict=True):
        mask = (_text_mask if isinstance(value, str) else _mask)(value, size)
        if mask is None:
            raise BoardError(
                f"{candidates.place(len(masks), size)} is {brief(value)}, expected different "
                f"digits from 1 to {size}, such as {example}, or None for any"
            )
        # candidates() gives a filled cell none, and that must not rule out its digit.
        masks.append(every if not mask and given != "." else mask)
    return () if all(mask == every for mask in masks) else tuple(masks)


def _mask(value: object, size: int) -> int | None:
    if value is None or (isinstance(value, str) and value in (".", "0")):
        return (1 << size) - 1
    marks = marks_in(value, size)
    bits = [bit_of(mark, size) for mark in ([value] if marks is None else marks)]
    # A repeat means some other notation, such as a mask of ones or "11" for eleven.
    return sum(bits) if sum(bits).bit_count() == len(bits) else None


# Pencil marks repeat the same few strings.
_text_mask = lru_cache(maxsize=1024)(_mask)
