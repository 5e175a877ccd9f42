"""Judging a class's files, each in a process of its own."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from sudoku_dlx._batch.columns import Columns
from sudoku_dlx._core.progress import Reporter, progress_bar
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._core.wording import listed, printable

from ._judge.choosing import choose
from ._judge.judging import judge
from ._judge.problem import Key
from ._judge.search import Request
from ._planning import Planner, checked_request
from ._problems.table import KINDS
from ._report.report import Report
from ._report.sentences import lead, verdict
from ._run.child import ChildRunner
from ._run.placement import runner_for
from ._run.runner import Runner
from ._run.system import has_threads
from ._submissions import HandedIn, Paths, modules_imported, submissions_in


class Marked(NamedTuple):
    """One file's row, and its report unless it could not be judged."""

    file: str
    problem: Key | None
    score: float | None
    correct: bool
    passed: bool
    note: str
    report: Report | None = None
    # All that there is to say of why not.
    refusal: str = ""


@public
def grade(
    paths: Paths,
    *,
    problem: int | str | None = None,
    up_to: str | None = None,
    seed: int = 0,
    timeout: float = 2.0,
    progress: bool = False,
    shape: str | None = None,
    function: str | None = None,
    boards: Iterable[Puzzle] = (),
) -> Columns:
    """Judge each .py file and notebook of a folder, or each file given, on every core.

    The columns are file, problem, score, correct, passed and note. The score is 1 for code that
    passes every tier up to `up_to`, and 0 for code that does nothing, always gives one answer, or
    calls this package's solvers. It is None for a file that cannot be judged, and the note says
    why. The other arguments are as in check.
    """
    request = checked_request(problem, function, shape, timeout)
    planner = Planner(problem, seed, up_to, boards)
    return as_columns([*mark_all(submissions_in(paths), request, planner, progress).values()])


def as_columns(rows: list[Marked]) -> Columns:
    return Columns({name: [getattr(row, name) for row in rows] for name in Marked._fields[:-2]})


def mark_all(
    files: Sequence[HandedIn],
    request: Request,
    planner: Planner,
    progress: bool,
    *,
    tries_edits: bool = False,
) -> dict[int, Marked]:
    """Return the rows by the files' indexes. A student's helper has none."""
    planner.check_tier()
    marker = _Marker(request, planner, tries_edits)
    bar = progress_bar(len(files), "files") if progress else nullcontext(int)
    with bar as report:
        rows = list((_on_every_core if has_threads() else _in_turn)(marker, files, report))
    helpers = set(_helpers(files, rows))
    return {at: row for at, row in enumerate(rows) if at not in helpers}


def _helpers(files: Sequence[HandedIn], rows: Sequence[Marked]) -> Iterator[int]:
    """Those that another of the student's files imports, unless only they could be judged."""
    students: dict[Path, list[int]] = defaultdict(list)
    for at, file in enumerate(files):
        students[file.place.own].append(at)
    for own in (it for it in students.values() if len(it) > 1):
        imported = {at: modules_imported(files[at].place) for at in own}
        for at in own:
            name, mine = files[at].place.path.stem, rows[at]
            users = [
                rows[it]
                for it in own
                if name in imported[it] and files[it].place.path.stem not in imported[at]
            ]
            is_covered = any(mine.score is None or it.problem == mine.problem for it in users)
            if is_covered or (name == "__init__" and mine.score is None):
                yield at


def _in_turn(marker: "_Marker", files: Sequence[HandedIn], report: Reporter) -> Iterator[Marked]:
    for done, file in enumerate(files, start=1):
        yield marker.mark(file)
        report(done)


def _on_every_core(
    marker: "_Marker", files: Sequence[HandedIn], report: Reporter
) -> Iterator[Marked]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            waiting = {*(futures := [pool.submit(marker.mark, file) for file in files])}
            while waiting:
                # A wait with no time-out would not see Ctrl-C on Windows.
                waiting = wait(waiting, timeout=0.1).not_done
                report(len(files) - len(waiting))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            marker.abort()
    return (future.result() for future in futures)


class _Marker:
    def __init__(self, request: Request, planner: Planner, tries_edits: bool) -> None:
        self._request, self._planner, self._tries_edits = request, planner, tries_edits
        self._runners: set[Runner] = set()
        self._is_aborted = False

    def abort(self) -> None:
        self._is_aborted = True
        for runner in self._runners.copy():
            if isinstance(runner, ChildRunner):
                runner.abort()

    def mark(self, file: HandedIn) -> Marked:
        try:
            return self._judge(file)
        except Exception as error:
            refusal = printable(f"Not judged: {getattr(error, 'strerror', None) or error}")
            note = refusal.partition("\n")[0].removesuffix(".") + "."
            return Marked(file.name, self._request.problem, None, False, False, note, None, refusal)

    def _judge(self, file: HandedIn) -> Marked:
        if file.fault or (file.place.path.exists() and not file.place.path.is_file()):
            raise ValueError(file.fault or "it is no ordinary file")
        with runner_for(file.place) as runner:
            self._runners.add(runner)
            if self._is_aborted:
                self.abort()
            try:
                choice = choose(runner, KINDS, self._request)
                plan = self._planner.plan_for(choice)
                found, score = judge(choice, plan, is_marking=True, tries_edits=self._tries_edits)
            finally:
                self._runners.remove(runner)
        report = Report.of(found)
        keys: list[Key | None] = [problem.key for problem in choice.problems]
        keys = keys or [self._request.problem]
        notes = [f"Problems {listed(map(str, keys))}."] * (len(keys) > 1)
        if any(problem.function.delegates for problem in choice.problems):
            score, notes = 0.0, [*notes, "It hands the work to sudoku_dlx."]
        if not report.passed:
            is_told = report.correct or report.failures[0]._unwritten
            notes.append(verdict(report) if is_told else lead(report.failures[0]))
        notes += choice.warnings
        notes += runner.refusals
        # Rounded down, so that only a pass is 1.
        score = math.floor(1000 * score + 1e-9) / 1000
        note = " ".join(it if it.endswith(".") else f"{it}." for it in notes)
        return Marked(file.name, keys[-1], score, report.correct, report.passed, note, report)
