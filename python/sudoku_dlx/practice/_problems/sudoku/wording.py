"""Cells as the judge names them: from 0, as code does."""

from collections.abc import Iterable

from sudoku_dlx._core.types import Cell


def name(cell: int) -> str:
    return f"board[{cell // 9}][{cell % 9}]"


def a_digit(digit: int) -> str:
    return f"{'an' if digit == 8 else 'a'} {digit}"


def positions(cells: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(divmod(cell, 9) for cell in cells)
