"""What stands beside a failure's sentence: the code, and the case at that moment."""

from html import escape
from itertools import groupby, pairwise
from textwrap import dedent

from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Figure
from sudoku_dlx.practice._problems.table import PROBLEMS

MONOSPACE = "font-family:monospace;margin:0 0 1em"
_ROW = "display:inline-block;min-width:100%"
_AFTER_A_GAP = ";margin-top:0.6em"
_STEP, _SUSPECT = (f";background-color:rgba({it})" for it in ("240,54,74,0.22", "224,160,0,0.3"))


def listing(failure: Failure, most_lines: int) -> list[Figure]:
    """The suspects, the step's line and those of its test, and then as many around them as fit."""
    step = [failure._excerpt] if failure._excerpt else []
    parts = [*failure._suspects, *step, *failure._evidence[1]]
    texts = {(it[0], at): text for it in parts for at, text in enumerate(it[3], it[2]) if text}
    centres = [*failure._suspects[:1], *step]
    around = [(it[0], it[1] + by) for by in (-1, 1, -2, 2, -3, 3) for it in centres]
    wanted = dict.fromkeys([*(it[:2] for it in parts), *around])
    shown = sorted([it for it in wanted if it in texts][:most_lines])
    marks = {it[:2]: "?" for it in failure._suspects} | {it[:2]: ">" for it in step}
    looks = {it[:2]: _STEP for it in step} | {it[:2]: _SUSPECT for it in failure._suspects}
    looks |= {it[:2]: f"{looks[it[:2]]};font-weight:bold" for it in centres[:1]}
    for above, place in pairwise(shown):
        if place[1] > above[1] + 1:
            looks[place] = looks.get(place, "") + _AFTER_A_GAP
    figures = []
    for title, group in groupby(shown, key=lambda it: it[0]):
        places = list(group)
        lines, width = dedent("\n".join(texts[it] for it in places)), len(str(places[-1][1]))
        rows = {
            place: f"{marks.get(place, ' ')} {place[1]:>{width}}  {line}"
            for place, line in zip(places, lines.split("\n"), strict=False)
        }
        html = "\n".join(
            f'<span style="{_ROW}{looks.get(at, "")}">{escape(row)}</span>'
            for at, row in rows.items()
        )
        code = f'<pre style="{MONOSPACE};white-space:pre;overflow-x:auto">{html}</pre>'
        figures.append(Figure(title or "Your code", "\n".join(rows.values()), code))
    return figures


def pictures(failure: Failure) -> list[Figure]:
    if not failure.tiers or failure._unwritten or failure.problem is None:
        return []
    return PROBLEMS[failure.problem].pictures(failure)
