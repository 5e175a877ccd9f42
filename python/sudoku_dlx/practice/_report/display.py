"""A report as text and as HTML."""

import json
from html import escape
from itertools import product

from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import counted
from sudoku_dlx._display.html import image, table
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._display.text import grid_text, text_table
from sudoku_dlx._native import Grid, solved_from
from sudoku_dlx.practice._run.results import Board

from .charts import duration
from .findings import SEVENTEEN, Failure, Report, Tier

_HEADER = ("Tier", "Cases", "Result", "Your time", "Reference")
_TITLES = {36: "isValidSudoku", 37: "solveSudoku", None: "The file"}
_EASY_SEVENTEEN = (
    f'The tier "{SEVENTEEN}" is one easy puzzle of that kind, shuffled. Others take far longer: '
    "practice.compare tries a fair sample."
)

# A title, a grid, the cells at fault, and those that differ from the expected ones.
_Panel = tuple[str, Grid, tuple[Cell, ...], list[Cell]]


def report_text(report: Report) -> str:
    tiers = text_table([_HEADER, *map(_row, report.tiers)]) if report.tiers else ""
    sections = [
        "\n".join([_verdict(report), *_judged(report)]),
        *map(failure_text, report.failures),
        tiers,
    ]
    return "\n\n".join(filter(None, [*sections, *_afterword(report)]))


def report_html(report: Report) -> str:
    failures = "".join(map(failure_html, report.failures))
    tiers = table(_HEADER, map(_row, report.tiers)) if report.tiers else ""
    judged, afterword = (
        "".join(f"<p>{escape(line)}</p>" for line in lines)
        for lines in (_judged(report), _afterword(report))
    )
    return f"<div><h4>{escape(_verdict(report))}</h4>{judged}{failures}{tiers}{afterword}</div>"


def failure_text(failure: Failure) -> str:
    sentence, _, detail = failure.message.partition("\n")
    parts = [
        _heading(failure),
        sentence,
        detail,
        failure.cause and f"Likely cause: {failure.cause}",
    ]
    if failure.tiers:
        columns = [
            [title, *grid_text(grid, {*faulty, *differing}).splitlines()]
            for title, grid, faulty, differing in _panels(failure)
        ]
        lines = (
            "  ".join(part.ljust(25) for part in line).rstrip()
            for line in zip(*columns, strict=True)
        )
        parts += [*lines, _json(failure)]
    return "\n".join(filter(None, [*parts, failure.printed and f"It printed:\n{failure.printed}"]))


def failure_html(failure: Failure) -> str:
    sentence, _, detail = failure.message.partition("\n")
    parts = [f"<p><b>{escape(_heading(failure))}</b><br>{escape(sentence)}</p>", _pre(detail)]
    if failure.cause:
        parts.append(f"<p><b>Likely cause:</b> {escape(failure.cause)}</p>")
    if failure.tiers:
        parts += [
            f'<div style="display:inline-block;margin-right:1em">{escape(title)}<br>'
            f"{image(draw(grid, Marks(faulty=faulty, shaded=differing, numbered_from=0)))}</div>"
            for title, grid, faulty, differing in _panels(failure)
        ]
        parts += ["<p>To paste into LeetCode's test box:</p>", _pre(_json(failure))]
    if failure.printed:
        parts += ["<p>It printed:</p>", _pre(failure.printed)]
    return f"<div>{''.join(parts)}</div>"


def _panels(failure: Failure) -> list[_Panel]:
    """The board, or else what the code made of it beside what it should have."""
    puzzle, got, expected = Grid(failure.board), failure.got, failure.expected
    if not isinstance(got, list) or not isinstance(expected, list):
        title = f"Got {got}, expected {expected}" if got is not None else "The board"
        return [(title, puzzle, failure.cells, [])]
    differing = [
        (row, col)
        for row, col in product(range(9), repeat=2)
        if got[row][col] != expected[row][col]
    ]
    return [
        ("Got", solved_from(puzzle, _drawable(got)), failure.cells, differing),
        ("Expected", solved_from(puzzle, Grid(expected)), (), differing),
    ]


def _drawable(board: Board) -> Grid:
    return Grid([[cell if cell in set("123456789") else "." for cell in row] for row in board])


def _verdict(report: Report) -> str:
    ran = sum(tier.cases for tier in report.tiers)
    failed = sum(tier.failed for tier in report.tiers)
    if report.passed:
        return f"Passed all {ran:,} cases."
    if not ran:
        return "Failed before the first case."
    if any(failure.kind != "timeout" for failure in report.failures):
        return f"Failed {failed:,} of {ran:,} cases."
    slow = ", ".join(tier.name for tier in report.tiers if tier.failed)
    progress = {failure._progress for failure in report.failures}
    if "stuck" in progress:
        return f"Stuck in an endless loop on these: {slow}."
    first_tiers = {tier.problem: tier for tier in reversed(report.tiers)}.values()
    if any(tier.failed for tier in first_tiers):
        return f"Timed out even on the simplest boards, so look for an endless loop: {slow}."
    has_solved_example = any(it.name == "example" and it.cases > it.failed for it in report.tiers)
    if progress == {"working"} and has_solved_example:
        seen = f"It solved all {ran - failed:,} boards that it finished."
        return f"Right, but too slow on these: {slow}. {seen}"
    return f"Timed out on these: {slow}."


def _judged(report: Report) -> list[str]:
    left_out = f", and left out {' and '.join(report._left_out)}" if report._left_out else ""
    return [f"Judged {' and '.join(report.judged)}{left_out}."] if report.judged else []


def _afterword(report: Report) -> list[str]:
    passed = any(it.name == SEVENTEEN and it.cases and not it.failed for it in report.tiers)
    return [line for line in (report.advice, passed and _EASY_SEVENTEEN) if line]


def _heading(failure: Failure) -> str:
    cases = counted(failure.count, "case")
    where = f" in {cases} ({', '.join(failure.tiers)})" if failure.tiers else ""
    return f"{_TITLES[failure.problem]}: {failure.kind}{where}"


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


def _json(failure: Failure) -> str:
    return json.dumps(failure.board, separators=(",", ":"))


def _pre(text: str) -> str:
    style = "font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere;margin:0 0 1em"
    return f'<pre style="{style}">{escape(text)}</pre>' if text else ""
