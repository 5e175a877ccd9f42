"""The adapter: it hands a board to code in that code's shape, and reads back LeetCode's."""

import inspect
import math
import re
import sys
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from reprlib import repr as brief
from types import FrameType
from typing import Any, Literal, NamedTuple

from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import is_valid_sudoku

from .code import definition, excerpt
from .program import Program, with_board
from .recorder import Enough, Recorder, Recording, reporting_rows
from .results import Entry, Excerpt, Spot
from .shapes import LEETCODE, PrintedGrids, Shape, cells_in, grid_in
from .streams import AsksForInput
from .tracer import Follower, Route, Tracer

# Where a solver may leave a grid, other than in its board: "stored" is an attribute or a global.
Outlet = Literal["returned", "stored", "printed", "local"]


class Watching(NamedTuple):
    """How closely to watch a call."""

    most_writes: int = 0
    most_placements: float = math.inf
    # With 0, lines are not counted.
    most_lines: float = 0
    # Whether to look at the board after every line, which also sees arrays, copies and returns.
    is_close: bool = False


@dataclass
class Seen:
    """What one call left behind."""

    # Each cell as LeetCode would hold it, or None if the board has lost its shape.
    cells: list[str] | None
    # The cells of the wrong type, for which `cells` has a repr.
    mistyped: list[int] = field(default_factory=list)
    returned: str = "None"
    returned_type: str = "NoneType"
    verdict: bool | None = None
    grids: dict[Outlet, str] = field(default_factory=dict)
    # Whether it was ended for having used up its lines or placements.
    was_cut: bool = False
    was_circling: bool = False
    on_board: Recording | None = None
    on_copy: Recording | None = None
    path: Route | None = None
    excerpts: dict[Spot | None, Excerpt | None] = field(default_factory=dict)
    definitions: dict[Spot | None, Excerpt | None] = field(default_factory=dict)

    def search(self) -> Recording:
        """The writes to a copy, if that is where a watched call searched, or else to the board."""
        board, copy = self.on_board or Recording(bytearray(81)), self.on_copy
        is_copied_back = copy and copy.was_ever_solved and board.placements
        return copy if copy and copy.placements and not is_copied_back else board

    def solved_only_a_copy(self, puzzle: str) -> bool:
        return self.cells == list(puzzle) and bool(
            self.on_copy and completes(self.on_copy.final, puzzle)
        )

    def does_nothing(self, puzzle: str) -> bool:
        return (
            self.cells == list(puzzle) and not self.search().placements and self.returned == "None"
        )


def completes(grid: str | None, puzzle: str) -> bool:
    if not grid or not re.fullmatch("[1-9]{81}", grid):
        return False
    return all(a in (".", b) for a, b in zip(puzzle, grid, strict=True)) and is_valid_sudoku(grid)


@dataclass
class BoardCall:
    """A Job: one call on one board."""

    entry: Entry
    shape: Shape
    line: str
    wants_grid: bool
    watching: Watching | None = None
    # A search that prints its solution and goes on is right, and need not be waited for.
    ends_on_print: bool = True

    def prepare(self) -> None:
        self._board = self.shape.make(self.line)
        self._returned: Any = None
        self._kept: dict[Outlet, list[Any]] = {}
        self._printed, self._was_cut = PrintedGrids(), False
        self._recorders: list[Recorder] = []
        self._tracer: Tracer | None = None
        if not (how := self.watching):
            return
        self._recorders = [Recorder(self.line, *how[:2]) for _ in ("board", "copy")]
        if how.is_close or self.shape.form != "rows":
            given, copy = Follower(self._recorders[0], self._board), Follower(self._recorders[1])
            self._tracer = Tracer(how.most_lines or math.inf, given, copy, is_close=True)
        else:
            self._board = reporting_rows(self._board, self._recorders[0])
            self._tracer = Tracer(how.most_lines) if how.most_lines else None

    def hear(self, text: str) -> None:
        if self.wants_grid and self.shape != LEETCODE and not self._has_printed_solution():
            self._printed.hear(text)
            if self.ends_on_print and self._has_printed_solution():
                raise Enough

    def run(self, program: Program) -> None:
        holders = self.entry.holders
        try:
            with (
                program.holding(holders, self._board) if holders else nullcontext(),
                self._tracer.tracing() if self._tracer else nullcontext(),
            ):
                self._call(program)
        except Enough:
            self._was_cut = not self._has_printed_solution()
        except (AsksForInput, SystemExit):
            # Having printed its answer, a script may ask whether to go on, or leave.
            if not self._printed.has_heard_any:
                raise

    def result(self) -> Seen:
        returned = self._returned
        # Other validators may give a reason too.
        if type(returned) is tuple and returned and self.shape != LEETCODE and not self.wants_grid:
            returned = returned[0]
        kind = type(returned).__name__
        # NumPy's booleans go by these names too. Only LeetCode insists on a bool.
        is_verdict = kind in ("bool", "bool_") or (
            self.shape != LEETCODE and kind == "int" and returned in (0, 1)
        )
        seen = self._read_board()
        seen.returned, seen.returned_type = printable(brief(returned)), kind
        seen.verdict, seen.was_cut = bool(returned) if is_verdict else None, self._was_cut
        if self.wants_grid and not completes("".join(seen.cells or "."), self.line):
            self._kept |= {"returned": [returned], "printed": [self._printed.latest]}
            for outlet, values in self._kept.items():
                if grids := [it for it in map(grid_in, values) if it and it != self.line]:
                    seen.grids[outlet] = max(grids, key=self._merit)
        if self._recorders:
            self._add_recordings(seen)
        return seen

    def _merit(self, grid: str) -> tuple[bool, int]:
        pairs = zip(self.line, grid, strict=True)
        return completes(grid, self.line), sum(given in (".", digit) for given, digit in pairs)

    def _has_printed_solution(self) -> bool:
        return completes(self._printed.latest, self.line)

    def _call(self, program: Program) -> None:
        function = program.function(self.entry, self._board)
        arguments = with_board(self.entry.arguments, self._board)
        if not self.wants_grid:
            self._returned = function(*arguments)
            return
        frames: list[FrameType] = []

        def keep_first_frame(frame: FrameType, event: str, _: object) -> None:
            sys.setprofile(None)
            if event == "call":
                frames.append(frame)

        # Only the function's variables can show that it solved a copy.
        sys.setprofile(keep_first_frame)
        self._returned = function(*arguments)
        if inspect.isgenerator(self._returned) and self.shape != LEETCODE:
            self._generator = self._returned  # Closing it might undo its work.
            self._returned = next(self._generator, None)
        owner = self._returned if inspect.isclass(function) else getattr(function, "__self__", None)
        names = self.entry.holders + self.entry.stores
        stored = [*getattr(owner, "__dict__", {}).values(), *map(program.namespace.get, names)]
        local = [value for frame in frames for value in frame.f_locals.values()]
        self._kept = {"stored": stored, "local": local}

    def _read_board(self) -> Seen:
        board, shape = self._board, self.shape
        is_rows = isinstance(board, list) and all(isinstance(row, list) for row in board)
        values = cells_in(board) if is_rows or shape != LEETCODE else None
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
        seen.path = path = self._tracer.path() if self._tracer else Route()
        with suppress(Enough):
            self._recorders[0].catch_up(self._board, path.end)
        seen.was_circling = any(it.latest_boards and it.is_circling() for it in self._recorders)
        seen.on_board, seen.on_copy = logs = [recorder.recording for recorder in self._recorders]
        spots = {spot for log in logs for write in log.writes for spot in write[2:]}
        spots |= {spot for log in logs for *_, spot in log.refusals}
        spots |= {path.end, path.copied_at, path.idle_at, *(log.gave_up for log in logs)}
        seen.excerpts = {spot: excerpt(spot) for spot in spots}
        seen.definitions = {spot: definition(spot) for spot in spots}
