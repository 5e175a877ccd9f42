"""What running someone's code gives, as plain data that can cross from another process."""

from dataclasses import dataclass, field
from typing import Literal

from sudoku_dlx._core.types import Cell, RawMove

Board = list[list[str]]
# What a search that ran out of time was doing; None where that could not be seen.
Progress = Literal["working", "stuck"] | None


@dataclass(frozen=True)
class Defect:
    kind: str
    # Faults of one kind and equal variety are shown once.
    variety: object
    message: str
    cells: tuple[Cell, ...] = ()
    got: bool | Board | None = None
    expected: bool | Board | None = None
    cause: str | None = None
    traceback: str = ""
    # Whether it is too costly to meet on every case.
    is_runaway: bool = False


@dataclass(frozen=True)
class Loaded:
    """`judged` names what answers each problem. It is empty if there is a `fault`."""

    judged: dict[int, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    divides: bool = False
    fault: Defect | None = None
    printed: str = ""


@dataclass(frozen=True)
class Attempt:
    """One call on one board."""

    line: str
    fault: Defect | None
    seconds: float
    printed: str = ""


@dataclass(frozen=True)
class Watched:
    """One call of a solver on a board that notes what is written to it."""

    attempt: Attempt
    # The board as it was left.
    final: str
    moves: list[RawMove] = field(default_factory=list)
    placements: int = 0
    backtracks: int = 0
    # The backtracks that left a blank, rather than another digit.
    erasures: int = 0
    was_ever_solved: bool = False
    wrote_only_at_end: bool = False
    progress: Progress = None
    most_written: tuple[Cell, int] | None = None
