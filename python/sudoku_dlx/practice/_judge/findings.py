"""What the judge found, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.public import public
from sudoku_dlx._trace.tracing import Trace
from sudoku_dlx.practice._run.results import Progress

# A search may be right and yet slow on the tiers after its example, and on the caller's own.
EXAMPLE, OWN = "example", "your boards"


@public
@dataclass(frozen=True)
class Tier(CheckedFields):
    """A named group of cases: how many ran, and the seconds that they took in all.

    `failed` of them failed, and `skipped` more would have cost more than they showed.
    """

    name: str
    cases: int
    seconds: float
    reference_seconds: float
    problem: int | str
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
    evidence points to one. `step` is the first wrong thing that the code did on this board, and
    `line` is the line of the file or cell that did it. For "links" and "exact-cover", `board` is
    (items, options).
    """

    kind: str
    board: Any
    message: str
    problem: int | str | None
    cells: tuple[tuple[int, int], ...]
    count: int
    tiers: tuple[str, ...]
    printed: str
    got: Any = None
    expected: Any = None
    cause: str | None = None
    _progress: Progress = field(default=None, repr=False)
    step: str | None = None
    line: int | None = None
    # The fields of an Excerpt; and the board at the step, with the cells that it is about.
    _excerpt: tuple[str, int, int, tuple[str, ...]] | None = field(default=None, repr=False)
    _moment: tuple[str, tuple[tuple[int, int], ...]] | None = field(default=None, repr=False)
    _step_says_all: bool = field(default=False, repr=False)
    _items: tuple[int, ...] = field(default=(), repr=False)
    _unwritten: str = field(default="", repr=False)
    _trace: Trace | None = field(default=None, repr=False)
    # The numbered lines of the test that let the step's digit through.
    _test: tuple[tuple[int, str], ...] = field(default=(), repr=False)


@dataclass(frozen=True, repr=False)
class Report(CheckedFields):
    """The judge's findings. It prints as text, and draws itself in a notebook.

    `judged` names the functions that were called, and `advice` is the next thing to learn.
    `shape` is how the boards were handed over. A report is true if it has passed.
    """

    failures: Sequence[Failure]
    tiers: list[Tier]
    judged: tuple[str, ...] = ()
    advice: str | None = None
    _left_out: tuple[str, ...] = ()
    shape: str = "leetcode"
    _notes: tuple[str, ...] = ()
    _caveats: tuple[str, ...] = ()
    # After `run`: what each call printed, and what it returned or left.
    _calls: tuple[tuple[str, str], ...] = ()

    def __bool__(self) -> bool:
        return self.passed

    @property
    def correct(self) -> bool:
        """Whether it is right, though perhaps too slow for boards harder than LeetCode's."""
        past_example = set()
        for tier in self.tiers:
            if tier.failed and tier.problem not in past_example:
                return False
            if tier.name == EXAMPLE and not tier.skipped:
                past_example.add(tier.problem)
        return all(
            it.kind == "timeout" and it.tiers and it._progress not in ("stuck", "idle")
            for it in self.failures
        )

    @property
    def passed(self) -> bool:
        """Whether every case was right and in time."""
        return not self.failures
