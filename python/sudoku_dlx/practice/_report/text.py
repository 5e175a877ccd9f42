"""A report as text."""

from collections.abc import Sequence
from itertools import zip_longest

from sudoku_dlx._core.wording import counted
from sudoku_dlx._display.text import text_table
from sudoku_dlx.practice._judge.findings import Failure, Report
from sudoku_dlx.practice._judge.problem import Figure

from .figures import listing, pictures
from .sentences import (
    TIERS_HEADER,
    distinct,
    heading,
    is_unwritten,
    judged,
    lead,
    sequel,
    tier_row,
    to_paste,
    verdict,
)

_MOST_LINES = 32
_MORE = "For the rest, use --details or format(report, 'details')."


def report_text(report: Report, *, has_details: bool = False) -> str:
    """Text cannot fold. So it has the fault, and then as much of the rest as fits on a screen."""
    shown = distinct(report.failures)
    first, others = shown[:1], shown[1:]
    if is_unwritten(report):
        return f"{verdict(report)} {_story(first[0])}"
    # A search that is only slow has no fault to show.
    is_told = has_details or not report.correct
    head = [
        verdict(report),
        *map(_calls, report._calls),
        *map(_story, first * is_told),
        report.advice,
    ]
    about = " ".join(judged(report))
    also = [_brief(failure, first[0]) for failure in others]
    rows = [row[:-1] for row in (TIERS_HEADER, *map(tier_row, report.tiers))]
    tiers = [text_table(rows), *report._caveats] if report.tiers and not report._calls else []
    if has_details:
        return _joined([*head, *also, about, *tiers, *map(_details, first)])
    if report.correct:
        return _joined([*head, about, *tiers, _MORE * bool(first)])
    if report._calls:
        return _joined([*head, about])
    pasted = [": ".join(it) for it in map(to_paste, first) if it]
    lines = _joined(head).split("\n")
    if len(lines) + 3 > _MOST_LINES:
        lines = [line for line in lines if line][: _MOST_LINES - 3]
    room = _MOST_LINES - len(lines) - 2
    rest = [" ".join(it.split("\n")) for it in [about, *also, *pasted] if it][:room]
    return "\n".join([*lines, "", *rest, _MORE])


def failure_text(failure: Failure) -> str:
    return _joined([_story(failure), _details(failure)])


def _joined(sections: Sequence[str | None]) -> str:
    return "\n\n".join(filter(None, sections))


def _calls(call: tuple[str, str]) -> str:
    printed, answer = call
    return _joined(
        [f"It printed:\n{printed.rstrip()}" if printed else "It printed nothing.", answer]
    )


def _story(failure: Failure) -> str:
    blocks = [lead(failure), *map(_side_by_side, (listing(failure), pictures(failure)))]
    return _joined([*blocks, "\n".join(sequel(failure))])


def _brief(failure: Failure, first: Failure) -> str:
    cause = "" if failure.cause in (None, first.cause) else f"\nLikely cause: {failure.cause}"
    return f"Also, in {counted(failure.count, 'case')}: {lead(failure)}{cause}"


def _details(failure: Failure) -> str:
    parts = [
        heading(failure),
        failure.message.partition("\n")[2],
        failure.printed and f"It printed:\n{failure.printed.rstrip()}",
        ":\n".join(to_paste(failure) or ()),
    ]
    return "\n".join(filter(None, parts))


def _side_by_side(figures: Sequence[Figure]) -> str:
    columns = [[figure.title, *figure.text.splitlines()] for figure in figures]
    lines = zip_longest(*columns, fillvalue="")
    return "\n".join("  ".join(part.ljust(25) for part in line).rstrip() for line in lines)
