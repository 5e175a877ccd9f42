"""A report as text and as HTML."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest

from sudoku_dlx._core.wording import counted, listed
from sudoku_dlx._display.html import folded, table
from sudoku_dlx._display.text import text_table
from sudoku_dlx._trace.player import NOTEBOOK_BYTES

from .charts import duration
from .figures import MONOSPACE, Figure, listing, pictures
from .findings import ON_MATRICES, SEVENTEEN, Failure, Report, Tier

_HEADER = ("Tier", "Cases", "Result", "Your time", "Reference")
# The players of one report share this. The rest of an output is for its words and pictures.
_PLAYERS_BYTES = NOTEBOOK_BYTES * 2 // 3
_EASY_SEVENTEEN = (
    f'The tier "{SEVENTEEN}" is one easy puzzle of that kind, shuffled. Others take far longer: '
    "practice.compare tries a fair sample."
)


def report_text(report: Report) -> str:
    """Text cannot fold, so the other failures are brief and the details come last."""
    shown = _distinct(report.failures)
    first, others = shown[:1], shown[1:]
    if _is_unwritten(report):
        return f"{verdict(report)} {_story_text(first[0])}"
    rows = [row[:-1] for row in (_HEADER, *map(_row, report.tiers))]
    sections = [
        verdict(report),
        *map(_story_text, first),
        *(_brief_text(failure, first[0]) for failure in others),
        report.advice,
        "\n".join(_judged(report)),
        text_table(rows) if report.tiers else "",
        *_caveats(report),
        *map(_details_text, first),
    ]
    return "\n\n".join(filter(None, sections))


def report_html(report: Report) -> str:
    if _is_unwritten(report):
        first = report.failures[0]
        code = "".join(map(_figure_html, listing(first)))
        return f"<div><h4>{escape(verdict(report))}</h4>{_paragraphs([lead(first)])}{code}</div>"
    tiers = table(_HEADER, map(_row, report.tiers)) + _paragraphs(_caveats(report))
    shown = _distinct(report.failures)
    room = _PLAYERS_BYTES // max(1, sum(it._trace is not None for it in shown))
    parts = [
        f"<h4>{escape(verdict(report))}</h4>",
        *(failure_html(it, room) for it in shown[:1]),
        *(folded(f"Also: {lead(it)}", failure_html(it, room)) for it in shown[1:]),
        _paragraphs([report.advice or "", " ".join(_judged(report))]),
        folded("Tiers and times", tiers) if report.tiers else "",
    ]
    return f"<div>{''.join(parts)}</div>"


def failure_text(failure: Failure) -> str:
    return "\n\n".join(filter(None, [_story_text(failure), _details_text(failure)]))


def failure_html(failure: Failure, room: int = _PLAYERS_BYTES) -> str:
    player = "" if failure._trace is None else failure._trace._player_within(room)
    boards = pictures(failure)
    details = [
        _paragraphs([_heading(failure)]),
        *map(_figure_html, boards[1:]),
        _pre(failure.message.partition("\n")[2]),
        f"<p>It printed:</p>{_pre(failure.printed)}" if failure.printed else "",
        f"<p>{_paste(failure)}:</p>{_pre(_json(failure))}" if failure.tiers else "",
    ]
    parts = [
        f"<p><b>{escape(lead(failure))}</b></p>",
        *map(_figure_html, [*boards[:1], *listing(failure)]),
        _paragraphs(list(_sequel(failure))),
        folded("Open it in the player", player) if player else "",
        folded("Details", "".join(details)),
    ]
    return f'<div style="margin-bottom:1em">{"".join(parts)}</div>'


def verdict(report: Report) -> str:
    ran = sum(tier.cases for tier in report.tiers)
    failed = sum(tier.failed for tier in report.tiers)
    slow = ", ".join(tier.name for tier in report.tiers if tier.failed)
    if report.passed:
        return f"Right. Passed all {counted(ran, 'case')}."
    if report.correct:
        return f"Right, but too slow on these: {slow}. It solved all {ran - failed:,} others."
    if _is_unwritten(report):
        return f"Nothing is written yet in {listed(it._unwritten for it in report.failures)}."
    if not ran:
        return "Failed before the first case."
    if any(failure.kind != "timeout" for failure in report.failures):
        return f"Wrong. Failed {failed:,} of {ran:,} cases."
    if any(failure._progress == "stuck" for failure in report.failures):
        return f"Stuck in an endless loop on these: {slow}."
    first_tiers = {tier.problem: tier for tier in reversed(report.tiers)}.values()
    if any(tier.failed for tier in first_tiers):
        return f"Timed out even on the simplest cases, so look for an endless loop: {slow}."
    return f"Too slow even for easy cases. It timed out on these: {slow}."


def lead(failure: Failure) -> str:
    return failure.step or failure.message.partition("\n")[0]


def _is_unwritten(report: Report) -> bool:
    return bool(report.failures) and all(failure._unwritten for failure in report.failures)


def _distinct(failures: Sequence[Failure]) -> list[Failure]:
    """Of those that the same line makes in the same way, one is enough to show."""
    first: dict[object, Failure] = {}
    for at, failure in enumerate(failures):
        first.setdefault(
            (failure.problem, failure.kind, failure.line or -at, failure.got is True), failure
        )
    return list(first.values())


def _sequel(failure: Failure) -> Iterator[str]:
    if failure.step and not failure._step_says_all:
        yield "In the end: " * bool(failure._moment) + failure.message.partition("\n")[0]
    if failure.cause:
        yield f"Likely cause: {failure.cause}"


def _story_text(failure: Failure) -> str:
    blocks = [lead(failure), *map(_side_by_side, (listing(failure), pictures(failure)))]
    return "\n\n".join(filter(None, [*blocks, "\n".join(_sequel(failure))]))


def _brief_text(failure: Failure, first: Failure) -> str:
    cause = "" if failure.cause in (None, first.cause) else f"\nLikely cause: {failure.cause}"
    return f"Also, in {counted(failure.count, 'case')}: {lead(failure)}{cause}"


def _details_text(failure: Failure) -> str:
    parts = [
        _heading(failure),
        failure.message.partition("\n")[2],
        failure.printed and f"It printed:\n{failure.printed.rstrip()}",
        f"{_paste(failure)}:\n{_json(failure)}" if failure.tiers else "",
    ]
    return "\n".join(filter(None, parts))


def _side_by_side(figures: Sequence[Figure]) -> str:
    columns = [[figure.title, *figure.text.splitlines()] for figure in figures]
    lines = zip_longest(*columns, fillvalue="")
    return "\n".join("  ".join(part.ljust(25) for part in line).rstrip() for line in lines)


def _figure_html(figure: Figure) -> str:
    style = "display:inline-block;vertical-align:top;max-width:100%;margin-right:1.5em"
    return f'<div style="{style}"><small>{escape(figure.title)}</small><br>{figure.html}</div>'


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def _judged(report: Report) -> list[str]:
    left_out = f", and left out {' and '.join(report._left_out)}" if report._left_out else ""
    judged = [f"Judged {' and '.join(report.judged)}{left_out}."] if report.judged else []
    return [*judged, *report._notes]


def _caveats(report: Report) -> list[str]:
    passed = any(it.name == SEVENTEEN and it.cases and not it.failed for it in report.tiers)
    return [_EASY_SEVENTEEN] * passed


def _heading(failure: Failure) -> str:
    cases, tiers = counted(failure.count, "case"), ", ".join(failure.tiers)
    return f"This failure, {failure.kind}, came in {cases} ({tiers})." if tiers else ""


def _row(tier: Tier) -> tuple[str, ...]:
    counts = {
        "failed": tier.failed - tier._timeouts,
        "timed out": tier._timeouts,
        "skipped": tier.skipped,
    }
    result = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count) or "passed"
    own = "time-out" if tier._timeouts else duration(tier.seconds)
    times = (own, duration(tier.reference_seconds)) if tier.cases else ("", "")
    return f"{tier.problem}: {tier.name}", f"{tier.cases:,}", result, *times


def _paste(failure: Failure) -> str:
    is_matrix = failure.problem in ON_MATRICES
    return "Its items and options" if is_matrix else "To paste into LeetCode's test box"


def _json(failure: Failure) -> str:
    return json.dumps(failure.board, separators=(",", ":"))


def _pre(text: str) -> str:
    style = f"{MONOSPACE};white-space:pre-wrap;overflow-wrap:anywhere"
    return f'<pre style="{style}">{escape(text)}</pre>' if text else ""
