"""What stands beside a failure's sentence: the code, and the case at that moment."""

from html import escape
from itertools import groupby
from textwrap import dedent

from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Figure
from sudoku_dlx.practice._problems.table import PROBLEMS

MONOSPACE = "font-family:monospace;margin:0 0 1em"
_LIT = "display:inline-block;min-width:100%"
_STEP, _SUSPECT = (f";background-color:rgba({it})" for it in ("240,54,74,0.22", "224,160,0,0.3"))


def listing(failure: Failure, most_lines: int) -> list[Figure]:
    """The suspects, the step's line and those of its test, and then as many around them as fit."""
    step = [failure._excerpt] if failure._excerpt else []
    parts = [*failure._suspects, *step, *failure._evidence[1]]
    texts = {(it[0], at): text for it in parts for at, text in enumerate(it[3], it[2]) if text}
    wanted = [(title, line) for title, line, *_ in parts]
    around = [
        (title, line + by)
        for by in (-1, 1, -2, 2, -3, 3)
        for title, line in wanted[:1] + [it[:2] for it in step]
    ]
    shown = sorted([it for it in dict.fromkeys([*wanted, *around]) if it in texts][:most_lines])
    marks = {it[:2]: "?" for it in failure._suspects}
    figures = []
    for title, group in groupby(shown, key=lambda it: it[0]):
        places = list(group)
        width, text, html = len(str(places[-1][1])), [], []
        for place, line in zip(
            places, dedent("\n".join(map(texts.__getitem__, places))).split("\n"), strict=False
        ):
            is_step = any(it[:2] == place for it in step)
            text.append(
                f"{'>' if is_step else ' '}{marks.get(place, ' ')} {place[1]:>{width}}  {line}"
            )
            look = _SUSPECT if place in marks else _STEP if is_step else ""
            weight = ";font-weight:bold" * (place == wanted[0])
            html.append(f'<span style="{_LIT}{look}{weight}">{escape(text[-1])}</span>')
        code = (
            f'<pre style="{MONOSPACE};white-space:pre;overflow-x:auto">'
            + "\n".join(html)
            + "</pre>"
        )
        figures.append(Figure(title or "Your code", "\n".join(text), code))
    return figures


def pictures(failure: Failure) -> list[Figure]:
    if not failure.tiers or failure._unwritten or failure.problem is None:
        return []
    return PROBLEMS[failure.problem].pictures(failure)
