"""The words of a report, which its text and its HTML share."""

import json
from collections.abc import Iterator, Sequence
from textwrap import shorten

from sudoku_dlx._core.wording import counted, listed
from sudoku_dlx.practice._judge.findings import Failure, Report, Tier, of_cell
from sudoku_dlx.practice._problems.table import PROBLEMS

from .charts import duration

TIERS_HEADER = ("Tier", "Cases", "Result", "Your time", "Reference")
_LONGEST_VARIABLES = 160


def verdict(report: Report) -> str:
    ran = sum(tier.cases for tier in report.tiers)
    failed = sum(tier.failed for tier in report.tiers)
    slow = ", ".join(tier.name for tier in report.tiers if tier.failed)
    if report.passed and report._calls:
        return "Right on this case."
    if report.passed:
        return f"Right. Passed all {counted(ran, 'case')}."
    if report.correct:
        return f"Right, but too slow on these: {slow}. It solved all {ran - failed:,} others."
    if is_unwritten(report):
        return f"Nothing is written yet in {listed(it._unwritten for it in report.failures)}."
    if not ran:
        return "Failed before the first case."
    if any(failure.kind != "timeout" for failure in report.failures):
        count = f"Wrong. Failed {failed:,} of {ran:,} cases."
        return "Wrong on this case." if report._calls else count
    if any(failure._progress == "stuck" for failure in report.failures):
        return f"Stuck in an endless loop on these: {slow}."
    if report._calls or any(failure._progress == "idle" for failure in report.failures):
        return f"Did not finish: {slow}."
    return f"Did not finish, even on these easy cases: {slow}."


def lead(failure: Failure) -> str:
    return failure.step or failure.message.partition("\n")[0]


def is_unwritten(report: Report) -> bool:
    return bool(report.failures) and all(failure._unwritten for failure in report.failures)


def distinct(failures: Sequence[Failure]) -> list[Failure]:
    """Of those that the same line makes in the same way, one is enough to show."""
    first: dict[object, Failure] = {}
    for at, failure in enumerate(failures):
        way = failure.problem, failure.kind, failure.line or -at, failure.got is True
        first.setdefault(way, failure)
    return list(first.values())


def findings(failure: Failure) -> list[str]:
    """What its test was seen to do, and where to look."""
    places = [f"line {line}{of_cell(title)}" for title, line, *_ in failure._suspects]
    look = "".join(f"Look first at {it}" for it in places[:1])
    look += ", where a small edit makes every case that was run pass" * bool(failure.fix)
    look += f". Then look at {listed(places[1:])}." if places[1:] else "." * bool(places)
    return [it for it in (failure._evidence[0], look) if it]


def variables(failure: Failure) -> str:
    """The shortest come first, since a board or a table says little here."""
    held = sorted(failure.variables.items(), key=lambda it: len(it[1]) // 20)
    said = ", ".join(f"{name} = {value}" for name, value in held if not value.startswith("[["))
    said = shorten(said, _LONGEST_VARIABLES, placeholder=" ...")
    return said and f"At line {failure.line}: {said}"


def sequel(failure: Failure) -> Iterator[str]:
    if failure.step and not failure._step_says_all:
        yield "In the end: " * bool(failure._moment) + failure.message.partition("\n")[0]
    if failure.cause:
        yield f"Likely cause: {failure.cause}"


def judged(report: Report) -> list[str]:
    left_out = f", and left out {' and '.join(report._left_out)}" if report._left_out else ""
    judged = [f"Judged {' and '.join(report.judged)}{left_out}."] if report.judged else []
    return [*judged, *report._notes]


def heading(failure: Failure) -> str:
    cases, tiers = counted(failure.count, "case"), ", ".join(failure.tiers)
    return f"This failure, {failure.kind}, came in {cases} ({tiers})." if tiers else ""


def tier_row(tier: Tier) -> tuple[str, ...]:
    wrong = tier.failed - tier._timeouts
    counts = {"failed": wrong, "timed out": tier._timeouts, "skipped": tier.skipped}
    result = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count) or "passed"
    own = "time-out" if tier._timeouts else duration(tier.seconds)
    times = (own, duration(tier.reference_seconds)) if tier.cases else ("", "")
    return f"{tier.problem}: {tier.name}", f"{tier.cases:,}", result, *times


def to_paste(failure: Failure) -> tuple[str, str] | None:
    """Its case as JSON, after the words for that."""
    if not failure.tiers or failure.problem is None:
        return None
    return PROBLEMS[failure.problem].to_paste, json.dumps(failure.board, separators=(",", ":"))
