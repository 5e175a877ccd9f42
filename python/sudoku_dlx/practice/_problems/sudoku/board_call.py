"""The adapter: it hands a board to code in that code's shape, and reads back LeetCode's."""

import inspect
import math
import re
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from reprlib import repr as brief
from types import FrameType
from typing import Any, Literal, NamedTuple

from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import is_valid_sudoku
from sudoku_dlx.practice._run.code import definition
from sudoku_dlx.practice._run.program import Program
from sudoku_dlx.practice._run.results import Excerpt, Spot
from sudoku_dlx.practice._run.runner import Job
from sudoku_dlx.practice._run.streams import AsksForInput
from sudoku_dlx.practice._run.trace_guard import TraceGuard
from sudoku_dlx.practice._run.tracer import Called, Enough, Tracer

from .following import Following
from .reading import Question, Reader, Reading
from .recorder import Recorder, WriteLog, reporting_rows
from .samples import like
from .shapes import LEETCODE, BoardShape, PrintedGrids, cells_in, grids_in
from .way import BOARD, Way

# Where a solver may leave a grid, other than in its board: "stored" is an attribute or a global.
Outlet = Literal["returned", "stored", "printed", "local"]
# A little more than Python itself allows.
_MOST_DEPTH = 1100


class Watching(NamedTuple):
    """How closely to watch a call."""

    most_writes: int = 0
    most_placements: float = math.inf
    # With 0, lines are not counted.
    most_lines: float = 0
    # Whether to look at the board after every line, which also sees arrays, copies and returns.
    is_close: bool = False
    # Whether to note writes at all.
    records: bool = True
    # Whether to fetch the source of the lines that it notes.
    is_quoted: bool = True
    # The step for which to note reads and variables.
    question: Question | None = None


@dataclass
class Seen(Called):
    """What one call left behind."""

    # Each cell as LeetCode would hold it, or None if the board no longer has 81 cells.
    cells: list[str] | None
    # The cells of the wrong type, for which `cells` has a repr.
    mistyped: list[int] = field(default_factory=list)
    returned: str = "None"
    returned_type: str = "NoneType"
    verdict: bool | None = None
    grids: dict[Outlet, str] = field(default_factory=dict)
    has_printed_solution: bool = False
    on_board: WriteLog | None = None
    on_copy: WriteLog | None = None
    # The line that first handed a copy of the board to a recursive call.
    copied_at: Spot | None = None
    reading: Reading | None = None
    definitions: dict[Spot | None, Excerpt | None] = field(default_factory=dict)

    def search_log(self) -> WriteLog:
        """The writes to a copy, if that is where a watched call searched, or else to the board."""
        board, copy = self.on_board or WriteLog(bytearray(81)), self.on_copy
        is_copied_back = copy and copy.was_ever_solved and board.placements
        return copy if copy and copy.placements and not is_copied_back else board

    def solved_only_a_copy(self, puzzle: str) -> bool:
        copy = self.on_copy.final if self.on_copy else None
        return self.cells == list(puzzle) and completes(copy, puzzle)

    def does_nothing(self, puzzle: str) -> bool:
        is_untouched = self.cells == list(puzzle) and not self.search_log().placements
        return is_untouched and self.returned == "None"


def completes(grid: str | None, puzzle: str) -> bool:
    if not grid or not re.fullmatch("[1-9]{81}", grid):
        return False
    return all(a in (".", b) for a, b in zip(puzzle, grid, strict=True)) and is_valid_sudoku(grid)


@dataclass
class BoardCall(Job[Seen]):
    """One call on one board."""

    way: Way
    shape: BoardShape
    line: str
    wants_grid: bool
    # Whether LeetCode's contract binds the code.
    is_bound: bool
    watching: Watching | None = None

    def prepare(self) -> str | None:
        self._board = self.shape.make(self.line)
        self._returned: Any = None
        self._returned_text = "None"
        # The objects that may hold an answer.
        self._keepers: list[Any] = []
        self._frames: list[FrameType] = []
        self._printed, self._was_cut = PrintedGrids(), False
        self._has_printed_solution = False
        self._recorders: list[Recorder] = []
        self._following: Following | None = None
        self._tracer: Tracer | None = None
        return self._board if self.shape.form == "typed" else None

    def hear(self, text: str) -> None:
        """A search that prints its solution and goes on is right, and need not be waited for."""
        if self.wants_grid and not self.is_bound and not self._has_printed_solution:
            grids = self._printed.hear(text)
            self._has_printed_solution = any(completes(grid, self.line) for grid in grids)
            if self._has_printed_solution:
                raise Enough

    def run(self, program: Program) -> None:
        way = self.way
        if self.shape.form == "own" and program.script:
            self._board = like(program.script.cases[0], self.line)
        self._watch()
        try:
            with ExitStack() as stack:
                if way.holders or way.is_fresh:
                    held = dict.fromkeys(way.holders, self._board)
                    stack.enter_context(program.set_up_afresh(way.owner or way.name, held))
                if self._tracer:
                    stack.enter_context(self._tracer.tracing())
                self._call(program) if way.name else self._run_script(program)
            # A __repr__ is the learner's code too, so it must run under the guard.
            self._returned_text = printable(brief(self._returned))
        except Enough:
            self._was_cut = not self._has_printed_solution
        except (AsksForInput, EOFError, SystemExit):
            # Having given its answer, a script may ask whether to go on, or leave.
            if self.is_bound or not (self._printed.has_heard_any or self._is_solved()):
                raise

    def result(self) -> Seen:
        returned, kind = self._returned, type(self._returned).__name__
        # NumPy's booleans go by these names too. Only LeetCode insists on a bool.
        is_bit = not self.is_bound and kind == "int" and returned in (0, 1)
        is_verdict = kind in ("bool", "bool_") or is_bit
        seen = self._read_board()
        seen.returned, seen.returned_type = self._returned_text, kind
        seen.verdict, seen.was_cut = bool(returned) if is_verdict else None, self._was_cut
        seen.has_printed_solution = self._has_printed_solution
        if self.wants_grid and not completes("".join(seen.cells or "."), self.line):
            seen.grids = self._grids()
        seen.route = self._tracer.route if self._tracer else seen.route
        if self._recorders:
            self._add_recordings(seen)
        return seen

    def _watch(self) -> None:
        if not (how := self.watching):
            return
        if how.records:
            limits = how.most_writes, how.most_placements
            self._recorders = [Recorder(self.line, *limits) for _ in ("board", "copy")]
            if how.question:
                self._following = reader = Reader(self._board, self._recorders, how.question)
                self._board = reader.board
            elif how.is_close or self.shape.form != "rows":
                self._following = Following(self._board, *self._recorders)
            else:
                self._board = reporting_rows(self._board, self._recorders[0])
        if how.most_lines or self._following:
            self._tracer = Tracer(how.most_lines or math.inf, self._following)

    def _call(self, program: Program) -> None:
        call, owner = self.way.bound(program, self._board)
        if not self.wants_grid:
            self._returned = returned = call()
            # Other validators may give a reason too.
            if type(returned) is tuple and returned and not self.is_bound:
                self._returned = returned[0]
            return

        def keep_first_frame(frame: FrameType, event: str, _: object) -> None:
            if event == "call":
                sys.setprofile(None)
                self._frames.append(frame)

        given = zip(self.way.arguments, call.args, strict=True)
        self._keepers = [owner, *(it for planned, it in given if planned is not BOARD)]
        self._keepers += call.args * bool(self.way.feeder)
        # Only the function's variables can show that it solved a copy.
        sys.setprofile(keep_first_frame)
        try:
            self._returned = call()
        finally:
            sys.setprofile(None)
            self._keepers += map(program.namespace.get, self.way.reads)
        if inspect.isgenerator(self._returned) and not self.is_bound:
            self._generator = self._returned  # Closing it might undo its work.
            self._returned = next(self._generator, None)

    def _run_script(self, program: Program) -> None:
        boards, names, arguments = [self._board], dict[str, Any](), sys.argv

        def in_place_of(own: Any) -> Any:
            is_first = program.script and own == program.script.cases[0] and boards
            return boards.pop() if is_first and self.shape.form == "own" else like(own, self.line)

        sys.argv = [*arguments[:1], *[self._board] * (self.shape.form == "argument")]
        try:
            if program.script:
                program.script.run(names, in_place_of)
        finally:
            sys.argv = arguments
            self._keepers = program.script.data_in(names) if program.script else []

    def _grids(self) -> dict[Outlet, str]:
        kept: dict[Outlet, list[Any]] = {
            "returned": [self._returned],
            "stored": self._keepers,
            "printed": [self._printed.latest],
            "local": [value for frame in self._frames for value in frame.f_locals.values()],
        }
        grids = {
            outlet: [it for value in values for it in grids_in(value) if it != self.line]
            for outlet, values in kept.items()
        }
        return {outlet: max(found, key=self._merit) for outlet, found in grids.items() if found}

    def _merit(self, grid: str) -> tuple[bool, int]:
        pairs = zip(self.line, grid, strict=True)
        return completes(grid, self.line), sum(given in (".", digit) for given, digit in pairs)

    def _is_solved(self) -> bool:
        grids = [*grids_in(self._board), *self._grids().values()] if self.wants_grid else []
        return any(completes(it, self.line) for it in grids)

    def _read_board(self) -> Seen:
        board, shape = self._board, self.shape
        if shape.form in ("typed", "argument", "own"):
            own = grids_in(board) if shape.form == "own" else iter(())
            return Seen(list(next(own, self.line)))
        is_rows = isinstance(board, list) and all(isinstance(row, list) for row in board)
        values = cells_in(board) if is_rows or not self.is_bound else None
        if values is None:
            return Seen(None)
        if shape == LEETCODE and set(map(type, values)) == {str}:
            return Seen(values)
        symbols = list(map(shape.symbol, values))
        cells = [
            brief(it) if symbol is None else str(symbol)
            for it, symbol in zip(values, symbols, strict=True)
        ]
        return Seen(cells, [cell for cell, symbol in enumerate(symbols) if symbol is None])

    def _add_recordings(self, seen: Seen) -> None:
        with suppress(Enough):
            self._recorders[0].catch_up(self._board, seen.route.end)
        seen.on_board, seen.on_copy = logs = [recorder.log for recorder in self._recorders]
        seen.copied_at = self._following.copied_at if self._following else None
        if isinstance(self._following, Reader):
            seen.reading = self._following.reading()
        elif self.watching and self.watching.is_quoted:
            spots = {spot for log in logs for write in log.writes for spot in write[2:]}
            spots |= {spot for log in logs for *_, spot in log.refusals}
            spots |= {spot for log in logs for _, spot in log.in_tests.values()}
            seen.route.quote(seen.copied_at, *spots, *(log.gave_up for log in logs))
            seen.definitions = {spot: definition(spot) for spot in seen.route.excerpts}


class ShallowCall(BoardCall):
    """It has less room to recurse, so that runaway recursion ends sooner."""

    def run(self, program: Program) -> None:
        # Other threads share Python's limit, so this uses up the stack and leaves that alone.
        def descend(calls: int) -> None:
            descend(calls - 1) if calls else BoardCall.run(self, program)

        limit = sys.getrecursionlimit()
        # A browser's guard allows fewer calls as it is.
        descend(limit - _MOST_DEPTH if limit > TraceGuard.most_recursion else 0)
