"""Seeing what a closely followed call does to its board, or to a copy of it."""

import copy
from types import FrameType
from typing import Any

from sudoku_dlx.practice._run.code import globals_read, is_recursive
from sudoku_dlx.practice._run.results import Spot
from sudoku_dlx.practice._run.tracer import Observer

from .recorder import Recorder
from .shapes import cells_in, digit_of


class _Follower:
    """Tells a recorder whenever a board of any shape is found to have changed."""

    def __init__(self, recorder: Recorder, board: Any = None) -> None:
        self.recorder, self.board = recorder, board
        self._seen: Any = None

    def look(self, spot: Spot | None) -> None:
        board = self.board
        now = board.tobytes() if hasattr(board, "tobytes") else board
        try:
            if now == self._seen:
                return
        except ValueError:  # Arrays among its cells will not be compared.
            pass
        self._seen = (
            [list.copy(row) if isinstance(row, list) else row for row in list.copy(now)]
            if isinstance(now, list)
            else copy.copy(now)
        )
        self.recorder.catch_up(board, spot)


class Following(Observer):
    def __init__(self, board: Any, on_board: Recorder, on_copy: Recorder) -> None:
        self._given, self._copy = _Follower(on_board, board), _Follower(on_copy)
        self._givens = bytes(on_board.log.digits)
        self._followers = [self._given]
        # The numbers that each call under way was asked about, if it looks like a test of a digit.
        # And the writes that had been made before it.
        self._calls: list[tuple[tuple[int, ...], int]] = []
        # The line that first handed a copy of the board to a recursive call.
        self.copied_at: Spot | None = None

    def on_call(self, frame: FrameType, spot: Spot | None) -> None:
        code = frame.f_code
        names = code.co_varnames[: code.co_argcount]
        arguments = list(map(frame.f_locals.get, names)) if names and names[0] != ".0" else []
        if is_search := is_recursive(code):
            shared = [*map(frame.f_locals.get, code.co_freevars)]
            shared += map(frame.f_globals.get, sorted(globals_read(code)))
            if self._finds_copy(arguments) or self._finds_copy([*arguments, *shared]):
                self.copied_at = self.copied_at or spot
        numbers = numbers_in(arguments) if arguments and not is_search else ()
        self._calls.append((numbers, len(self._given.recorder.log.writes)))

    def after(self, spot: Spot | None) -> None:
        for follower in self._followers:
            follower.look(spot)

    def on_return(self, frame: FrameType, value: object, spot: Spot, blamed: Spot) -> None:
        (numbers, before), code = self._calls.pop() if self._calls else ((), 0), frame.f_code
        is_search = is_recursive(code)
        # Most returns are a generator's turns, which show nothing.
        if not numbers and not is_search:
            return
        on_board = self._given.recorder.log
        made = on_board.writes[before : before + 3] if numbers and type(value) is bool else []
        # A test may hide a cell, and put its digit back or fail to.
        if made and not made[0][1] and not made[2:] and made[0][0] == made[-1][0]:
            for at in range(before, before + len(made)):
                on_board.in_tests[at] = bool(value), blamed
        for log in (follower.recorder.log for follower in self._followers):
            if is_search:
                log.gave_up = log.gave_up or spot
            elif len(numbers) == 3 and value is False:
                log.refusals.append((len(log.writes), numbers, code.co_name, blamed))

    def _finds_copy(self, values: list[Any]) -> bool:
        """A search that has another board than the one given is working on that."""
        given, other = self._given, self._copy
        values = [*values, *(getattr(values[0], "__dict__", {}).values() if values else ())]
        if any(value is given.board or value is other.board is not None for value in values):
            return False
        for value in values:
            is_followable = isinstance(value, list | str | dict) or hasattr(value, "tobytes")
            cells = cells_in(value) if is_followable else None
            pairs = zip(self._givens, cells or (), strict=False)
            if cells and all(digit_of(cell) == digit for digit, cell in pairs if digit):
                other.board, self._followers = value, [given, other]
                return True
        return False


def numbers_in(arguments: list[Any]) -> tuple[int, ...]:
    values = [part for it in arguments for part in (it if type(it) is tuple else [it])]
    return tuple(it if type(it) is int else digit_of(it) for it in values if _is_number(it))


def _is_number(value: object) -> bool:
    return type(value) is int or (type(value) is str and bool(digit_of(value)))
