"""What problems 36 and 37 share: their cases are boards, which code may want in any shape."""

import time
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

from sudoku_dlx.practice._run.board_call import BoardCall, Seen, Watching
from sudoku_dlx.practice._run.crashes import DIVISION
from sudoku_dlx.practice._run.results import Board, Defect, Entry, Outcome
from sudoku_dlx.practice._run.runner import Runner
from sudoku_dlx.practice._run.shapes import LEETCODE, Shape

from .cases import changed
from .problem import REPLAY_LINES, Attempt, Problem, watched_seconds

_PROBE = Watching(most_writes=1, most_lines=100_000, is_close=True)
_REPLAY = Watching(most_writes=200_000, most_lines=REPLAY_LINES, is_close=True)
_PROBE_SECONDS = 1.0


class Fit(NamedTuple):
    """How well an entry and a shape suit some easy boards. The greater fits better."""

    right: int
    # Whether it shows any sign of working on the problem.
    responds: bool
    # Code that mentions "." scores 1 on any shape with that blank, and 2 if it takes LeetCode's.
    knows_the_blank: int
    lines_reached: int


class BoardProblem(Problem[str]):
    wants_grid: ClassVar[bool]
    probes: ClassVar[tuple[str, ...]]
    reference: ClassVar[Callable[[Any], object]]

    def __init__(self, runner: Runner, entry: Entry, timeout: float, shape: Shape) -> None:
        takes_board = None in (*entry.arguments, *entry.made_with)
        # On LeetCode, no global holds the board.
        is_alone = shape == LEETCODE and takes_board
        super().__init__(runner, replace(entry, holders=()) if is_alone else entry, timeout)
        self.shape = shape
        # Whether it has been seen to search on a board of its own.
        self.works_on_copy = False
        self.runaways = 0
        # Whether its name alone decided its shape.
        self.is_held = False
        # Whether no shape drew any sign of work from it, so that this one is only a guess.
        self.is_unsure = False

    @staticmethod
    def shown(case: str) -> Board:
        return [list(case[at : at + 9]) for at in range(0, 81, 9)]

    @abstractmethod
    def judge(self, line: str, seen: Seen) -> Defect | None:
        """Return what is wrong with what a finished call left."""

    @abstractmethod
    def simplest(self, line: str) -> str:
        """Return the board to shrink toward. Every board on the way is legal."""

    @abstractmethod
    def weigh(self, probed: Sequence[tuple[str, Seen]]) -> tuple[int, bool]:
        """Return a Fit's first two parts, from what each probe left."""

    def doubt(self) -> str | None:
        doubt = (
            f"{self.label} did no work on an easy board in any usual shape, so it was given "
            f"{self.shape.words}. If it wants another, write a function that converts a board."
        )
        return doubt if self.is_unsure else None

    def habits(self) -> list[str]:
        holders = " and ".join(self.entry.holders)
        in_global = f", which it finds in the global {holders}" if holders else ""
        if doubt := self.doubt():
            return [doubt]
        if self.shape == LEETCODE and not holders:
            return []
        return [f"{self.entry.label} was given each board as {self.shape.words}{in_global}."]

    def call(
        self, line: str, watching: Watching | None, timeout: float, *, ends_on_print: bool = True
    ) -> Outcome[Seen]:
        job = BoardCall(self.entry, self.shape, line, self.wants_grid, watching, ends_on_print)
        return self.runner.run(job, timeout)

    def replay(self, line: str) -> Outcome[Seen]:
        return self.watch(line, _REPLAY)

    def watch(self, line: str, watching: Watching) -> Outcome[Seen]:
        return self.call(line, watching, watched_seconds())

    def attempt(self, case: str) -> Attempt[str]:
        return self.judged(case, self.call(case, None, self.timeout))

    def judged(self, line: str, outcome: Outcome[Seen]) -> Attempt[str]:
        defect = outcome.defect
        if defect and defect.is_about_float and self.entry.divides:
            defect = replace(defect, cause=defect.cause or DIVISION)
        if not defect and outcome.result:
            defect = self.judge(line, outcome.result)
        return Attempt(line, defect, outcome.seconds, outcome.printed)

    def fit(self) -> Fit:
        probed, reached, has_raised = [], 0, False
        for line in self.probes:
            outcome = self.call(line, _PROBE, _PROBE_SECONDS, ends_on_print=False)
            seen = outcome.result
            path = seen.path if seen else None
            reached += path.distinct_lines if path else 0
            # It may only be slow to set itself up.
            if seen and seen.was_cut and path and not path.loop:
                outcome = self.call(line, None, _PROBE_SECONDS)
                seen = outcome.result or seen
            has_raised |= bool(outcome.defect and outcome.defect.kind == "exception")
            if seen:
                probed.append((line, seen))
            if not seen or seen.was_cut or (outcome.defect and outcome.defect.is_runaway):
                self.runaways += not seen or bool(
                    outcome.defect and outcome.defect.kind == "timeout"
                )
                break
            self.earlier.append(self.judged(line, outcome))
        knows_the_blank = self.entry.mentions_dot and self.shape.blank == "."
        is_at_home = self.shape == LEETCODE and not has_raised
        return Fit(*self.weigh(probed), knows_the_blank * (1 + is_at_home), reached)

    def time_reference(self, cases: Sequence[str]) -> float:
        boards, start = list(map(self.shown, cases)), time.perf_counter()
        for board in boards:
            type(self).reference(board)
        return time.perf_counter() - start

    def size(self, case: str) -> int:
        return len(self._extras(case))

    def shrink(self, case: str, still_fails: Callable[[str], bool]) -> None:
        """Simplify ever shorter runs of cells."""
        for length in (32, 16, 8, 4, 2, 1, 1, 1):
            extras = self._extras(case)
            for start in range(0, len(extras), length):
                smaller = changed(case, dict(extras[start : start + length]))
                # LeetCode gives a solver no full boards.
                if "." in smaller and still_fails(smaller):
                    case = smaller

    def _extras(self, line: str) -> list[tuple[int, str]]:
        return [
            (cell, plain) for cell, plain in enumerate(self.simplest(line)) if plain != line[cell]
        ]
