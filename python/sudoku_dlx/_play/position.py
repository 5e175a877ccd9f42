"""Reading a player's digits and pencil marks."""

from reprlib import repr as brief
from typing import Any

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.marks import bit_of, marks_in
from sudoku_dlx._core.types import PencilMarks, Puzzle
from sudoku_dlx._core.values import ordered_items
from sudoku_dlx._native import Grid, filled_grid, stated_marks, unit_cells

ANY_DIGIT = 0b111_111_111


def read_filled(givens: Grid, filled: Puzzle) -> Grid:
    """Return the player's whole board, at the size of the puzzle."""
    board = filled_grid(filled, givens)
    lines = givens.to_line(), board.to_line()
    if any("." not in pair for pair in zip(*lines, strict=True)):
        return board
    # With none of the givens, it holds just what the player wrote.
    merged = "".join(digit if given == "." else given for given, digit in zip(*lines, strict=True))
    return Grid(merged, box=givens.box)


def read_marks(marks: PencilMarks) -> list[int]:
    """Return the bits of each cell's marks. A cell with none may take any digit."""
    return pasted_marks(marks) or [
        _mask(digits, f"marks[{row}][{col}]") or ANY_DIGIT
        for row, cells in enumerate(_nine(marks, "marks", "rows"))
        for col, digits in enumerate(_nine(cells, f"marks[{row}]", "cells"))
    ]


def pasted_marks(text: object) -> list[int] | None:
    """As read_marks for pencil marks as text, and None for anything else."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    cells = stated_marks(data) if isinstance(data, bytes) else None
    if cells is None or len(cells) != 81:
        return None
    return [
        ANY_DIGIT if cell in (".", "0") else _mask(cell, "marks") or ANY_DIGIT for cell in cells
    ]


def lone_marks(masks: list[int]) -> Grid:
    """Return the digits of the cells that have one mark."""
    return Grid([mask.bit_length() if mask.bit_count() == 1 else 0 for mask in masks])


def placed_digits(masks: list[int]) -> Grid:
    """As lone_marks, but a digit that a peer is still marked with has yet to be placed."""
    units = unit_cells()

    def is_placed(cell: int) -> bool:
        peers = {peer for unit in units if cell in unit for peer in unit} - {cell}
        return not any(masks[peer] & masks[cell] for peer in peers if masks[peer] != ANY_DIGIT)

    return lone_marks([mask if is_placed(cell) else ANY_DIGIT for cell, mask in enumerate(masks)])


def _nine(value: object, place: str, parts: str) -> list[Any]:
    items = ordered_items(value)
    if items is None:
        raise TypeError(
            f"{place} must be a sequence of 9 {parts}, as candidates() gives, "
            f"not {type(value).__name__}"
        )
    if len(items) != 9:
        raise BoardError(f"{place} has {len(items)} {parts}, expected 9")
    return items


def _mask(value: object, place: str) -> int:
    marks = [] if value is None else marks_in(value, 9)
    if marks is None:
        raise TypeError(
            f"{place} must be a collection of digits, such as {{1, 2}} or '12', "
            f"not {type(value).__name__}"
        )
    for mark in marks:
        if not bit_of(mark, 9):
            raise BoardError(f"{place} holds {brief(mark)}, expected a digit from 1 to 9")
    return sum({bit_of(mark, 9) for mark in marks})
