"""Judging one function on one problem, tier by tier, and shrinking what fails."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from sudoku_dlx._native import Grid, is_valid_sudoku, solve, solve_sudoku
from sudoku_dlx.practice._report.findings import OWN, Tier
from sudoku_dlx.practice._report.report import Failure
from sudoku_dlx.practice._run.results import Attempt, Defect, Progress, Watched
from sudoku_dlx.practice._run.runner import Runner

from . import cases, causes

# Time-outs and runaway recursion cost too much to meet on every case.
_MOST_RUNAWAYS = 3
_MOST_GROUPS = 8
# A tier that has failed, or the shrinking of a failure, gets this many times one case's limit.
_PATIENCE = 2
# The boards that are tried again, to see whether the answer has changed.
_RETRIES = 12
_REFERENCES: dict[int, Callable[[Any], object]] = {36: is_valid_sudoku, 37: solve_sudoku}
_LEETCODE_ACCEPTS = "Its verdicts were right, so LeetCode would accept it."


def failure(
    problem: int | None,
    line: str,
    fault: Defect,
    printed: str,
    tiers: list[str],
    progress: Progress = None,
) -> Failure:
    """`tiers` has an entry for each case that showed the fault."""
    return Failure(
        fault.kind,
        Grid(line).to_board(),
        f"{fault.message}\n{fault.traceback}".rstrip(),
        problem,
        fault.cells,
        max(1, len(tiers)),
        tuple(dict.fromkeys(tiers)),
        printed,
        fault.got,
        fault.expected,
        fault.cause,
        progress,
    )


def _group(attempt: Attempt) -> object:
    return attempt.fault and (attempt.fault.kind, attempt.fault.variety)


class Trial:
    def __init__(self, problem: int, runner: Runner, timeout: float, divides: bool) -> None:
        self._problem, self._runner = problem, runner
        self._timeout, self._divides = timeout, divides
        # Every attempt, with its tier's name.
        self._attempts: list[tuple[str, Attempt]] = []

    def run_tiers(self, tiers: cases.Tiers) -> Iterator[Tier]:
        runaways = 0
        for name, lines in tiers.items():
            ran = failed = timeouts = 0
            seconds = 0.0
            for line in lines if runaways < _MOST_RUNAWAYS or name == OWN else ():
                attempt = self._try(line)
                self._attempts.append((name, attempt))
                ran, failed, seconds = (
                    ran + 1,
                    failed + bool(attempt.fault),
                    seconds + attempt.seconds,
                )
                if attempt.fault and attempt.fault.is_runaway:
                    runaways, timeouts = runaways + 1, int(attempt.fault.kind == "timeout")
                    break
                if failed and seconds > _PATIENCE * self._timeout:
                    break
            reference = self._time_reference(lines[:ran])
            yield Tier(
                name, ran, seconds, reference, self._problem, failed, len(lines) - ran, timeouts
            )

    def failures(self) -> list[Failure]:
        groups: dict[object, list[tuple[str, Attempt]]] = {}
        for tier, attempt in self._attempts:
            if attempt.fault:
                groups.setdefault(_group(attempt), []).append((tier, attempt))
        if groups and (changed := self._changed_answer()):
            return [changed]
        return [self._explain(members) for members in list(groups.values())[:_MOST_GROUPS]]

    def _try(self, line: str) -> Attempt:
        return self._runner.attempt(self._problem, line, self._timeout)

    def _time_reference(self, lines: list[str]) -> float:
        boards = [Grid(line).to_board() for line in lines]
        start = time.perf_counter()
        for board in boards:
            _REFERENCES[self._problem](board)
        return time.perf_counter() - start

    def _changed_answer(self) -> Failure | None:
        """A board whose outcome depends on the calls before it. No board then fails alone."""
        quick = [it for _, it in self._attempts if it.seconds < self._timeout / 10]
        passed = [it for it in quick if not it.fault][:_RETRIES]
        failed = [it for it in quick if it.fault and not it.fault.is_runaway][:_RETRIES]
        for first in passed + failed:
            again = self._try(first.line)
            if bool(again.fault) != bool(first.fault) and (fault := again.fault or first.fault):
                order = (
                    "at first, and failed" if again.fault else "when tried again, and had failed"
                )
                message = f"It passed this board {order} it after other calls. {fault.message}"
                fault = replace(fault, message=message, cells=(), cause=causes.STATE)
                tiers = [tier for tier, it in self._attempts if it.fault]
                return failure(self._problem, first.line, fault, again.printed, tiers)
        return None

    def _explain(self, members: list[tuple[str, Attempt]]) -> Failure:
        attempts = [attempt for _, attempt in members]
        shown = self._shrunk(min(attempts, key=lambda it: len(self._extras(it.line))))
        fault, progress = shown.fault or Defect("", None, ""), None
        if self._problem == 36:
            fault = self._diagnose_validator(fault)
        elif fault.kind in ("wrong-answer", "timeout"):
            # The board as it came, since a shrunk one may leave nothing to write.
            seen = self._runner.watch(
                (shown if fault.kind == "timeout" else attempts[-1]).line, 0, self._timeout
            )
            fault = replace(fault, cause=causes.of_solver(attempts, seen, self._divides))
            if fault.kind == "timeout":
                fault, progress = (
                    _with_progress(fault, seen),
                    seen.progress if seen.attempt.fault else "working",
                )
        return failure(
            self._problem, shown.line, fault, shown.printed, [tier for tier, _ in members], progress
        )

    def _diagnose_validator(self, fault: Defect) -> Defect:
        attempts = [attempt for _, attempt in self._attempts]
        if fault.kind == "wrong-answer":
            return replace(fault, cause=causes.of_validator(attempts, self._divides))
        is_right = all(
            it.fault.got is not None and it.fault.got == it.fault.expected
            for it in attempts
            if it.fault
        )
        if fault.kind == "changed-input" and is_right:
            return replace(fault, message=f"{fault.message} {_LEETCODE_ACCEPTS}")
        return fault

    def _extras(self, line: str) -> dict[int, str]:
        """The changes that would make a board the simplest. Every board on the way is legal."""
        simplest = "." * 81 if self._problem == 36 else solve(line).to_line()
        return {cell: simplest[cell] for cell in range(81) if line[cell] != simplest[cell]}

    def _shrunk(self, attempt: Attempt) -> Attempt:
        """Simplify ever smaller runs of cells, for as long as the same fault remains."""
        if attempt.fault and attempt.fault.is_runaway and attempt.seconds > self._timeout / 10:
            return attempt
        deadline = time.monotonic() + _PATIENCE * self._timeout
        for length in (32, 16, 8, 4, 2, 1, 1, 1):
            extras = list(self._extras(attempt.line).items())
            for start in range(0, len(extras), length):
                line = cases.changed(attempt.line, dict(extras[start : start + length]))
                if time.monotonic() > deadline:
                    return attempt
                # LeetCode gives a solver no full boards.
                if "." in line and _group(smaller := self._try(line)) == _group(attempt):
                    attempt = smaller
        return attempt


def _with_progress(fault: Defect, seen: Watched) -> Defect:
    """Say what a solver that timed out was doing."""
    placements = f"{seen.placements:,} placements"
    if seen.progress == "working" and seen.most_written and seen.placements:
        (row, col), count = seen.most_written
        doing = (
            f"It was still searching, after {placements}; board[{row}][{col}] alone took {count:,}."
        )
    elif seen.progress == "working":
        doing = "It was still searching, on a copy of the board."
    elif seen.progress == "stuck":
        doing = f"It had stopped making progress, with {seen.final.count('.')} blanks left."
    else:
        doing = "It is too slow here, or never ends."
    got = Grid(seen.final).to_board() if seen.progress == "stuck" else None
    expected = got and solve(seen.attempt.line).to_board()
    return replace(fault, message=f"{fault.message} {doing}", got=got, expected=expected)
