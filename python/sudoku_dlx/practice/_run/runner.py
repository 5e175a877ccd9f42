"""Running a solution in this process: loading it, and calling it on one board at a time."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, Protocol

from sudoku_dlx._native import Grid, find_candidates

from . import verdicts
from .crashes import Profile, judge_exception, timed_out
from .guard import Guard, Outcome
from .loading import Subject, main_part, subjects
from .results import Attempt, Defect, Loaded, Progress, Watched
from .sources import run_file
from .watched_board import OPTIONS, WatchedBoard

_CALLS = {
    36: (verdicts.run_validator, verdicts.judge_validator),
    37: (verdicts.run_solver, verdicts.judge_solver),
}
# A loop's calls go no deeper or shallower than this, and a recursive search's do.
_LOOP_DEPTH = 4


class File(NamedTuple):
    path: Path
    source: bytes


class Definitions(NamedTuple):
    """Some of a namespace's classes and functions, such as those of one notebook cell."""

    names: dict[str, Any]
    defined: list[str]


class Runner(Protocol):
    """`load` comes first. Nothing that the solution does makes any of these raise."""

    def load(self, timeout: float) -> Loaded: ...
    def attempt(self, problem: int, line: str, timeout: float) -> Attempt: ...
    def watch(self, line: str, limit: int, timeout: float) -> Watched: ...


class LocalRunner:
    def __init__(self, solution: object, problem: int | None, guard: Guard) -> None:
        self._solution, self._problem, self._guard = solution, problem, guard
        self._subjects: dict[int, Subject] = {}
        self._divides = False

    def load(self, timeout: float) -> Loaded:
        """Raises TypeError or ValueError if there is nothing to judge."""
        solution = self._solution
        left_out: tuple[str, ...] = ()
        if isinstance(solution, File):
            file, profile = solution, Profile()
            outcome = self._guard.call(lambda: run_file(*file), timeout, profile.sample)
            if fault := self._crash(outcome, timeout, profile):
                fault = replace(fault, message=f"The file did not load. {fault.message}")
                return Loaded(fault=fault, printed=outcome.printed)
            module, defined = outcome.value
            solution, left_out = main_part(vars(module), defined, self._problem)
            solution = solution or module
        elif isinstance(solution, Definitions):
            names, defined = solution
            solution, left_out = main_part(
                {name: names.get(name) for name in defined}, defined, self._problem
            )
            solution = solution or type(
                "the cell", (), {name: staticmethod(names[name]) for name in defined}
            )
        self._subjects = subjects(solution, self._problem)
        self._divides = any(subject.divides() for subject in self._subjects.values())
        judged = {number: subject.name for number, subject in self._subjects.items()}
        return Loaded(judged, left_out, self._divides)

    def attempt(self, problem: int, line: str, timeout: float) -> Attempt:
        return self._call(problem, line, Grid(line).to_board(), timeout, Profile())

    def watch(self, line: str, limit: int, timeout: float) -> Watched:
        watched, profile = WatchedBoard(line, max(limit, 81)), Profile()
        writes: list[int] = []
        attempt = self._call(
            37, line, watched.board, timeout, profile, lambda: writes.append(watched.placements)
        )
        watched.catch_up()
        busiest = max(range(81), key=watched.writes_by_cell.__getitem__)
        is_late = attempt.fault is not None and attempt.fault.kind == "timeout"
        return Watched(
            attempt,
            watched.to_line(),
            watched.moves[:limit],
            watched.placements,
            watched.backtracks,
            watched.erasures,
            watched.was_ever_solved,
            _wrote_only_at_end(line, watched),
            _progress(watched, writes, profile.depths) if is_late else None,
            (divmod(busiest, 9), watched.writes_by_cell[busiest]),
        )

    def _call(
        self,
        problem: int,
        line: str,
        board: list[Any],
        timeout: float,
        profile: Profile,
        on_sample: Callable[[], object] = tuple,
    ) -> Attempt:
        (run, judge), subject = _CALLS[problem], self._subjects[problem]

        def sample(frame: FrameType) -> None:
            profile.sample(frame)
            on_sample()

        outcome = self._guard.call(lambda: run(subject, board), timeout, sample)
        fault = self._crash(outcome, timeout, profile) or judge(line, outcome.value)
        return Attempt(line, fault, outcome.seconds, outcome.printed)

    def _crash(self, outcome: Outcome, timeout: float, profile: Profile) -> Defect | None:
        if outcome.timed_out:
            return timed_out(timeout, str(profile))
        if outcome.error is None:
            return None
        fault = judge_exception(outcome.error, divides=self._divides)
        # The traceback's frames hold all that the code had built.
        outcome.error.__traceback__ = None
        return fault


def _wrote_only_at_end(line: str, watched: WatchedBoard) -> bool:
    """Whether the digits came all at once, or in reading order before they could be known."""
    if watched.backtracks or not watched.placements:
        return False
    placed = [OPTIONS[option] for _, option, *_ in watched.moves]
    if watched.in_bulk or placed != sorted(placed):
        return watched.in_bulk > 0
    cells = list(line)
    for row, col, digit in placed:
        untried = find_candidates("".join(cells))[9 * row + col] & ((1 << (digit - 1)) - 1)
        if untried:
            return True
        cells[9 * row + col] = str(digit)
    return False


def _progress(watched: WatchedBoard, writes: list[int], depths: list[int]) -> Progress:
    """Judge by the second half of the time. `writes` and `depths` are samples over all of it."""
    late_writes, late_depths = writes[len(writes) // 2 :], depths[len(depths) // 2 :]
    if len(late_writes) < 2:
        return None
    if late_writes[-1] > late_writes[0]:
        is_circling = 4 * len(set(watched.latest_boards)) < len(watched.latest_boards)
        return "stuck" if is_circling else "working"
    if not late_depths:
        return None
    if max(late_depths) - min(late_depths) > _LOOP_DEPTH:
        return "working"
    # One that has written nothing, or that sits deep in calls, may be searching on a copy.
    return "stuck" if watched.placements and max(late_depths) < 4 * _LOOP_DEPTH else None
