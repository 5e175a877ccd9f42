"""Judging a class's files, each in a process of its own."""

import math
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from typing import NamedTuple

from sudoku_dlx._batch.columns import Columns
from sudoku_dlx._core.progress import Reporter, progress_bar
from sudoku_dlx._core.public import public
from sudoku_dlx._core.wording import listed, printable
from sudoku_dlx.practice._report.display import lead, verdict
from sudoku_dlx.practice._report.report import Report
from sudoku_dlx.practice._run.child import ChildRunner
from sudoku_dlx.practice._run.files import Submission
from sudoku_dlx.practice._run.runner import Runner
from sudoku_dlx.practice._run.running import running
from sudoku_dlx.practice._run.system import has_threads

from .checking import check_arguments, check_tier, judge
from .choosing import choose
from .problems import PROBLEMS, Key
from .submissions import Paths, Submissions, submissions_in


class Marked(NamedTuple):
    """One file's row, and its report unless it could not be judged."""

    file: str
    problem: Key | None
    score: float
    correct: bool
    passed: bool
    note: str
    report: Report | None = None


@public
def grade(
    paths: Paths,
    *,
    problem: int | str | None = None,
    up_to: str | None = None,
    seed: int = 0,
    timeout: float = 2.0,
    progress: bool = False,
) -> Columns:
    """Judge each .py file and notebook of a folder, or each file given, on every core.

    The columns are file, problem, score, correct, passed and note. The score is 1 for code that
    passes every tier up to `up_to`, and 0 for code that does nothing, always gives one answer, or
    calls this package's solvers. A file that cannot be judged costs only its own row.
    """
    return as_columns(mark_all(submissions_in(paths), problem, up_to, seed, timeout, progress))


def as_columns(rows: list[Marked]) -> Columns:
    return Columns({name: [getattr(row, name) for row in rows] for name in Marked._fields[:-1]})


def mark_all(
    files: Submissions,
    problem: Key | None,
    up_to: str | None,
    seed: int,
    timeout: float,
    progress: bool,
) -> list[Marked]:
    check_arguments(problem, timeout, seed)
    check_tier(up_to, PROBLEMS if problem is None else [problem], seed)
    marker = _Marker(problem, up_to, seed, timeout)
    bar = progress_bar(len(files), "files") if progress else nullcontext(int)
    with bar as report:
        return list((_on_every_core if has_threads() else _in_turn)(marker, files, report))


def _in_turn(marker: "_Marker", files: Submissions, report: Reporter) -> Iterator[Marked]:
    for done, file in enumerate(files, start=1):
        yield marker.mark(*file)
        report(done)


def _on_every_core(marker: "_Marker", files: Submissions, report: Reporter) -> Iterator[Marked]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            waiting = {*(futures := [pool.submit(marker.mark, *file) for file in files])}
            while waiting:
                # A wait with no time-out would not see Ctrl-C on Windows.
                waiting = wait(waiting, timeout=0.1).not_done
                report(len(files) - len(waiting))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            marker.abort()
    return (future.result() for future in futures)


class _Marker:
    def __init__(self, problem: Key | None, up_to: str | None, seed: int, timeout: float) -> None:
        self._problem, self._up_to, self._seed, self._timeout = problem, up_to, seed, timeout
        self._runners: set[Runner] = set()
        self._is_aborted = False

    def abort(self) -> None:
        self._is_aborted = True
        for runner in self._runners.copy():
            if isinstance(runner, ChildRunner):
                runner.abort()

    def mark(self, name: str, place: Submission) -> Marked:
        try:
            return self._judge(name, place)
        except Exception as error:
            why = error.strerror if isinstance(error, OSError) else error
            return Marked(name, self._problem, 0.0, False, False, printable(f"Not judged: {why}."))

    def _judge(self, name: str, place: Submission) -> Marked:
        if place.path.exists() and not place.path.is_file():
            raise ValueError("it is no ordinary file")
        with running(place) as runner:
            self._runners.add(runner)
            if self._is_aborted:
                self.abort()
            try:
                choice = choose(runner, self._problem, None, self._timeout)
                report, score = judge(
                    choice, self._problem, self._seed, self._up_to, is_hurried=True
                )
            finally:
                self._runners.remove(runner)
        keys = [problem.key for problem in choice.problems] or [self._problem]
        notes = [f"Problems {listed(map(str, keys))}."] * (len(keys) > 1)
        if any(problem.entry.delegates for problem in choice.problems):
            score, notes = 0.0, [*notes, "It hands the work to sudoku_dlx."]
        if not report.passed:
            is_told = report.correct or report.failures[0]._unwritten
            notes.append(verdict(report) if is_told else lead(report.failures[0]))
        notes += filter(None, (problem.doubt() for problem in choice.problems))
        notes += runner.refusals
        # Rounded down, so that only a pass is 1.
        score = math.floor(1000 * score + 1e-9) / 1000
        return Marked(name, keys[-1], score, report.correct, report.passed, " ".join(notes), report)
