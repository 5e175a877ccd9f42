"""What the judge found, as data, as text and as HTML."""

import json
from dataclasses import dataclass
from html import escape

from .._display.html import image, table
from .._display.svg import Marks, draw
from .._display.text import grid_text
from .._native import Grid
from .._public import exported_from

_HEADER = ("Tier", "Cases", "Result", "Your time", "Reference")
_TITLES = {36: "isValidSudoku", 37: "solveSudoku", None: "The file"}


@exported_from("sudoku_dlx.practice")
@dataclass(frozen=True)
class Tier:
    """A named group of cases: how many ran, and the seconds that they took in all.

    `failed` of them failed, and `skipped` more were left out because failing was slow.
    """

    name: str
    cases: int
    seconds: float
    reference_seconds: float
    problem: int
    failed: int
    skipped: int


@exported_from("sudoku_dlx.practice")
@dataclass(frozen=True)
class Failure:
    """The smallest board found for one kind of fault, which `count` cases in `tiers` showed.

    `kind` is "wrong-answer", "not-in-place", "changed-input", "wrong-type", "exception" or
    "timeout". `cells` are the offending (row, col), and `printed` is the start of what it printed.
    """

    kind: str
    board: list[list[str]]
    message: str
    problem: int | None
    cells: tuple[tuple[int, int], ...]
    count: int
    tiers: tuple[str, ...]
    printed: str

    def __str__(self) -> str:
        parts = [_heading(self), self.message]
        if self.tiers:
            parts += [grid_text(Grid(self.board), self.cells), _json(self)]
        return "\n".join([*parts, f"It printed:\n{self.printed}"] if self.printed else parts)

    def _repr_html_(self) -> str:
        sentence, _, traceback = self.message.partition("\n")
        parts = [f"<p><b>{escape(_heading(self))}</b><br>{escape(sentence)}</p>", _pre(traceback)]
        if self.tiers:
            parts.append(image(draw(Grid(self.board), Marks(faulty=self.cells, numbered_from=0))))
            parts += ["<p>To paste into LeetCode's test box:</p>", _pre(_json(self))]
        if self.printed:
            parts += ["<p>It printed:</p>", _pre(self.printed)]
        return f"<div>{''.join(parts)}</div>"


@exported_from("sudoku_dlx.practice")
@dataclass(frozen=True, repr=False)
class Report:
    """The judge's findings. It prints as text, and draws itself in a notebook."""

    failures: list[Failure]
    tiers: list[Tier]

    @property
    def passed(self) -> bool:
        """Whether every case was right and in time."""
        return not self.failures

    def __repr__(self) -> str:
        rows = [_HEADER, *map(_row, self.tiers)] if self.tiers else []
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([name.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
            for name, *rest in rows
        ]
        sections = [_verdict(self), *map(str, self.failures), "\n".join(lines)]
        return "\n\n".join(sections).rstrip()

    def _repr_html_(self) -> str:
        failures = "".join(failure._repr_html_() for failure in self.failures)
        tiers = table(_HEADER, map(_row, self.tiers)) if self.tiers else ""
        return f"<div><h4>{escape(_verdict(self))}</h4>{failures}{tiers}</div>"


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
    first_tiers = {tier.problem: tier for tier in reversed(report.tiers)}.values()
    if any(tier.failed for tier in first_tiers):
        return f"Timed out even on the simplest boards, so look for an endless loop: {slow}."
    return f"Right, but too slow on these: {slow}."


def _heading(failure: Failure) -> str:
    cases = "1 case" if failure.count == 1 else f"{failure.count:,} cases"
    where = f" in {cases} ({', '.join(failure.tiers)})" if failure.tiers else ""
    return f"{_TITLES[failure.problem]}: {failure.kind}{where}"


def _row(tier: Tier) -> tuple[str, ...]:
    result = f"{tier.failed:,} failed" if tier.failed else "passed" if tier.cases else "not run"
    seconds = (tier.seconds, tier.reference_seconds)
    times = (f"{spent * 1000:,.3f} ms" if tier.cases else "" for spent in seconds)
    return f"{tier.problem}: {tier.name}", f"{tier.cases:,}", result, *times


def _json(failure: Failure) -> str:
    return json.dumps(failure.board, separators=(",", ":"))


def _pre(text: str) -> str:
    style = "font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere;margin:0 0 1em"
    return f'<pre style="{style}">{escape(text)}</pre>' if text else ""
