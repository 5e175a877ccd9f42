"""Finding the lines that may hold a mistake, by trying small edits on the cases.

The whole search is one job, so an edit runs under the guards that the code itself did. It ends
after a count of work, so that it finds the same on any machine.
"""

import ast
import copy
import linecache
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import product
from types import FrameType
from typing import Any, Generic, NamedTuple

from sudoku_dlx.practice._run.code import excerpt, is_ours
from sudoku_dlx.practice._run.editor import Editor
from sudoku_dlx.practice._run.edits import edits_of
from sudoku_dlx.practice._run.program import Program
from sudoku_dlx.practice._run.results import Excerpt, Outcome, Spot
from sudoku_dlx.practice._run.source import Change, Edit
from sudoku_dlx.practice._run.streams import AsksForInput
from sudoku_dlx.practice._run.tracer import Enough, Observer, Tracer
from sudoku_dlx.practice._run.variables import note_kinds

from .problem import Input, Problem, watched_seconds
from .trial import Trial

# Work is counted in lines run, of which two million take about a second. Compiling a byte and
# handing over a case each count as some lines too.
_WORK, _WORK_A_BYTE, _WORK_A_CASE = 2_000_000, 2, 200
# An edit that has passed the sample may use this much more, to go through all the cases.
_WORK_TO_CONFIRM, _ONE_IN, _COUNTING_COST = 3_000_000, 16, 4
# A case that takes this many times the lines of any smaller one is taken to be endless.
_GROWTH = 60
_WORK_AFTER_FIX = 300_000
_FOLLOWED_LINES, _SPARE_LINES = 40_000, 5_000
_SAMPLES_A_TIER, _MOST_MISSES, _LUCK, _MOST_SUSPECTS = 3, 3, 2, 3
_FAILURES = (Exception, Enough, SystemExit, AsksForInput)


class Suspicion(NamedTuple):
    suspects: tuple[Excerpt, ...] = ()
    fix: str | None = None


def suspect(
    trial: Trial[Input], tiers: Mapping[str, Sequence[Input]], case: Input, leads: Sequence[Spot]
) -> Suspicion:
    """`case` is the smallest that failed, and `leads` are the lines that its replay points at."""
    problem = trial.problem
    groups: dict[tuple[bool, str], list[Input]] = defaultdict(list)
    for tier, attempt in trial.attempts:
        if not attempt.defect or attempt.defect.progress != "working":
            groups[bool(attempt.defect), tier].append(attempt.case)
    run = [it for cases in groups.values() for it in cases]
    # A run that ended early has too few cases to tell a fix from a fluke.
    for tier in tiers.keys() - {tier for _, tier in groups} - {*problem.costly_tiers}:
        groups[True, tier] = list(tiers[tier])
    sample = [
        (it, has_failed)
        for tier, has_failed in product(tiers, (False, True))
        for it in _spread(groups[has_failed, tier])
    ]
    # It goes to where the code runs, and needs only to make jobs and judge them.
    examiner = copy.copy(problem)
    del examiner.runner, examiner.earlier, examiner.alternatives
    search = _Search(examiner, case, sample, run, leads)
    return problem.runner.run(search, watched_seconds() / 2).result or Suspicion()


def _spread(cases: Sequence[Input]) -> Sequence[Input]:
    step = max(1, len(cases) // _SAMPLES_A_TIER)
    return cases[step // 2 :: step][:_SAMPLES_A_TIER]


class _Coverage(Observer):
    """The lines that a call runs, and the kinds of value that its names hold."""

    def __init__(self, kinds: dict[str, set[str]]) -> None:
        self.spots: dict[Spot, None] = {}
        self.scripts: set[str] = set()
        # The lines run in all, and until the last that had not run before.
        self._kinds, self.lines, self.until_last = kinds, 0, 0

    def on_line(self, frame: FrameType, spot: Spot) -> None:
        self.lines += 1
        if spot not in self.spots and not is_ours(spot[0]) and linecache.getline(*spot):
            self.spots[spot], self.until_last = None, self.lines
            note_kinds(frame, self._kinds)
            if frame.f_code.co_name == "<module>" and frame.f_globals["__name__"] == "__main__":
                self.scripts.add(spot[0])


@dataclass
class _Search(Generic[Input]):
    """A Job. Each edit meets the case, then the sample, and then all the cases that were run."""

    problem: Problem[Input]
    case: Input
    # Each with whether it had failed, the easiest first.
    sample: list[tuple[Input, bool]]
    cases_run: list[Input]
    leads: Sequence[Spot]
    # For each line, how well its best edit did.
    _merits: dict[Spot, int] = field(default_factory=dict)
    _fix: str | None = None

    def prepare(self) -> None:
        self._work, self._undo = _WORK, ExitStack()

    def hear(self, text: str) -> None:
        """Each case's own job hears it."""

    def run(self, program: Program) -> None:
        kinds: dict[str, set[str]] = {}
        failing, passing = _Coverage(kinds), _Coverage(kinds)
        is_endless = self._passes(program, self.case, _FOLLOWED_LINES, failing) is None
        # Most edits leave an endless call endless, so they get about as far as it did anything new.
        self._most_lines = _SPARE_LINES + 2 * (failing.until_last if is_endless else failing.lines)
        for case in [it for it, has_failed in self.sample if not has_failed][-1:]:
            self._passes(program, case, _FOLLOWED_LINES, passing)
        only_failing = [it for it in failing.spots if passing.spots and it not in passing.spots]
        self.leads = [*self.leads, *only_failing]
        edits = sorted(self._edits(program, failing, kinds), key=self._priority)
        tried = set()
        for editor, edit in edits:
            if self._work > 0 and (editor, edit.changes) not in tried:
                tried.add((editor, edit.changes))
                self._try(editor, edit)

    def result(self) -> Suspicion:
        # A call that had to be abandoned has not put the code back.
        self._undo.close()
        best = sorted(self._merits, key=lambda it: -self._merits[it])
        # An edit that mends only a case or two has mostly been lucky.
        least = self._merits[best[0]] - 1 if self._fix else _LUCK + 1
        spots = [it for it in best if self._merits[it] >= least]
        spots += [] if self._fix else [*self.leads[:2], *best, *self.leads]
        chosen = list(dict.fromkeys(spots))[:_MOST_SUSPECTS]
        return Suspicion(tuple(filter(None, map(excerpt, chosen))), self._fix)

    def _edits(
        self, program: Program, failing: _Coverage, kinds: dict[str, set[str]]
    ) -> Iterator[tuple[Editor, Edit]]:
        for filename in dict.fromkeys(name for name, _ in failing.spots):
            lines = {line for name, line in failing.spots if name == filename}
            with suppress(SyntaxError, ValueError):
                editor = Editor(program, filename, lines, filename in failing.scripts)
                source = editor.source
                lines |= {
                    it.lineno
                    for top in editor.set_up
                    for it in ast.walk(top)
                    if isinstance(it, ast.stmt)
                }
                # If it passes unedited, its file has changed since, or it goes by chance.
                unedited = [Change(at, at, "") for at, _ in map(source.span, editor.scopes)]
                with self._undo:
                    edited = self._edited(editor, unedited)
                    if edited and self._passes(edited, self.case, self._most_lines):
                        continue
                edits = edits_of(source, editor.scopes, lines, kinds, self.problem.constants())
                yield from ((editor, it) for it in edits)

    def _priority(self, candidate: tuple[Editor, Edit]) -> float:
        editor, edit = candidate
        return edit.cost - 0.7 * ((editor.source.filename, edit.lines[0]) in self.leads)

    def _try(self, editor: Editor, edit: Edit) -> None:
        with self._undo:
            program = self._edited(editor, edit.changes)
            if not program or not self._passes(program, self.case, self._most_lines):
                return
            merit, misses = 1, 0
            for case, has_failed in self.sample:
                is_right = self._passes(program, case, 3 * self._most_lines)
                # One that runs long may only be harder, and so are those after it.
                if is_right is None or (misses := misses + (not is_right)) == _MOST_MISSES:
                    break
                merit += is_right - (not has_failed)
            if not misses and not self._fix and self._passes_all(program):
                self._fix, merit = editor.source.difference(edit.changes), merit + 1
                # Another line may be mended as easily.
                self._work = min(self._work, _WORK_AFTER_FIX)
        for line in edit.lines:
            spot = editor.source.filename, line
            if merit > self._merits.get(spot, 0):
                # Of lines that do as well, the one that did so first stays ahead.
                self._merits.pop(spot, None)
                self._merits[spot] = merit

    def _passes_all(self, program: Program) -> bool:
        """Counting lines is slow. Where no `while` can run on, some cases stand for the others."""
        cases, start, longest = sorted(self.cases_run, key=self.problem.size), self._work, 0
        counted = cases if self.problem.function.has_while else cases[::_ONE_IN]
        for at, case in enumerate(cases if counted is cases else [*counted, *cases]):
            if at == len(counted):
                self._work -= (start - self._work) * _ONE_IN // _COUNTING_COST
            before = self._work
            most_lines = min(before + _WORK_TO_CONFIRM, _GROWTH * (longest + self._most_lines))
            if most_lines <= 0 or not self._passes(program, case, most_lines * (at < len(counted))):
                # It will catch the next such edit at once.
                self.sample.insert(0, (case, False))
                return False
            longest = max(longest, before - self._work)
        return True

    def _edited(self, editor: Editor, changes: Sequence[Change]) -> Program | None:
        tracer = Tracer(_FOLLOWED_LINES)
        self._work -= _WORK_A_CASE
        try:
            finish, size = editor.make(changes, self._undo)
            self._work -= _WORK_A_BYTE * size
            with tracer.tracing():
                return finish()
        except _FAILURES:
            return None
        finally:
            self._work -= tracer.route.lines_run

    def _passes(
        self, program: Program, case: Input, most_lines: int, observer: Observer | None = None
    ) -> bool | None:
        """It is None if the lines ran out. With 0, they are not counted."""
        job, tracer, is_right = self.problem.job(case), Tracer(most_lines, observer), False
        program.get_ready(job)
        with suppress(*_FAILURES):
            with tracer.tracing() if most_lines else nullcontext():
                job.run(program)
            attempt = self.problem.judged(case, Outcome(job.result(), None, 0.0))
            is_right = not attempt.defect and not attempt.was_cut
        self._work -= tracer.route.lines_run + _WORK_A_CASE
        return None if tracer.route.lines_run >= most_lines > 0 else is_right
