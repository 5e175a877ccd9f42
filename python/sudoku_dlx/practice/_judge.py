"""Judging a solution tier by tier, and shrinking what fails."""

import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .._native import Grid, is_valid_sudoku, solve, solve_sudoku
from . import _cases, _verdicts
from ._guard import Guard, Outcome, guarded
from ._loading import Subject, compile_file, subjects
from ._report import Failure, Report, Tier
from ._verdicts import Fault, Run

# Time-outs and runaway recursion cost too much to meet on every case.
_MOST_RUNAWAYS = 3
_MOST_GROUPS = 8
# A tier that has failed, or the shrinking of a failure, gets this many times one case's limit.
_PATIENCE = 2


@dataclass(frozen=True)
class _Problem:
    tiers: Callable[[int], _cases.Tiers]
    run: Callable[[Subject, str], Run]
    judge: Callable[[str, Run], Fault | None]
    reference: Callable[[Any], object]
    # The board that shrinking moves toward, a cell at a time. Every board on the way is legal.
    simplest: Callable[[str], str]


_PROBLEMS = {
    36: _Problem(
        _cases.validator_tiers,
        _verdicts.run_validator,
        _verdicts.judge_validator,
        is_valid_sudoku,
        lambda _: "." * 81,
    ),
    37: _Problem(
        _cases.solver_tiers,
        _verdicts.run_solver,
        _verdicts.judge_solver,
        solve_sudoku,
        lambda line: solve(line).to_line(),
    ),
}


def check(
    solution: object, *, problem: int | None = None, seed: int = 0, timeout: float = 2.0
) -> Report:
    """Judge a solution to LeetCode 36 or 37, and return a Report that draws itself in a notebook.

    `solution` is a class or instance with isValidSudoku or solveSudoku or both, a function, or the
    path of a file. `problem` is 36 or 37; left out, it comes from the names. `seed` picks the
    boards, and `timeout` is the seconds allowed for each.

    Endless loops, runaway recursion, sys.exit and floods of prints are contained. It is not a
    sandbox, though, and cannot stop code that is stuck inside one C call.
    """
    if problem not in (None, *_PROBLEMS):
        raise ValueError(f"problem must be 36, 37 or None, not {problem!r}")
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout!r}")
    with guarded(timeout) as guard:
        if isinstance(solution, str | os.PathLike):
            path, source = Path(solution), Path(solution).read_bytes()
            loaded = guard.call(lambda: compile_file(path, source))
            if fault := _mishap(loaded, timeout):
                fault = replace(fault, message=f"The file did not load. {fault.message}")
                failure = _failure(problem, _Case(_cases.EXAMPLE, fault, loaded.printed), 1, ())
                return Report([failure], [])
            solution = loaded.value
        trials = [_Trial(*found, guard) for found in subjects(solution, problem).items()]
        tiers = [tier for trial in trials for tier in trial.run_tiers(seed)]
        return Report([failure for trial in trials for failure in trial.failures()], tiers)


@dataclass(frozen=True)
class _Case:
    line: str
    fault: Fault
    printed: str

    @property
    def group(self) -> object:
        return self.fault.kind, self.fault.cause


class _Trial:
    """One function on one problem."""

    def __init__(self, number: int, subject: Subject, guard: Guard) -> None:
        self._number, self._problem = number, _PROBLEMS[number]
        self._subject, self._guard = subject, guard
        self._groups: dict[object, list[tuple[str, _Case]]] = {}

    def run_tiers(self, seed: int) -> Iterator[Tier]:
        runaways = 0
        for name, lines in self._problem.tiers(seed).items():
            ran = failed = 0
            seconds = 0.0
            for line in lines if runaways < _MOST_RUNAWAYS else ():
                case, spent = self._try(line)
                ran, failed, seconds = ran + 1, failed + bool(case), seconds + spent
                if case:
                    self._groups.setdefault(case.group, []).append((name, case))
                if case and case.fault.is_runaway:
                    runaways += 1
                    break
                if failed and seconds > _PATIENCE * self._guard.timeout:
                    break
            reference = self._time_reference(lines[:ran])
            yield Tier(name, ran, seconds, reference, self._number, failed, len(lines) - ran)

    def failures(self) -> Iterator[Failure]:
        for members in list(self._groups.values())[:_MOST_GROUPS]:
            smallest = min((case for _, case in members), key=lambda case: len(self._extras(case)))
            tiers = tuple(dict.fromkeys(tier for tier, _ in members))
            yield _failure(self._number, self._shrunk(smallest), len(members), tiers)

    def _try(self, line: str) -> tuple[_Case | None, float]:
        outcome = self._guard.call(lambda: self._problem.run(self._subject, line))
        fault = _mishap(outcome, self._guard.timeout) or self._problem.judge(line, outcome.value)
        return (_Case(line, fault, outcome.printed) if fault else None), outcome.seconds

    def _time_reference(self, lines: list[str]) -> float:
        boards = [Grid(line).to_board() for line in lines]
        start = time.perf_counter()
        for board in boards:
            self._problem.reference(board)
        return time.perf_counter() - start

    def _extras(self, case: _Case) -> dict[int, str]:
        """The changes that would make a case's board the simplest."""
        simplest = self._problem.simplest(case.line)
        return {cell: simplest[cell] for cell in range(81) if case.line[cell] != simplest[cell]}

    def _shrunk(self, case: _Case) -> _Case:
        """Simplify ever smaller runs of cells, for as long as the same fault remains."""
        if case.fault.kind == "timeout":
            return case
        if self._try(case.line)[0] is None:
            note = "It passed when tried again, so it seems to keep state between calls."
            return replace(case, fault=replace(case.fault, message=f"{case.fault.message} {note}"))
        deadline = time.monotonic() + _PATIENCE * self._guard.timeout
        for length in (32, 16, 8, 4, 2, 1, 1, 1):
            extras = list(self._extras(case).items())
            for start in range(0, len(extras), length):
                line = _cases.changed(case.line, dict(extras[start : start + length]))
                if time.monotonic() > deadline:
                    return case
                # LeetCode gives a solver no full boards.
                smaller = self._try(line)[0] if "." in line else None
                if smaller and smaller.group == case.group:
                    case = smaller
        return case


def _mishap(outcome: Outcome, timeout: float) -> Fault | None:
    if outcome.timed_out:
        message = f"It did not finish within {timeout:g} s: it is too slow here, or never ends."
        return Fault("timeout", None, message, is_runaway=True)
    return None if outcome.error is None else _verdicts.judge_exception(outcome.error)


def _failure(problem: int | None, case: _Case, count: int, tiers: tuple[str, ...]) -> Failure:
    fault = case.fault
    message = f"{fault.message}\n{fault.traceback}".rstrip()
    cells = tuple(sorted(fault.cells))
    return Failure(
        fault.kind, Grid(case.line).to_board(), message, problem, cells, count, tiers, case.printed
    )
