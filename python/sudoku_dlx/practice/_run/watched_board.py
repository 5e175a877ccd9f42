"""A board of real lists that notes every digit written to it."""

from collections import deque
from collections.abc import Callable
from typing import Any

from sudoku_dlx._core.types import RawMove
from sudoku_dlx._native import is_valid_sudoku

# An option's number is 9 * cell + digit - 1.
OPTIONS = tuple((row, col, digit) for row in range(9) for col in range(9) for digit in range(1, 10))
_DIGITS = {symbol: digit for digit in range(1, 10) for symbol in (digit, str(digit))}
# Shared, so that a long log costs a pointer a move.
_PLACES: list[RawMove] = [(False, option, None, None, None, ()) for option in range(729)]
_UNDOS: list[RawMove] = [(True, option, None, None, None, ()) for option in range(729)]


class WatchedBoard:
    """`board` is what the solver gets. Anything in a cell but a digit counts as a blank."""

    def __init__(self, line: str, limit: int) -> None:
        self.moves: list[RawMove] = []
        self.placements = self.backtracks = self.erasures = 0
        # The placements that came as whole rows or boards, rather than a cell at a time.
        self.in_bulk = 0
        self.writes_by_cell = [0] * 81
        self.was_ever_solved = False
        # The board after each of the latest placements. A search never comes to one twice.
        self.latest_boards: deque[bytes] = deque(maxlen=2000)
        self._limit = limit
        self._digits = bytearray(_DIGITS.get(symbol, 0) for symbol in line)
        rows = [_Row(line[at : at + 9], self) for at in range(0, 81, 9)]
        self.board: list[Any] = _Rows(rows, self)
        self.catch_up()

    def to_line(self) -> str:
        return "".join(".123456789"[digit] for digit in self._digits)

    def write(self, cell: int, value: Any) -> None:
        old = self._digits[cell]
        new = _DIGITS.get(value, 0) if type(value) in (str, int) else _digit(value)
        if old == new:
            return
        self._digits[cell] = new
        if old:
            if len(self.moves) < self._limit:
                self.moves.append(_UNDOS[9 * cell + old - 1])
            self.backtracks += 1
            self.erasures += not new
        if new:
            if len(self.moves) < self._limit:
                self.moves.append(_PLACES[9 * cell + new - 1])
            self.placements += 1
            self.writes_by_cell[cell] += 1
            self.latest_boards.append(bytes(self._digits))
            if 0 not in self._digits and is_valid_sudoku(self.to_line()):
                self.was_ever_solved = True

    def catch_up(self) -> None:
        """Note whatever has changed by any other way than `board[row][col] = value`."""
        before = self.placements
        for index, row in enumerate(self.board[:9]):
            if isinstance(row, _Row):
                row.first_cell = 9 * index
            if isinstance(row, list | tuple | str) and len(row) == 9:
                for col, value in enumerate(row):
                    self.write(9 * index + col, value)
        self.in_bulk += self.placements - before


def _digit(value: Any) -> int:
    """NumPy's ints and strings are digits too."""
    is_scalar = isinstance(value, str) or hasattr(value, "__index__")
    return _DIGITS.get(str(value), 0) if is_scalar else 0


def _then_catching_up(name: str) -> Callable[..., Any]:
    def method(self: "_Rows", *arguments: Any, **options: Any) -> Any:
        result = getattr(list, name)(self, *arguments, **options)
        self.watcher.catch_up()
        return result

    return method


class _Rows(list[Any]):
    def __init__(self, items: Any, watcher: WatchedBoard) -> None:
        super().__init__(items)
        self.watcher = watcher

    # Taking items out leaves no board to look at, until others are put in.
    __setitem__ = _then_catching_up("__setitem__")
    __iadd__ = _then_catching_up("__iadd__")
    append = _then_catching_up("append")
    extend = _then_catching_up("extend")
    insert = _then_catching_up("insert")

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        # A copy is the solver's own business, and is a plain list.
        return list, (list(self),)


class _Row(_Rows):
    first_cell = 0

    def __setitem__(self, index: Any, value: Any) -> None:
        list.__setitem__(self, index, value)
        watcher = self.watcher
        # A row that has been replaced, say by a saved copy, is no longer the board's.
        is_on_board = len(watcher.board) == 9 and watcher.board[self.first_cell // 9] is self
        if type(index) is not slice and len(self) == 9 and is_on_board:
            watcher.write(self.first_cell + index % 9, value)
        else:
            watcher.catch_up()
