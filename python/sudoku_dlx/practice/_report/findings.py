"""What the judge found, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sudoku_dlx._core.pickling import CheckedFields, require
from sudoku_dlx._native import Grid
from sudoku_dlx.practice._run.results import Board, Progress

# The names of the tiers that a report speaks of.
SEVENTEEN, OWN = "17 clues", "your boards"


@dataclass(frozen=True)
class Tier(CheckedFields):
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
    # Fields added since pickle format 1 have defaults, here and below, which old pickles take.
    _timeouts: int = field(default=0, repr=False)


@dataclass(frozen=True)
class Failure(CheckedFields):
    """The smallest board found for one kind of fault, which `count` cases in `tiers` showed.

    `kind` is "wrong-answer", "not-in-place", "changed-input", "wrong-type", "exception" or
    "timeout". `cells` are the (row, col) at fault, and `printed` is the start of what it printed.
    `got` and `expected` are a verdict or a board, or None. `cause` is the likely mistake, if the
    evidence points to one.
    """

    kind: str
    board: list[list[str]]
    message: str
    problem: int | None
    cells: tuple[tuple[int, int], ...]
    count: int
    tiers: tuple[str, ...]
    printed: str
    got: bool | Board | None = None
    expected: bool | Board | None = None
    cause: str | None = None
    _progress: Progress = field(default=None, repr=False)

    def _check(self) -> None:
        require(self.problem, Literal[36, 37, None])
        for board in (self.board, self.expected):
            if isinstance(board, list):
                Grid(board, box=(3, 3))
        if isinstance(self.got, list) and [*map(len, self.got)] != [9] * 9:
            raise ValueError("expected nine rows of nine")


@dataclass(frozen=True, repr=False)
class Report(CheckedFields):
    """The judge's findings. It prints as text, and draws itself in a notebook.

    `judged` names the functions that were called, and `advice` is the next thing to learn.
    """

    failures: Sequence[Failure]
    tiers: list[Tier]
    judged: tuple[str, ...] = ()
    advice: str | None = None
    _left_out: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether every case was right and in time."""
        return not self.failures
