"""A comparison as a table and as a chart."""

import math
from collections.abc import Sequence
from html import escape
from typing import Any

from sudoku_dlx._display.text import text_table

# A solver, a set, its boards, those solved, and the mean seconds and placements.
Rows = Sequence[tuple[Any, ...]]

_BAR_PIXELS = 150
_FOOTNOTE = (
    "Means for one board. A time with > includes boards that were not solved. "
    "No placements are shown where the search cannot be seen."
)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}" if seconds < 999 else f"{seconds:,.0f} s"
    return f"{seconds / 1e-6:.3g} µs"


def _cells(row: tuple[Any, ...]) -> tuple[str, str, str]:
    _, _, boards, solved, seconds, placements = row
    time = f"{'> ' if solved < boards else ''}{duration(seconds)}"
    return f"{solved} of {boards}", time, "" if placements is None else f"{placements:,}"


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
        style = "text-align:left;padding:1px 8px;white-space:nowrap"
        return (
            "<tr>" + "".join(f'<{tag} style="{style}">{cell}</{tag}>' for cell in cells) + "</tr>"
        )

    lines = []
    for name, members in _by_set(rows).items():
        lines.append(line("th", escape(name.capitalize()), "Solved", "Time", "Placements"))
        for row in members:
            solved, time, placements = map(escape, _cells(row))
            time_bar = _bar(row[4], 1e-6, most_seconds, "#3b82f6")
            placements_bar = _bar(row[5], 10, most_placements, "#e08a00")
            lines.append(
                line("td", escape(row[0]), solved, time_bar + time, placements_bar + placements)
            )
    note = f"Both bars are on a log scale, from 1 µs and from 10 placements. {_FOOTNOTE}"
    return f"<div><table>{''.join(lines)}</table><p><small>{escape(note)}</small></p></div>"


def _bar(value: float | None, least: float, most: float, color: str) -> str:
    if not value or most <= least:
        return ""
    width = max(2, round(_BAR_PIXELS * math.log(value / least) / math.log(most / least)))
    style = f"display:inline-block;width:{width}px;height:10px;margin-right:6px"
    return f'<span style="{style};background-color:{color}"></span>'
