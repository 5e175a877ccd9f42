"""What the judge found, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.public import public
from sudoku_dlx._trace.tracing import Trace
from sudoku_dlx.practice._run.results import Cells, Progress, Rings

# A search may be right and yet slow on the tiers after its example, and on the caller's own.
EXAMPLE, OWN = "example", "your boards"
# An Excerpt, as a report keeps it: a title, a line, and the number and text of those around it.
Quoted = tuple[str, int, int, tuple[str, ...]]


def of_cell(title: str) -> str:
    """The words that follow a line's number, if its title is that of a notebook's cell."""
    place = title.rpartition(", ")[2]
    return f" of {place}" if place.startswith("cell ") else ""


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
    `line` is the line of the file or cell that did it, where the function held `variables`.
    `suspects` are up to three lines that may hold the mistake, the likeliest first. `fix` is an
    edit that made every case run so far pass. For "links" and "exact-cover", `board` is (items,
    options).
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
    # The code at the step; and the board at the step, with the cells that it is about.
    _excerpt: Quoted | None = field(default=None, repr=False)
    _moment: tuple[str, tuple[tuple[int, int], ...]] | None = field(default=None, repr=False)
    _step_says_all: bool = field(default=False, repr=False)
    _items: tuple[int, ...] = field(default=(), repr=False)
    _unwritten: str = field(default="", repr=False)
    _trace: Trace | None = field(default=None, repr=False)
    suspects: tuple[int, ...] = ()
    fix: str | None = field(default=None, repr=False)
    variables: dict[str, str] = field(default_factory=dict, repr=False)
    _suspects: tuple[Quoted, ...] = field(default=(), repr=False)
    # The fields of an Evidence.
    _evidence: tuple[str, tuple[Quoted, ...], Cells] = field(default=("", (), ()), repr=False)
    _rings: Rings | None = field(default=None, repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The class holds no default for a dict.
        vars(self)["variables"] = {}
        super().__setstate__(state)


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
