"""Turning a trial's failed cases into a few failures, each shrunk and with its first wrong step."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic

from sudoku_dlx.practice._run.results import Defect, Evidence, Excerpt, WrongStep

from .findings import Failure, Quoted, of_cell
from .problem import Attempt, Input
from .suspects import suspect
from .trial import Trial, cost_of

_MOST_GROUPS = 8
# The lines that shrinking may run: for the first failure, and for each of the others.
_SHRINKING_LINES = (1_000_000, 30_000)
# A crash costs a new process.
_LINES_A_CRASH = 200_000
# The cases that are tried again, to see whether the answer has changed, and the lines of each.
_RETRIES, _RETRY_LINES = 12, 30_000
_PRINTED = 500
_STATE = (
    "It keeps state between calls, such as a set or list on the class, a global or a default "
    "argument. Make those afresh inside the method."
)


def failure(
    problem: Any, board: Any, defect: Defect, printed: str, tiers: Sequence[str]
) -> Failure:
    """`tiers` has an entry for each case that showed the defect."""
    step = defect.step
    if step and step.is_whole_story and defect.remark:
        step = step._replace(sentence=f"{step.sentence} {defect.remark}")
    test = (step and step.test) or Evidence("", (), ())
    return Failure(
        defect.kind,
        board,
        f"{defect.message}\n{defect.traceback}".rstrip(),
        problem,
        defect.cells,
        max(1, len(tiers)),
        tuple(dict.fromkeys(tiers)),
        printed[:_PRINTED],
        defect.got,
        defect.expected,
        defect.cause or (step and step.cause),
        defect.progress,
        step=_with_cell(step) if step else None,
        line=(step.excerpt.line or None) if step and step.excerpt else None,
        _excerpt=_quoted(step.excerpt) if step and step.excerpt else None,
        _moment=(step.board, step.cells) if step and step.board else None,
        _trace=step.trace if step else None,
        variables=dict(step.variables) if step else {},
        _evidence=(test.sentence, tuple(map(_quoted, test.lines)), test.cells),
        _rings=step.rings if step else None,
        _items=defect.items,
        _unwritten=defect.unwritten,
        _step_says_all=bool(step and step.is_whole_story and not defect.preface),
    )


def _quoted(excerpt: Excerpt) -> Quoted:
    return excerpt[:4]


def _with_cell(step: WrongStep) -> str:
    if not step.excerpt:
        return step.sentence
    line = f"Line {step.excerpt.line}"
    return step.sentence.replace(f"{line} ", f"{line}{of_cell(step.excerpt.title)} ", 1)


def _group(attempt: Attempt[Any]) -> object:
    defect = attempt.defect
    is_stuck = defect and defect.progress in ("stuck", "idle")
    return defect and (defect.kind, defect.variety, is_stuck)


class Explainer(Generic[Input]):
    def __init__(self, trial: Trial[Input], *, shrinks: bool = True) -> None:
        self._problem, self._attempts, self._shrinks = trial.problem, trial.attempts, shrinks
        self._trial = trial
        # For each failure that a replay could look into, by its id: its case and its step.
        self._replayed: dict[int, tuple[Input, WrongStep | None]] = {}

    def failures(self) -> list[Failure]:
        groups: dict[object, list[tuple[str, Attempt[Input]]]] = {}
        for tier, attempt in self._attempts:
            if attempt.defect:
                groups.setdefault(_group(attempt), []).append((tier, attempt))
        if groups and (changed := self._changed_answer()):
            return [changed]
        found = [
            self._explain(members, _SHRINKING_LINES[at > 0])
            for at, members in enumerate(list(groups.values())[:_MOST_GROUPS])
        ]
        # A wrong step says more than a time-out that it may have caused.
        return sorted(found, key=lambda it: it.kind == "timeout" and not it.step)

    def with_suspects(
        self, failures: list[Failure], tiers: Mapping[str, Sequence[Input]]
    ) -> list[Failure]:
        """One search is made, from the first failure. A fix mends the others too."""
        if not failures or id(failures[0]) not in self._replayed:
            return failures
        suspects, fix = suspect(self._trial, tiers, *self._replayed[id(failures[0])])
        numbers, quoted = tuple(it.line for it in suspects), tuple(map(_quoted, suspects))
        return [
            replace(it, suspects=numbers, fix=fix, _suspects=quoted) if fix or not at else it
            for at, it in enumerate(failures)
        ]

    def _changed_answer(self) -> Failure | None:
        """A case whose outcome depends on the calls before it. No case then fails alone."""
        problem = self._problem
        attempts = [*problem.earlier, *(attempt for _, attempt in self._attempts)]
        passed = [it for it in attempts if not it.defect][:_RETRIES]
        failed = [it for it in attempts if it.defect and not it.defect.is_runaway][:_RETRIES]
        for cases in (passed, failed):
            for first in cases:
                again = problem.attempt(first.case, _RETRY_LINES)
                if again.was_cut:
                    break
                if (defect := again.defect or first.defect) and not (again.defect and first.defect):
                    return self._state_failure(again, defect)
        return None

    def _state_failure(self, again: Attempt[Input], defect: Defect) -> Failure:
        problem = self._problem
        order = "at first, and failed" if again.defect else "when tried again, and had failed"
        preface = f"It passed this case {order} it after other calls."
        defect = problem.with_step(again.case, defect)
        defect = replace(defect, preface=preface, cells=(), cause=_STATE)
        tiers = [tier for tier, it in self._attempts if it.defect]
        return failure(problem.key, problem.shown(again.case), defect, again.printed, tiers)

    def _explain(self, members: list[tuple[str, Attempt[Input]]], lines: int) -> Failure:
        problem, alike = self._problem, [attempt for _, attempt in members]
        shown = self._shrunk(min(alike, key=lambda it: problem.size(it.case)), lines)
        defect = shown.defect or Defect("", None, "")
        if defect.can_be_replayed:
            # The trial has replayed each time-out already.
            if defect.kind != "timeout" or not defect.error:
                defect = problem.with_step(shown.case, defect)
            defect = problem.with_cause(shown.case, defect, alike, [it for _, it in self._attempts])
        tiers = [tier for tier, _ in members]
        found = failure(problem.key, problem.shown(shown.case), defect, shown.printed, tiers)
        if defect.can_be_replayed and (defect.kind != "timeout" or defect.step):
            self._replayed[id(found)] = shown.case, defect.step
        return found

    def _shrunk(self, attempt: Attempt[Input], lines: int) -> Attempt[Input]:
        if not self._shrinks or (attempt.defect and attempt.defect.error == "timeout"):
            return attempt

        def still_fails(case: Input) -> bool:
            nonlocal attempt, lines
            if lines <= 0:
                return False
            # One that runs long leaves most of the lines to the others.
            smaller = self._problem.attempt(case, 1 + lines // 3)
            has_crashed = smaller.defect and smaller.defect.is_runaway and smaller.defect.error
            lines -= _LINES_A_CRASH if has_crashed else min(cost_of(smaller), smaller.lines + 1000)
            if _group(smaller) == _group(attempt):
                attempt = smaller
            return attempt is smaller

        self._problem.shrink(attempt.case, still_fails)
        return attempt
