"""Judging all that was chosen in one program."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from .choosing import Choice
from .explaining import Explainer, failure
from .findings import Report
from .problem import Problem
from .trial import Trial

# Gives the tiers to run on a problem.
Plan = Callable[[Problem[Any]], Mapping[str, Sequence[Any]]]


def judge(
    choice: Choice,
    plan: Plan,
    *,
    is_marking: bool = False,
    is_one_case: bool = False,
    tries_edits: bool = False,
) -> tuple[Report, float]:
    """Return the report, and a score from 0 to 1."""
    if choice.defect:
        unloaded = failure(None, [], choice.defect, choice.printed, [])
        return Report([unloaded], [], _notes=(*choice.runner.refusals, *choice.notes)), 0.0
    judged = [
        _best_of(problem, plan, is_marking, is_one_case, tries_edits) for problem in choice.problems
    ]
    trials, reports, scores = zip(*judged, strict=True)
    # The last problem is the furthest along.
    last = trials[-1].problem
    is_advised = reports[-1].correct and not (last.function.delegates or is_one_case)
    own_notes = (it for part in reports for it in part._notes)
    report = Report(
        [it for report in reports for it in report.failures],
        [it for report in reports for it in report.tiers],
        tuple(trial.problem.label for trial in trials),
        last.advice(is_slow=not reports[-1].passed) if is_advised else None,
        choice.left_out,
        shape=last.shape,
        _notes=tuple(dict.fromkeys([*choice.runner.refusals, *own_notes, *choice.notes])),
        _caveats=tuple(last.caveats(reports[-1].tiers)),
    )
    if is_one_case:
        attempts = [it for trial in trials for _, it in trial.attempts]
        report = replace(report, _calls=tuple((it.printed, it.answer) for it in attempts))
    return report, fmean(scores)


def _best_of(
    chosen: Problem[Any], plan: Plan, is_marking: bool, is_one_case: bool, tries_edits: bool
) -> tuple[Trial[Any], Report, float]:
    """Code whose arguments were guessed is wrong only if it fails with every guess."""
    results = []
    for problem in (chosen, *chosen.alternatives):
        tiers, trial = plan(problem), Trial(problem, is_marking=is_marking)
        ran = list(trial.run_tiers(tiers))
        explainer = Explainer(trial, shrinks=not is_one_case)
        failures = explainer.failures()
        notes = [*problem.habits(), *problem.remarks(failures)]
        if problem.function.delegates:
            hands_on = "hands the work to sudoku_dlx, so this says nothing of your own code."
            notes.insert(0, f"{problem.label} {hands_on}")
        report = Report(failures, ran, _notes=tuple(notes))
        score = trial.score(tiers) if is_marking else 0.0
        if report.correct:
            return trial, report, score
        results.append((trial, report, score, explainer, tiers))
    trial, report, score, explainer, tiers = results[0]
    if tries_edits:
        report = replace(report, failures=explainer.with_suspects(list(report.failures), tiers))
    return trial, report, score
