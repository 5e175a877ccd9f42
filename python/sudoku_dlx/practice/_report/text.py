"""A report as text."""

from collections.abc import Sequence
from itertools import zip_longest

from sudoku_dlx._core.wording import counted
from sudoku_dlx._display.text import text_table
from sudoku_dlx.practice._judge.findings import Failure, Report
from sudoku_dlx.practice._judge.problem import Figure

from . import sentences
from .figures import listing, pictures

_MOST_LINES, _CODE_LINES = 32, 7
_MORE = "For the rest, use --details or format(report, 'details')."
_FOR_THE_FIX = " For the edit, use --fix or format(report, 'fix')."
_FIX = "This edit made every case that was run pass:"
_NO_FIX = "No small edit was found that makes every case pass."


def report_text(report: Report, *, has_details: bool = False, has_fix: bool = False) -> str:
    """Text cannot fold. So it has the fault, and then as much of the rest as fits on a screen."""
    if has_fix:
        fixes = dict.fromkeys(f"{_FIX}\n{it.fix}" for it in report.failures if it.fix)
        told = fixes or [_NO_FIX] * (not report.correct and not report._calls)
        text = report_text(report, has_details=has_details).removesuffix(_FOR_THE_FIX)
        return _joined([text, *told])
    shown = sentences.distinct(report.failures)
    first, others = shown[:1], shown[1:]
    if sentences.is_unwritten(report):
        return f"{sentences.verdict(report)} {_story(first[0])}"
    # A search that is only slow has no fault to show.
    is_told = has_details or not report.correct
    head = [
        sentences.verdict(report),
        *map(_calls, report._calls),
        *map(_story, first * is_told),
        report.advice,
    ]
    about = " ".join(sentences.judged(report))
    also = [_brief(failure, first[0]) for failure in others]
    rows = [row[:-1] for row in (sentences.TIERS_HEADER, *map(sentences.tier_row, report.tiers))]
    tiers = [text_table(rows), *report._caveats] if report.tiers and not report._calls else []
    if has_details:
        return _joined([*head, *also, about, *tiers, *map(_details, first)])
    if report.correct:
        return _joined([*head, about, *tiers, _MORE * bool(first)])
    if report._calls:
        return _joined([*head, about])
    pasted = [": ".join(it) for it in map(sentences.to_paste, first) if it]
    lines = _joined(head).split("\n")
    # Blank lines go first, from the foot upward.
    for at in [at for at, line in enumerate(lines) if not line][::-1]:
        if len(lines) + 3 > _MOST_LINES:
            del lines[at]
    del lines[_MOST_LINES - 3 :]
    room = _MOST_LINES - len(lines) - 2
    rest = [" ".join(it.split("\n")) for it in [about, *also, *pasted] if it][:room]
    return "\n".join([*lines, "", *rest, _MORE + _FOR_THE_FIX * any(it.fix for it in first)])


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
    code = [_side_by_side([it]) for it in listing(failure, _CODE_LINES)]
    return _joined(
        [
            "\n".join([sentences.lead(failure), *sentences.findings(failure)]),
            "\n".join([*code, sentences.variables(failure)]).rstrip(),
            _side_by_side(pictures(failure)),
            "\n".join(sentences.sequel(failure)),
        ]
    )


def _brief(failure: Failure, first: Failure) -> str:
    cause = "" if failure.cause in (None, first.cause) else f"\nLikely cause: {failure.cause}"
    return f"Also, in {counted(failure.count, 'case')}: {sentences.lead(failure)}{cause}"


def _details(failure: Failure) -> str:
    parts = [
        sentences.heading(failure),
        failure.message.partition("\n")[2],
        failure.printed and f"It printed:\n{failure.printed.rstrip()}",
        ":\n".join(sentences.to_paste(failure) or ()),
    ]
    return "\n".join(filter(None, parts))


def _side_by_side(figures: Sequence[Figure]) -> str:
    columns = [[figure.title, *figure.text.splitlines()] for figure in figures]
    widths = [max(25, *map(len, column)) for column in columns]
    lines = zip_longest(*columns, fillvalue="")
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
