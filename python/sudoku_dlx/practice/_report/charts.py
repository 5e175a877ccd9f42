"""A comparison as a table and as a chart."""

import math
from collections.abc import Collection, Sequence
from html import escape
from typing import Any

from sudoku_dlx._display.text import text_table

# A solver, a set, its boards, those solved, and the mean seconds and placements.
Rows = Sequence[tuple[Any, ...]]
# The solver and the set of each row with a wrong answer.
Wrong = Collection[tuple[str, str]]

_FOOTNOTE = (
    "Means over all the boards of a set. A time with > is only a lower bound, since the solver ran "
    "out of time, so it ranks that solver ahead of none. "
    "No placements are shown where the search cannot be seen."
)
_BLUE, _ORANGE = "59,130,246", "224,138,0"
_ENDLESS_BAR = f'<div style="height:10px;background-color:rgba({_BLUE},0.35)"></div>'


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}" if seconds < 999 else f"{seconds:,.0f} s"
    return f"{seconds / 1e-6:.3g} us"  # Some code pages have no micro sign.


def _cells(row: tuple[Any, ...], wrong: Wrong) -> tuple[str, str, str]:
    _, _, boards, solved, seconds, placements = row
    time = "wrong" if row[:2] in wrong else "> " * (solved < boards) + duration(seconds)
    work = f"{placements:,}" if placements and solved == boards else ""
    return f"{solved} of {boards}", time, work


def _by_set(rows: Rows) -> dict[str, list[tuple[Any, ...]]]:
    return {name: [row for row in rows if row[1] == name] for name in (row[1] for row in rows)}


def comparison_text(rows: Rows, wrong: Wrong) -> str:
    lines: list[Sequence[str]] = []
    for name, members in _by_set(rows).items():
        lines.append((name, "Solved", "Time", "Placements"))
        lines += [(f"  {it[0]}", *_cells(it, wrong)) for it in members]
    return f"{text_table(lines)}\n{_FOOTNOTE}"


def comparison_html(rows: Rows, wrong: Wrong) -> str:
    """Bars of plain HTML, which follow the theme and survive in an untrusted notebook."""
    whole = [row for row in rows if row[3] == row[2]]
    most_seconds, most_placements = (max((it[at] or 0 for it in whole), default=0) for at in (4, 5))

    def line(tag: str, *cells: str) -> str:
        # The bars take what the words leave, so the chart fits a narrow window.
        words, bar = "padding:1px 6px;white-space:nowrap", "padding:1px 0;width:25%"
        left, right = f"text-align:left;{words}", f"text-align:right;{words}"
        styled = zip((left, left, right, bar, right, bar), cells, strict=True)
        row = "".join(f'<{tag} style="{style}">{cell}</{tag}>' for style, cell in styled)
        return f"<tr>{row}</tr>"

    lines = []
    for name, members in _by_set(rows).items():
        lines.append(line("th", escape(name.capitalize()), "Solved", "Time", "", "Placements", ""))
        for row in members:
            solved, time, placements = map(escape, _cells(row, wrong))
            time_bar = _bar(row[4], 1e-6, most_seconds, _BLUE)
            placements_bar = _bar(row[5], 10, most_placements, _ORANGE)
            if row not in whole:
                time_bar, placements_bar = "" if row[:2] in wrong else _ENDLESS_BAR, ""
            cells = escape(row[0]), solved, time, time_bar, placements, placements_bar
            lines.append(line("td", *cells))
    note = (
        f"{_FOOTNOTE} Both bars are on a log scale, from 1 µs and from 10 placements. A lower "
        "bound's bar is pale, and runs off the scale."
    )
    style = "table-layout:auto;width:100%;max-width:760px;margin-left:0;border-spacing:0"
    chart = f'<table style="{style}">{"".join(lines)}</table>'
    return f"<div>{chart}<p><small>{escape(note)}</small></p></div>"


def _bar(value: float | None, least: float, most: float, color: str) -> str:
    if not value or most <= least:
        return ""
    share = max(2, round(90 * math.log(value / least) / math.log(most / least)))
    return f'<div style="width:{share}%;height:10px;background-color:rgb({color})"></div>'
