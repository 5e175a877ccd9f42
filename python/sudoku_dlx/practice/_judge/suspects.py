"""Finding the lines that may hold a mistake, by trying small edits on the cases.

The whole search is one job, so an edit runs under the guards that the code itself did. It ends
after a count of work, so that it finds the same on any machine.
"""

import copy
import linecache
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import product
from types import FrameType
from typing import Generic, NamedTuple

from sudoku_dlx.practice._run.code import excerpt, is_ours
from sudoku_dlx.practice._run.editor import Editor, functions_of, lines_of
from sudoku_dlx.practice._run.edits import edits_of
from sudoku_dlx.practice._run.expression_edits import Material
from sudoku_dlx.practice._run.fence import sealed
from sudoku_dlx.practice._run.program import Program
from sudoku_dlx.practice._run.results import Excerpt, Outcome, Spot, WrongStep
from sudoku_dlx.practice._run.runner import Job
from sudoku_dlx.practice._run.snapshot import Snapshot
from sudoku_dlx.practice._run.source import Change, Edit, Source
from sudoku_dlx.practice._run.streams import AsksForInput
from sudoku_dlx.practice._run.tracer import LINES_A_CALL, Enough, Observer, Tracer
from sudoku_dlx.practice._run.variables import note_kinds

from .problem import Input, Problem, watched_seconds
from .trial import Trial

# Work is counted in lines run, of which two million take about a second.
_WORK, _WORK_AFTER_FIX = 2_000_000, 300_000
# What it takes to compile a byte, to hand over a case, and to print a word.
_WORK_A_BYTE, _WORK_A_CASE, _WORK_A_PRINT = 2, 200, 10
# An edit that has passed the sample may use this much more, to go through all the cases.
_WORK_TO_CONFIRM, _ONE_IN, _COUNTING_COST = 3_000_000, 16, 4
# Among this share of the cases, one that takes so many times the lines of the smaller is endless.
_ALIKE, _GROWTH = 0.9, 30
_FOLLOWED_LINES, _SPARE_LINES = 40_000, 5_000
_SAMPLES_A_TIER, _MOST_MISSES, _MOST_SUSPECTS = 3, 3, 3
# An edit on a line that the replay points at is tried as if it cost this much less.
_HEAD_START = 0.7
_BARE_RETURNS = [["return"], *(["return", it] for it in ("True", "False", "None"))]
_FAILURES = (Exception, Enough, SystemExit, AsksForInput)


class Suspicion(NamedTuple):
    suspects: tuple[Excerpt, ...] = ()
    fix: str | None = None


def suspect(
    trial: Trial[Input], tiers: Mapping[str, Sequence[Input]], case: Input, step: WrongStep | None
) -> Suspicion:
    """`case` is the smallest that failed, and `step` is where it first went wrong."""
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
    lines = [*(step.test.lines if step.test else ()), step.excerpt] if step else []
    leads = tuple(filter(None, lines))
    search = _Search(examiner, case, sample, run, [(it.filename, it.line) for it in leads])
    # An edit may take the process with it.
    found = problem.runner.run(search, watched_seconds() / 3).result
    return found or Suspicion(tuple({it[:2]: it for it in leads}.values())[:_MOST_SUSPECTS])


def _spread(cases: Sequence[Input]) -> Sequence[Input]:
    step = max(1, len(cases) // _SAMPLES_A_TIER)
    return cases[step // 2 :: step][:_SAMPLES_A_TIER]


class _Coverage(Observer):
    """The lines that a call runs, and the kinds of value that its names hold."""

    def __init__(self, kinds: dict[str, set[str]]) -> None:
        self.spots: dict[Spot, None] = {}
        # The files that are run from their top.
        self.scripts: set[str] = set()
        # The lines run in all, and until the last that had not run before.
        self.kinds, self.lines, self.until_last = kinds, 0, 0

    def on_call(self, frame: FrameType, spot: Spot | None) -> None:
        self.lines += LINES_A_CALL + 1

    def on_line(self, frame: FrameType, spot: Spot) -> None:
        self.lines += 1
        if spot not in self.spots and not is_ours(spot[0]) and linecache.getline(*spot):
            self.spots[spot], self.until_last = None, self.lines
            note_kinds(frame, self.kinds)
            if frame.f_code.co_name == "<module>" and frame.f_globals["__name__"] == "__main__":
                self.scripts.add(spot[0])


@dataclass
class _Search(Job[Suspicion], Generic[Input]):
    """Each edit meets the case, then the sample, and then all the cases that were run."""

    problem: Problem[Input]
    case: Input
    # Each with whether it had failed, the easiest first.
    sample: list[tuple[Input, bool]]
    cases_run: list[Input]
    leads: Sequence[Spot]
    # For each line, the cases that its best edit mended, less those that it broke.
    _merits: dict[Spot, int] = field(default_factory=dict)
    _sources: dict[str, Source] = field(default_factory=dict)
    _fix: str | None = None

    def prepare(self) -> None:
        self._work, self._undo, self._job = _WORK, ExitStack(), self.problem.job(self.case)
        self._job.prepare()

    def hear(self, text: str) -> None:
        self._work -= _WORK_A_PRINT + len(text) // 10
        self._job.hear(text)

    def run(self, program: Program) -> None:
        self._snapshot = Snapshot(functions_of(program), program.parts.values())
        failing = self._followed(program)
        if self._snapshot.is_whole:
            with sealed():
                self._try_all(program, failing)

    def _try_all(self, program: Program, failing: _Coverage) -> None:
        edits = sorted(self._edits(program, failing), key=self._priority)
        tried = set()
        for editor, edit in edits:
            if self._work > 0 and (editor, edit.changes) not in tried:
                tried.add((editor, edit.changes))
                with self._undo:
                    self._try(editor, edit)

    def result(self) -> Suspicion:
        # A call that had to be abandoned has not put the code back.
        self._undo.close()
        best = sorted(self._merits, key=lambda it: -self._merits[it])
        # An edit that mends only a few of the cases has mostly been lucky.
        failed = sum(has_failed for _, has_failed in self.sample)
        least = self._merits[best[0]] - 1 if self._fix else max(3, 0.7 * failed)
        spots = [it for it in best if self._merits[it] >= least]
        if not self._fix:
            spots += [*self.leads[:1], *best[:1]]
        # A line may be mended, or go wrong, for what an earlier one handed it.
        first = [(name, line) for name, line in spots[:1] if name in self._sources]
        fed = [(name, it) for name, line in first for it in self._sources[name].feeders(line)]
        spots += fed[:1] if self._fix else [*self.leads[1:2], *fed, *self.leads, *best]
        chosen = list(dict.fromkeys(spots))[:_MOST_SUSPECTS]
        return Suspicion(tuple(filter(None, map(excerpt, chosen))), self._fix)

    def _followed(self, program: Program) -> _Coverage:
        """Follow the case. Lines that a passing case does not run are leads."""
        failing = _Coverage({})
        passing = _Coverage(failing.kinds)
        # Each edit will begin with empty caches, so its lines are allowed for.
        self._snapshot.restore()
        with self._undo:
            self._undo.callback(self._snapshot.restore)
            is_endless = self._passes(program, self.case, _FOLLOWED_LINES, failing) is None
            for case in [it for it, has_failed in self.sample if not has_failed][-1:]:
                self._passes(program, case, _FOLLOWED_LINES, passing)
        # Most edits leave an endless call endless, so they get about as far as it did anything new.
        self._most_lines = _SPARE_LINES + 2 * (failing.until_last if is_endless else failing.lines)
        only_failing = [it for it in failing.spots if passing.spots and it not in passing.spots]
        # A line that only returns shows where a mistake came out, and seldom where it was made.
        leads = [*self.leads, *only_failing]
        self.leads = sorted(leads, key=lambda it: linecache.getline(*it).split() in _BARE_RETURNS)
        return failing

    def _edits(self, program: Program, failing: _Coverage) -> Iterator[tuple[Editor, Edit]]:
        for filename in dict.fromkeys(name for name, _ in failing.spots):
            ran = {line for name, line in failing.spots if name == filename}
            with suppress(SyntaxError, ValueError):
                editor = Editor(program, filename, ran, filename in failing.scripts)
                source, ran = editor.source, ran.union(*map(lines_of, editor.set_up))
                self._sources[filename] = source
                unedited = [Change(at, at, "") for at, _ in map(source.span, editor.scopes)]
                with self._undo:
                    # If it passes unedited, its file has changed since, or it goes by chance.
                    if self._mended(editor, unedited):
                        continue
                material = Material(source, ran, failing.kinds, self.problem.constants())
                yield from ((editor, it) for it in edits_of(material, editor.scopes))

    def _priority(self, candidate: tuple[Editor, Edit]) -> float:
        editor, edit = candidate
        return edit.cost - _HEAD_START * ((editor.source.filename, edit.lines[0]) in self.leads)

    def _try(self, editor: Editor, edit: Edit) -> None:
        if not (program := self._mended(editor, edit.changes)):
            return
        merit, misses = 1, 0
        for case, has_failed in self.sample:
            is_right = self._passes(program, case, 3 * self._most_lines)
            # One that runs long may only be harder, and so are those after it.
            if is_right is None or (misses := misses + (not is_right)) == _MOST_MISSES:
                break
            merit += is_right - (not has_failed)
        if not misses and not self._fix and self._passes_all(program, edit):
            self._fix = editor.source.difference(edit.changes)
            merit = 1 + max([merit, *self._merits.values()])
            # Another line may be mended as easily.
            self._work = min(self._work, _WORK_AFTER_FIX)
        for spot in ((editor.source.filename, line) for line in edit.lines):
            if merit > self._merits.get(spot, 0):
                # Of lines that do as well, the one that did so first stays ahead.
                self._merits.pop(spot, None)
                self._merits[spot] = merit

    def _mended(self, editor: Editor, changes: Sequence[Change]) -> Program | None:
        """The edited program, if it passes the case."""
        tracer, compiled = Tracer(_FOLLOWED_LINES, is_wary=True), editor.bytes_compiled
        program = None
        self._undo.callback(self._snapshot.restore)
        with suppress(*_FAILURES), tracer.tracing():
            program = editor.edited(changes, self._undo)
        self._work -= _WORK_A_BYTE * (editor.bytes_compiled - compiled) + _WORK_A_CASE
        self._work -= tracer.route.lines_run + self._snapshot.size // 8
        return program if program and self._passes(program, self.case, self._most_lines) else None

    def _passes_all(self, program: Program, edit: Edit) -> bool:
        """Counting lines is slow. Where no `while` can run on, some cases stand for the others."""
        cases, start, longest = sorted(self.cases_run, key=self.problem.size), self._work, 0
        adds_while = any("while" in change.text for change in edit.changes)
        counted = cases if self.problem.function.has_while or adds_while else cases[::_ONE_IN]
        for at, case in enumerate(cases if counted is cases else [*counted, *cases]):
            if at == len(counted):
                self._work -= (start - self._work) * _ONE_IN // _COUNTING_COST
            before, most_lines = self._work, self._work + _WORK_TO_CONFIRM
            if at < _ALIKE * len(counted):
                most_lines = min(most_lines, _GROWTH * (longest + self._most_lines))
            if most_lines <= 0 or not self._passes(program, case, most_lines * (at < len(counted))):
                # It will catch the next such edit at once.
                self.sample.insert(0, (case, False))
                return False
            longest = max(longest, before - self._work)
        return True

    def _passes(
        self, program: Program, case: Input, most_lines: int, observer: Observer | None = None
    ) -> bool | None:
        """It is None if the lines ran out. With 0, they are not counted."""
        self._job, is_right = self.problem.job(case), False
        tracer = Tracer(most_lines, observer, is_wary=True)
        program.type_in(self._job.prepare())
        with suppress(*_FAILURES):
            with tracer.tracing() if most_lines else nullcontext():
                self._job.run(program)
            attempt = self.problem.judged(case, Outcome(self._job.result(), None, 0.0))
            is_right = not attempt.defect and not attempt.was_cut
        self._work -= tracer.route.lines_run + _WORK_A_CASE
        return None if tracer.route.lines_run >= most_lines > 0 else is_right
