"""Judging one entry on one problem, tier by tier, and shrinking what fails."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, Generic

from sudoku_dlx.practice._report.findings import EXAMPLES, OWN, Tier
from sudoku_dlx.practice._report.report import Failure
from sudoku_dlx.practice._run.results import Defect

from .problem import Attempt, Input, Problem

# Time-outs and runaway recursion cost too much to meet on every case.
_MOST_RUNAWAYS = 3
_MOST_GROUPS = 8
# A tier that has failed, or the shrinking of a failure, gets this many times one case's limit.
_PATIENCE = 2
# The cases that are tried again, to see whether the answer has changed.
_RETRIES = 12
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
    return Failure(
        defect.kind,
        board,
        f"{defect.message}\n{defect.traceback}".rstrip(),
        problem,
        defect.cells,
        max(1, len(tiers)),
        tuple(dict.fromkeys(tiers)),
        printed,
        defect.got,
        defect.expected,
        defect.cause,
        defect.progress,
        step=step.sentence if step else None,
        line=(step.excerpt.line or None) if step and step.excerpt else None,
        _excerpt=(*step.excerpt,) if step and step.excerpt else None,
        _moment=(step.board, step.cells) if step and step.board else None,
        _trace=step.trace if step else None,
        _items=defect.items,
        _unwritten=defect.unwritten,
        _step_says_all=bool(step and step.is_whole_story and not defect.preface),
    )


def _group(attempt: Attempt[Any]) -> object:
    return attempt.defect and (attempt.defect.kind, attempt.defect.variety)


class Trial(Generic[Input]):
    def __init__(self, problem: Problem[Input], *, is_hurried: bool = False) -> None:
        """A hurried trial ends at the first time-out after the example."""
        self._is_hurried = is_hurried
        self._problem, self._timeout = problem, problem.timeout
        # Every attempt, with its tier's name.
        self._attempts: list[tuple[str, Attempt[Input]]] = []

    def run_tiers(self, tiers: Mapping[str, Sequence[Input]]) -> Iterator[Tier]:
        problem, runaways = self._problem, 0
        for name, cases in tiers.items():
            ran = failed = timeouts = 0
            seconds = 0.0
            for case in cases if runaways < _MOST_RUNAWAYS or name == OWN else ():
                attempt = problem.attempt(case)
                self._attempts.append((name, attempt))
                ran, failed = ran + 1, failed + bool(attempt.defect)
                seconds += attempt.seconds
                if attempt.defect and (attempt.defect.is_runaway or attempt.defect.unwritten):
                    runaways += _MOST_RUNAWAYS if self._has_seen_enough() else 1
                    timeouts = int(attempt.defect.kind == "timeout")
                    break
                if failed and seconds > _PATIENCE * self._timeout:
                    break
            reference = problem.time_reference(cases[:ran])
            yield Tier(
                name, ran, seconds, reference, problem.key, failed, len(cases) - ran, timeouts
            )

    def score(self, tiers: Mapping[str, Sequence[Input]]) -> float:
        """The share of the real work that it gets right, less the share of free cases it does not.

        Each tier counts alike. So any answer that is the same for every case scores 0.
        """
        passed = {(tier, it.case) for tier, it in self._attempts if not it.defect}
        shares: dict[bool, list[float]] = {False: [], True: []}
        for tier, cases in tiers.items():
            marks = [(self._problem.is_free(case), (tier, case) in passed) for case in cases]
            for is_free in {is_free for is_free, _ in marks}:
                shares[is_free].append(fmean(mark for kind, mark in marks if kind == is_free))
        return max(0.0, fmean(shares[False] or [1]) + fmean(shares[True] or [1]) - 1)

    def failures(self) -> list[Failure]:
        groups: dict[object, list[tuple[str, Attempt[Input]]]] = {}
        for tier, attempt in self._attempts:
            if attempt.defect:
                groups.setdefault(_group(attempt), []).append((tier, attempt))
        if groups and (changed := self._changed_answer()):
            return [changed]
        found = [self._explain(members) for members in list(groups.values())[:_MOST_GROUPS]]
        # A wrong step says more than a time-out that it may have caused.
        return sorted(found, key=lambda it: it.kind == "timeout" and not it.step)

    def _has_seen_enough(self) -> bool:
        """Code that is wrong already is not worth waiting for again."""
        return any(
            not it.defect.is_runaway if it.defect else self._is_hurried and tier in EXAMPLES
            for tier, it in self._attempts
        )

    def _changed_answer(self) -> Failure | None:
        """A case whose outcome depends on the calls before it. No case then fails alone."""
        problem = self._problem
        attempts = [*problem.earlier, *(attempt for _, attempt in self._attempts)]
        quick = [it for it in attempts if it.seconds < self._timeout / 10]
        passed = [it for it in quick if not it.defect][:_RETRIES]
        failed = [it for it in quick if it.defect and not it.defect.is_runaway][:_RETRIES]
        for first in passed + failed:
            again = problem.attempt(first.case)
            if bool(again.defect) != bool(first.defect) and (
                defect := again.defect or first.defect
            ):
                order = (
                    "at first, and failed" if again.defect else "when tried again, and had failed"
                )
                preface = f"It passed this case {order} it after other calls."
                defect = problem.with_step(first.case, defect)
                defect = replace(defect, preface=preface, cells=(), cause=_STATE)
                tiers = [tier for tier, it in self._attempts if it.defect]
                return failure(problem.key, problem.shown(first.case), defect, again.printed, tiers)
        return None

    def _explain(self, members: list[tuple[str, Attempt[Input]]]) -> Failure:
        problem, alike = self._problem, [attempt for _, attempt in members]
        replayed = map(self._replayed, sorted(alike, key=lambda it: problem.size(it.case)))
        shown, defect = next(replayed)
        # Code that is only slow on the smallest case may be stuck on another.
        if defect.progress == "working":
            other = next((it for it in replayed if it[1].progress != "working"), None)
            if other and other[1].progress == "stuck":
                shown, defect = other
        if defect.can_be_replayed:
            defect = problem.with_cause(shown.case, defect, alike, [it for _, it in self._attempts])
        tiers = [tier for tier, _ in members]
        return failure(problem.key, problem.shown(shown.case), defect, shown.printed, tiers)

    def _replayed(self, attempt: Attempt[Input]) -> tuple[Attempt[Input], Defect]:
        shown = self._shrunk(attempt)
        defect = shown.defect or Defect("", None, "")
        if defect.can_be_replayed:
            defect = self._problem.with_step(shown.case, defect)
        return shown, defect

    def _shrunk(self, attempt: Attempt[Input]) -> Attempt[Input]:
        if attempt.defect and attempt.defect.is_runaway and attempt.seconds > self._timeout / 10:
            return attempt
        spent = 0.0

        def still_fails(case: Input) -> bool:
            nonlocal attempt, spent
            if spent > _PATIENCE * self._timeout:
                return False
            smaller = self._problem.attempt(case)
            # A crash also costs a new process.
            spent += smaller.seconds + 0.2 * bool(
                smaller.defect and smaller.defect.is_runaway and not smaller.defect.progress
            )
            if _group(smaller) == _group(attempt):
                attempt = smaller
            return attempt is smaller

        self._problem.shrink(attempt.case, still_fails)
        return attempt
