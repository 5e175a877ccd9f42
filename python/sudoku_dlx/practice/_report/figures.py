"""What stands beside a failure's sentence: the code, and the case at that moment."""

from html import escape
from textwrap import dedent

from sudoku_dlx.practice._judge.findings import Failure
from sudoku_dlx.practice._judge.problem import Figure
from sudoku_dlx.practice._problems.table import PROBLEMS

MONOSPACE = "font-family:monospace;margin:0 0 1em"
_LIT = "display:inline-block;min-width:100%;background-color:rgba(240,54,74,0.22);font-weight:bold"


def listing(failure: Failure) -> list[Figure]:
    """The line at fault among its neighbours, or else with the test that led to it."""
    title, faulty, first, lines = failure._excerpt or ("", 0, 0, ())
    title, numbered = title or "Your code", dict(enumerate(lines, start=first))
    if failure._test and faulty in numbered:
        title += ", with the test that let the digit through"
        numbered = dict(sorted({*failure._test, (faulty, numbered[faulty])}))
    width, text, html = len(str(max(numbered, default=0))), [], []
    for at, line in zip(numbered, dedent("\n".join(numbered.values())).split("\n"), strict=False):
        text.append(f"{'>' if at == faulty else ' '} {at:>{width}}  {line}")
        safe = escape(text[-1])
        html.append(f'<span style="{_LIT}">{safe}</span>' if at == faulty else safe)
    code = f'<pre style="{MONOSPACE};white-space:pre;overflow-x:auto">' + "\n".join(html) + "</pre>"
    return [Figure(title, "\n".join(text), code)] if lines else []


def pictures(failure: Failure) -> list[Figure]:
    if not failure.tiers or failure._unwritten or failure.problem is None:
        return []
    return PROBLEMS[failure.problem].pictures(failure)
