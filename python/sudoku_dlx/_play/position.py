"""Reading a player's digits and pencil marks."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from reprlib import repr as brief
from typing import Any

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.types import PencilMarks, Puzzle
from sudoku_dlx._core.values import whole_number
from sudoku_dlx._native import Grid

ANY_DIGIT = 0b111_111_111


def read_filled(givens: Grid, filled: Puzzle) -> Grid:
    """Return the player's whole board, in the shape of the puzzle."""
    try:
        board = Grid(filled, box=givens.box)
    except (BoardError, TypeError) as error:
        reason = str(error).replace("board[", "filled[")
        # The caller passed no box.
        if reason.startswith("box="):
            size = givens.size
            reason = f"it is not {size}x{size}, as the puzzle is"
        raise type(error)(f"cannot read filled: {reason}") from None
    pairs = list(zip(givens.to_line(), board.to_line(), strict=True))
    if any("." not in pair for pair in pairs):
        return board
    # With none of the givens, it holds just what the player wrote.
    merged = "".join(digit if given == "." else given for given, digit in pairs)
    return Grid(merged, box=givens.box)


def read_marks(marks: PencilMarks) -> list[int]:
    """Return the bits of each cell's marks. A cell with none may take any digit."""
    return [
        _mask(digits, f"marks[{row}][{col}]") or ANY_DIGIT
        for row, cells in enumerate(_nine(marks, "marks", "rows"))
        for col, digits in enumerate(_nine(cells, f"marks[{row}]", "cells"))
    ]


def _nine(value: object, place: str, parts: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Set | Mapping):
        raise TypeError(
            f"{place} must be a sequence of 9 {parts}, as candidates() gives, "
            f"not {type(value).__name__}"
        )
    # The limit ends an endless iterator.
    items = list(islice(value, 1000))
    if len(items) != 9:
        found = len(items) if len(items) < 1000 else "too many"
        raise BoardError(f"{place} has {found} {parts}, expected 9")
    return items


def _mask(digits: object, place: str) -> int:
    if digits is None:
        return 0
    if not isinstance(digits, Iterable) or isinstance(digits, Mapping):
        raise TypeError(
            f"{place} must be a collection of digits, such as {{1, 2}} or '12', "
            f"not {type(digits).__name__}"
        )
    return sum({1 << (_digit(mark, place) - 1) for mark in digits})


def _digit(mark: Any, place: str) -> int:
    if isinstance(mark, str) and len(mark) == 1 and "1" <= mark <= "9":
        return int(mark)
    if (digit := whole_number(mark)) and 1 <= digit <= 9:
        return digit
    raise BoardError(f"{place} holds {brief(mark)}, expected a digit from 1 to 9")
