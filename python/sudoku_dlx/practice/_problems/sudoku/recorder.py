"""One recording of what a solver writes, each write with its line."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sudoku_dlx._native import is_valid_sudoku
from sudoku_dlx.practice._run.results import Spot
from sudoku_dlx.practice._run.tracer import Enough

from .shapes import cells_in, digit_of

# A cell; its new digit, or 0; the line that wrote it; and the line at which a recursive call first
# returned since the write before, which is where a search gave up.
Write = tuple[int, int, Spot | None, Spot | None]


@dataclass
class WriteLog:
    """The first writes to one board, and totals over all of them."""

    digits: bytearray
    writes: list[Write] = field(default_factory=list)
    placements: int = 0
    backtracks: int = 0
    # The backtracks that left a blank, rather than another digit.
    erasures: int = 0
    # The placements that came several at once.
    in_bulk: int = 0
    was_ever_solved: bool = False
    # As in a Write, since the last one.
    gave_up: Spot | None = None
    # Each time a test of three numbers returned False: the writes so far, those, its name and line.
    refusals: list[tuple[int, tuple[int, ...], str, Spot]] = field(default_factory=list)
    # For each write that a test made as it worked: what that test returned, and where.
    in_tests: dict[int, tuple[bool, Spot]] = field(default_factory=dict)

    @property
    def final(self) -> str:
        return "".join(".123456789"[digit] for digit in self.digits)


class Recorder:
    """Anything in a cell but a digit counts as a blank."""

    def __init__(self, line: str, most_writes: int, most_placements: float) -> None:
        self.log = WriteLog(bytearray(map(digit_of, line)))
        self._most_writes, self._most_placements = most_writes, most_placements

    def write(self, cell: int, digit: int, spot: Spot | None) -> None:
        log = self.log
        old, log.digits[cell] = log.digits[cell], digit
        if old == digit:
            return
        if len(log.writes) < self._most_writes:
            log.writes.append((cell, digit, spot, log.gave_up))
        log.gave_up = None
        if old:
            log.backtracks += 1
            log.erasures += not digit
        if digit:
            log.placements += 1
            if 0 not in log.digits and is_valid_sudoku(log.final):
                log.was_ever_solved = True
            if log.placements > self._most_placements:
                raise Enough

    def catch_up(self, board: Any, spot: Spot | None) -> None:
        """Note however a whole board differs. What goes comes first, so no clash is made up."""
        log, cells = self.log, cells_in(board)
        digits = bytes(map(digit_of, cells)) if cells else log.digits
        changed = [cell for cell in range(81) if digits[cell] != log.digits[cell]]
        for cell in reversed(changed) if len(changed) > 1 else ():
            self.write(cell, 0, spot)
        before = log.placements
        for cell in changed:
            self.write(cell, digits[cell], spot)
        log.in_bulk += (log.placements - before) * (len(changed) > 1)


def reporting_rows(rows: list[list[Any]], recorder: Recorder) -> list[Any]:
    """Return real lists that report each write. That is far quicker than following every line."""
    board = _Rows(map(_Row, rows))
    board.board, board.recorder = board, recorder
    for index, row in enumerate(board):
        row.board, row.recorder, row.index_on_board = board, recorder, index
    return board


def _callers_spot() -> Spot:
    frame = sys._getframe(2)
    return frame.f_code.co_filename, frame.f_lineno


def _then_catching_up(name: str) -> Callable[..., Any]:
    def method(self: "_Rows", *arguments: Any, **options: Any) -> Any:
        result = getattr(list, name)(self, *arguments, **options)
        self.catch_up(_callers_spot())
        return result

    return method


class _Rows(list[Any]):
    board: "_Rows"
    recorder: Recorder

    # Taking items out leaves no board to look at, until others are put in.
    __setitem__ = _then_catching_up("__setitem__")
    __iadd__ = _then_catching_up("__iadd__")
    append = _then_catching_up("append")
    extend = _then_catching_up("extend")
    insert = _then_catching_up("insert")

    def catch_up(self, spot: Spot) -> None:
        for index, row in enumerate(self.board):
            if isinstance(row, _Row):
                row.index_on_board = index
        self.recorder.catch_up(self.board, spot)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        # A copy is the solver's own business, and is a plain list.
        return list, (list(self),)


class _Row(_Rows):
    index_on_board = 0

    def __setitem__(self, index: Any, value: Any) -> None:
        list.__setitem__(self, index, value)
        board, at = self.board, self.index_on_board
        # A row that has been replaced, say by a saved copy, is no longer the board's.
        if type(index) is not slice and len(self) == len(board) == 9 > at and board[at] is self:
            self.recorder.write(9 * at + index % 9, digit_of(value), _callers_spot())
        else:
            self.catch_up(_callers_spot())
