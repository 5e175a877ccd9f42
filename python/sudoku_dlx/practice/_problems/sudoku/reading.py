"""Which lines read which cells, and what the variables held, while one step was decided."""

import linecache
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, takewhile
from types import FrameType
from typing import Any, NamedTuple

from sudoku_dlx.practice._run.code import excerpt, is_recursive
from sudoku_dlx.practice._run.results import Excerpt, Spot
from sudoku_dlx.practice._run.tracer import Enough
from sudoku_dlx.practice._run.variables import variables_in

from .following import Following, numbers_in
from .recorder import Recorder

Reads = list[tuple[Spot, int]]


class Question(NamedTuple):
    """The step to look at: its line, and the numbers of writes between which it was decided."""

    spot: Spot | None
    first: int = 0
    last: float = math.inf
    # The cell and the digit, if it took or refused one.
    move: tuple[int, int] | None = None


class Reading(NamedTuple):
    """Each read as its line and its cell, in order; those lines; and the variables at the step."""

    reads: Reads
    excerpts: dict[Spot, Excerpt | None]
    variables: dict[str, str]


class _Event(NamedTuple):
    """A line or a call is about to begin. `level` is the depth of calls, and then the indent."""

    level: tuple[int, int]
    spot: Spot
    numbers: dict[str, tuple[int, ...]]
    reads: list[int]
    variables: dict[str, str] | None = None
    is_search: bool = False

    def holds(self, later: "_Event") -> bool:
        return later.level > self.level and not later.is_search


class Reader(Following):
    """`board` is the one to hand over. Only a list can tell when it is read."""

    def __init__(self, board: Any, recorders: list[Recorder], question: Question) -> None:
        if type(board) is list and type(board[0]) is list:
            board = [_Cells.of(row, 9 * at, self._note) for at, row in enumerate(board)]
        elif type(board) is list and len(board) == 81:
            board = _Cells.of(board, 0, self._note)
        super().__init__(board, *recorders)
        self.board, self._question, self._logs = board, question, [it.log for it in recorders]
        self._events: list[_Event] = []
        self._is_looking = False

    def on_call(self, frame: FrameType, spot: Spot | None) -> None:
        self._is_looking = True
        super().on_call(frame, spot)
        self._is_looking = False
        self._add(frame, (frame.f_code.co_filename, frame.f_lineno), is_call=True)

    def on_line(self, frame: FrameType, spot: Spot) -> None:
        if self._writes() > self._question.last:
            raise Enough
        self._add(frame, spot, is_call=False)

    def after(self, spot: Spot | None) -> None:
        self._is_looking = True
        super().after(spot)
        self._is_looking = False

    def reading(self) -> Reading:
        move, events = self._question.move, self._events
        test = self._test_of(*move) if move else events
        reads = [(it.spot, cell) for it in test for cell in it.reads]
        held = [it.variables for it in (*events, *test) if it.variables is not None]
        excerpts = {it: excerpt(it, 0, 0) for it in dict(reads)}
        return Reading(reads, excerpts, held[-1] if held else {})

    def _writes(self) -> int:
        return max(len(it.writes) for it in self._logs)

    def _is_asked_about(self) -> bool:
        return self._question.first <= self._writes() <= self._question.last

    def _add(self, frame: FrameType, spot: Spot, *, is_call: bool) -> None:
        if not self._is_asked_about():
            return
        text, code = linecache.getline(*spot), frame.f_code
        level = len(self._calls), -1 if is_call else len(text) - len(text.lstrip())
        held = frame.f_locals.items() if self._question.move else ()
        numbers = {
            name: numbers_in([value]) for name, value in held if name not in code.co_freevars
        }
        is_step = spot == self._question.spot and not is_call and code.co_name[0] != "<"
        variables = variables_in(frame.f_locals) if is_step else None
        is_search = is_call and is_recursive(code)
        self._events.append(_Event(level, spot, numbers, [], variables, is_search))

    def _note(self, cells: Iterable[int]) -> None:
        frame = sys._getframe(2)
        spot, events = (frame.f_code.co_filename, frame.f_lineno), self._events
        if self._is_looking or not self._calls or not events or not self._is_asked_about():
            return
        if events[-1].spot != spot:
            # A line goes on after a call that it made.
            self._add(frame, spot, is_call=False)
        events[-1].reads.extend(cells)

    def _test_of(self, cell: int, digit: int) -> list[_Event]:
        """The outermost turn of a loop, or call, that begins with that digit for that cell.

        Code that lists a cell's digits all at once has only the call that it gave the cell to.
        """
        place = Counter([cell] if len(self.board) == 81 else divmod(cell, 9))
        tests, first_reads = [], defaultdict(set)
        for at, (start, after) in enumerate(pairwise(self._events)):
            is_call = start.level[1] < 0
            rest = map(self._events.__getitem__, range(at + 1, len(self._events)))
            if after.level <= start.level or after.level[0] > start.level[0] or start.is_search:
                continue
            now = start.numbers if is_call else after.numbers
            changed = (name for name in now if is_call or now[name] != start.numbers.get(name))
            fresh = [it for name in changed for it in now[name]]
            held = Counter(number for it in now.values() for number in it)
            has_digit = digit in fresh and place <= held - Counter([digit])
            if place <= held:
                span = list(takewhile(start.holds, rest))
                if read := [it for event in span for it in event.reads if it != cell]:
                    first_reads[start.spot].add(read[0])
                    tests += [(has_digit, start, span)] * (has_digit or (is_call and held == place))
        # A loop over digits begins each turn at the same cell, and a loop over cells does not.
        tests = [it for it in tests if it[1].level[1] < 0 or len(first_reads[it[1].spot]) == 1]
        tests.sort(key=lambda it: (not it[0], it[1].level), reverse=True)
        return tests[-1][2] if tests else []


def _reading_all(name: str) -> Callable[..., Any]:
    def method(self: "_Cells", *arguments: Any) -> Any:
        self.note(self.cells)
        return getattr(list, name)(self, *arguments)

    return method


class _Cells(list[Any]):
    """A row, or a flat board, that reports each read."""

    cells: range
    note: Callable[[Iterable[int]], None]

    count, index, copy, __add__ = map(_reading_all, ("count", "index", "copy", "__add__"))

    @classmethod
    def of(cls, values: list[Any], first: int, note: Callable[[Iterable[int]], None]) -> "_Cells":
        made = cls(values)
        made.cells, made.note = range(first, first + len(values)), note
        return made

    def __getitem__(self, index: Any) -> Any:
        value = list.__getitem__(self, index)
        if len(self) == len(self.cells):
            self.note(self.cells[index] if type(index) is slice else [self.cells[index]])
        return value

    def __iter__(self) -> Iterator[Any]:
        for at, value in enumerate(list.__iter__(self)):
            self.note(self.cells[at : at + 1])
            yield value

    def __contains__(self, value: object) -> bool:
        is_there = list.__contains__(self, value)
        self.note(self.cells[: list.index(self, value) + 1] if is_there else self.cells)
        return is_there

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return list, (list(self),)
