"""Running one function on one problem, tier by tier.

A mark goes by cases, and a time-out by the processor's seconds, so a busy machine changes neither.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, Generic

from .findings import EXAMPLE, OWN, Tier
from .problem import Attempt, Input, Problem

# Time-outs and runaway recursion cost too much to meet on every case.
_MOST_RUNAWAYS = 3


def cost_of(attempt: Attempt[Any]) -> int:
    """Its lines, and about as many more as handing over the case and wording an exception take."""
    has_raised = attempt.defect and attempt.defect.error
    return attempt.lines + (10_000 if has_raised else 100)


class Trial(Generic[Input]):
    def __init__(self, problem: Problem[Input], *, is_marking: bool = False) -> None:
        """A mark needs every case that can be afforded, and a report only enough for the fault."""
        self.problem, self._is_marking = problem, is_marking
        # Every attempt, with its tier's name.
        self.attempts: list[tuple[str, Attempt[Input]]] = []
        self._is_wrong, self._is_over, self._runaways = False, False, 0
        self._is_past_example = False
        # The seconds are a last resort, for code that sleeps or works in a library.
        self._lines_left, self._seconds_left = problem.lines_once_wrong, problem.timeout

    def run_tiers(self, tiers: Mapping[str, Sequence[Input]]) -> Iterator[Tier]:
        problem = self.problem
        for name, cases in tiers.items():
            attempts = list(self._run_tier(name, cases))
            self._is_past_example |= name == EXAMPLE
            defects = [it.defect for it in attempts if it.defect]
            yield Tier(
                name,
                len(attempts),
                sum(it.seconds for it in attempts),
                problem.time_reference(cases[: len(attempts)]),
                problem.key,
                failed=len(defects),
                skipped=len(cases) - len(attempts),
                _timeouts=sum(it.kind == "timeout" for it in defects),
            )

    def score(self, tiers: Mapping[str, Sequence[Input]]) -> float:
        """The share of the real work that it gets right, less the share of free cases it does not.

        Each tier counts alike. So any answer that is the same for every case scores 0.
        """
        passed = {(tier, it.case) for tier, it in self.attempts if not it.defect}
        shares: dict[bool, list[float]] = {False: [], True: []}
        for tier, cases in tiers.items():
            marks = [(self.problem.is_free(case), (tier, case) in passed) for case in cases]
            for is_free in {is_free for is_free, _ in marks}:
                shares[is_free].append(fmean(mark for kind, mark in marks if kind == is_free))
        return max(0.0, fmean(shares[False] or [1]) + fmean(shares[True] or [1]) - 1)

    def _run_tier(self, name: str, cases: Sequence[Input]) -> Iterator[Attempt[Input]]:
        done = 0
        while done < len(cases):
            is_brief = self._is_wrong and not self._is_marking and name != OWN
            if (self._is_over and name != OWN) or (is_brief and name in self.problem.costly_tiers):
                return
            for attempt in self.problem.attempts(cases[done:], self._lines_left * is_brief):
                self._lines_left -= cost_of(attempt) * is_brief
                self._seconds_left -= attempt.seconds * is_brief
                self._is_over |= attempt.was_cut or min(self._lines_left, self._seconds_left) <= 0
                if attempt.was_cut:
                    return
                attempt, done = self._with_diagnosis(attempt), done + 1
                self.attempts.append((name, attempt))
                yield attempt
                if attempt.defect and attempt.defect.is_runaway:
                    return

    def _with_diagnosis(self, attempt: Attempt[Input]) -> Attempt[Input]:
        """Whether to go on after a time-out depends on whether the code was only slow."""
        if not (defect := attempt.defect):
            return attempt
        if defect.lack:
            raise TypeError(f"{self.problem.label} needs {defect.lack}")
        is_slow = False
        if defect.kind == "timeout" and defect.can_be_replayed and not defect.progress:
            defect = self.problem.with_step(attempt.case, defect)
            is_slow = defect.progress in (None, "working")
        self._runaways += defect.is_runaway
        is_enough = not is_slow or self._is_wrong or (self._is_marking and self._is_past_example)
        self._is_over |= defect.is_runaway and (is_enough or self._runaways >= _MOST_RUNAWAYS)
        self._is_wrong |= not is_slow
        return replace(attempt, defect=defect)
