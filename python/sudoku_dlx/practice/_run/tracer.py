"""Following someone's code line by line: how much it runs, where it returns, and what it writes."""

import copy
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from .code import is_learners, is_recursive
from .recorder import Enough, Recorder
from .results import Spot
from .shapes import cells_in, digit_of
from .trace_guard import Watchdog


@dataclass
class Route:
    """The way that a call went."""

    lines_run: int = 0
    distinct_lines: int = 0
    # The line whose value the call returned.
    end: Spot | None = None
    # The line that first handed a copy of the board to a recursive call.
    copied_at: Spot | None = None
    # When the lines ran out: the head of a loop that was reaching no new board, and the same if it
    # was also repeating itself exactly.
    idle_at: Spot | None = None
    loop: Spot | None = None


class Follower:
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
            [row[:] if type(row) is list else row for row in now]
            if isinstance(now, list)
            else copy.copy(now)
        )
        self.recorder.catch_up(board, spot)


class Tracer:
    """Counting lines is cheap. Following them closely costs a look at each board for each line."""

    def __init__(
        self,
        most_lines: float,
        given: Follower | None = None,
        copy: Follower | None = None,
        *,
        is_close: bool = False,
    ) -> None:
        self._most_lines, self._given, self._copy = most_lines, given, copy
        self._is_close = is_close
        self._givens = bytes(given.recorder.recording.digits) if given else b""
        self._followers = [given] if given else []
        self._path = Route()
        self._spot: Spot | None = None
        # The numbers that each call under way was asked about, if it looks like a test of a digit.
        self._calls: list[tuple[int, ...]] = []
        self._spots: dict[Spot, int] = {}
        self._recursive: dict[CodeType, bool] = {}
        # Each line run in the second half of the budget, as its depth and then its number.
        self._trail = array("q")
        self._false_from: Spot | None = None

    @contextmanager
    def tracing(self) -> Iterator[None]:
        before = sys.gettrace()
        if isinstance(before, Watchdog):
            before.inner = self._on_call
        else:
            sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(before)

    def path(self) -> Route:
        self._path.distinct_lines = len(self._spots)
        is_circling = all(it.recorder.is_circling() for it in self._followers)
        if self._path.lines_run >= self._most_lines and is_circling and self._trail:
            spots, depth = list(self._spots), min(self._trail) >> 32
            outermost = {step & 0xFFFFFFFF for step in self._trail if step >> 32 == depth}
            self._path.idle_at = min(spots[number] for number in outermost)
            self._path.loop = self._path.idle_at if _repeats(self._trail) else None
        return self._path

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        if not is_learners(code.co_filename):
            return None
        if not self._is_close:
            return self._count
        if code not in self._recursive:
            self._recursive[code] = is_recursive(code)
        names = code.co_varnames[: code.co_argcount]
        arguments = list(map(frame.f_locals.get, names)) if names and names[0] != ".0" else []
        if self._recursive[code]:
            self._find_copy(arguments)
        self._calls.append(() if self._recursive[code] else _numbers_in(arguments))
        return self._follow

    def _count(self, _: FrameType, event: str, __: object) -> Any:
        self._path.lines_run += event == "line"
        if self._path.lines_run >= self._most_lines:
            raise Enough
        return self._count

    def _follow(self, frame: FrameType, event: str, value: object) -> Any:
        # Whatever has changed was changed by the line before.
        for follower in self._followers:
            follower.look(self._spot)
        if event == "line" and frame.f_lineno:
            self._false_from = None
            self._spot = spot = frame.f_code.co_filename, frame.f_lineno
            number = self._spots.setdefault(spot, len(self._spots))
            self._path.lines_run += 1
            if 2 * self._path.lines_run > self._most_lines:
                self._note_late(number)
        elif event == "return":
            self._on_return(frame, value)
        return self._follow

    def _note_late(self, number: int) -> None:
        if not self._trail:
            for follower in self._followers:
                follower.recorder.latest_boards.clear()
        self._trail.append(len(self._calls) << 32 | number)
        if self._path.lines_run >= self._most_lines:
            raise Enough

    def _on_return(self, frame: FrameType, value: object) -> None:
        spot = frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno
        numbers = self._calls.pop() if self._calls else ()
        # A False that is handed straight up is blamed on the line that it came from.
        self._false_from = (self._false_from or spot) if value is False else None
        self._path.end = self._false_from or spot
        for log in (follower.recorder.recording for follower in self._followers):
            if self._recursive.get(frame.f_code):
                log.gave_up = log.gave_up or spot
            elif value is False and len(numbers) == 3:
                log.refusals.append(
                    (len(log.writes), numbers, frame.f_code.co_name, self._path.end)
                )
        if (caller := frame.f_back) and is_learners(caller.f_code.co_filename):
            self._spot = caller.f_code.co_filename, caller.f_lineno

    def _find_copy(self, arguments: list[Any]) -> None:
        """A search that is handed another board than the one given is working on that."""
        given, copy = self._given, self._copy
        if not given or not copy:
            return
        attributes = getattr(arguments[0], "__dict__", {}).values() if arguments else ()
        values = [*arguments, *attributes]
        if any(value is given.board or value is copy.board is not None for value in values):
            return
        for value in values:
            is_followable = isinstance(value, list | str | dict) or hasattr(value, "tobytes")
            cells = cells_in(value) if is_followable else None
            pairs = zip(self._givens, cells or (), strict=False)
            if cells and all(digit_of(cell) == digit for digit, cell in pairs if digit):
                copy.board, self._followers = value, [given, copy]
                self._path.copied_at = self._path.copied_at or self._spot
                return


def _numbers_in(arguments: list[Any]) -> tuple[int, ...]:
    values = [part for it in arguments for part in (it if type(it) is tuple else [it])]
    return tuple(it if type(it) is int else digit_of(it) for it in values if _is_number(it))


def _is_number(value: object) -> bool:
    return type(value) is int or (type(value) is str and bool(digit_of(value)))


def _repeats(trail: "array[int]") -> bool:
    """Whether it is one run of lines, three times over or more. A search never keeps that up."""
    data = trail.tobytes()
    period = data.find(data[: len(trail) // 2 * trail.itemsize], 1)
    return 0 < period <= len(data) // 3 and data[period:] == data[:-period]
