"""A comparison as a table and as a chart."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

from sudoku_dlx._display.text import text_table

# A solver, a set, its boards, those solved, and the mean seconds and placements.
Rows = Sequence[tuple[Any, ...]]

_FOOTNOTE = (
    "Means over all the boards of a set. A figure with > is a lower bound: it counts an unsolved "
    "board as far as the solver got. "
    "No placements are shown where the search cannot be seen."
)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}" if seconds < 999 else f"{seconds:,.0f} s"
    return f"{seconds / 1e-6:.3g} us"  # Some code pages have no micro sign.


def _cells(row: tuple[Any, ...]) -> tuple[str, str, str]:
    _, _, boards, solved, seconds, placements = row
    bound = "> " if solved < boards else ""
    count = "" if placements is None else f"{bound}{placements:,}"
    return f"{solved} of {boards}", bound + duration(seconds), count


def _by_set(rows: Rows) -> dict[str, list[tuple[Any, ...]]]:
    return {name: [row for row in rows if row[1] == name] for name in (row[1] for row in rows)}


def comparison_text(rows: Rows) -> str:
    lines: list[Sequence[str]] = []
    for name, members in _by_set(rows).items():
        lines += [
            (name, "Solved", "Time", "Placements"),
            *((f"  {it[0]}", *_cells(it)) for it in members),
        ]
    return f"{text_table(lines)}\n{_FOOTNOTE}"


def comparison_html(rows: Rows) -> str:
    """Bars of plain HTML, which follow the theme and survive in an untrusted notebook."""
    most_seconds, most_placements = (max(row[at] or 0 for row in rows) for at in (4, 5))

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
            solved, time, placements = map(escape, _cells(row))
            is_bound = row[3] < row[2]
            time_bar = _bar(row[4], 1e-6, most_seconds, "59,130,246", is_bound)
            placements_bar = _bar(row[5], 10, most_placements, "224,138,0", is_bound)
            lines.append(
                line("td", escape(row[0]), solved, time, time_bar, placements, placements_bar)
            )
    note = (
        f"{_FOOTNOTE} Both bars are on a log scale, from 1 µs and from 10 placements, and a lower "
        "bound goes on in a paler shade."
    )
    style = "table-layout:auto;width:100%;max-width:760px;margin-left:0;border-spacing:0"
    chart = f'<table style="{style}">{"".join(lines)}</table>'
    return f"<div>{chart}<p><small>{escape(note)}</small></p></div>"


def _bar(value: float | None, least: float, most: float, color: str, is_bound: bool) -> str:
    if not value or most <= least:
        return ""
    share = max(2, round(90 * math.log(value / least) / math.log(most / least)))
    bar = f'<div style="width:{share}%;height:10px;background-color:rgb({color})"></div>'
    return f'<div style="background-color:rgba({color},0.3)">{bar}</div>' if is_bound else bar
