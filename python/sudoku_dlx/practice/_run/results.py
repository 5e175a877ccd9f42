"""What running someone's code gives, as plain data that can cross from another process."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from sudoku_dlx._core.types import Cell
from sudoku_dlx._trace.tracing import Trace

Board = list[list[str]]
# What a search that ran out of time was doing; None where that could not be seen.
Progress = Literal["working", "stuck"] | None
Memory = Literal["sets", "bits"] | None
# A file's name and a line in it.
Spot = tuple[str, int]
Result = TypeVar("Result")


class Excerpt(NamedTuple):
    """A line of source among its neighbours."""

    # The file or cell, if it has a name worth showing.
    title: str
    line: int
    first_line: int
    lines: tuple[str, ...]


class WrongStep(NamedTuple):
    """The first thing that some code did wrong."""

    sentence: str
    excerpt: Excerpt | None
    # The board at that moment, and the cells that the sentence is about.
    board: str | None = None
    cells: tuple[Cell, ...] = ()
    # Whether it says all that the failure's message does.
    is_whole_story: bool = False
    # The moves around it, which the judge adds.
    trace: Trace | None = None
    # Whether it is a wrong digit that was never taken back.
    is_guess_left: bool = False


@dataclass(frozen=True)
class Defect:
    """What was wrong with one call."""

    kind: str
    # Defects of one kind and equal variety are shown once.
    variety: object
    # What the code did, as words to follow "It" or "Line 7".
    deed: str
    cells: tuple[Cell, ...] = ()
    # A matrix's items at fault.
    items: tuple[int, ...] = ()
    got: Any = None
    expected: Any = None
    cause: str | None = None
    # Sentences to stand before and after the deed, and lines to stand below it.
    preface: str = ""
    subject: str = "It"
    remark: str = ""
    traceback: str = ""
    # Whether it is too costly to meet on every case.
    is_runaway: bool = False
    # Whether it took its process with it, so that a replay would show nothing.
    is_fatal: bool = False
    # The function that it met whose body is still a starter's.
    unwritten: str = ""
    # Whether it may come of dividing with /, as in Python 2.
    is_about_float: bool = False
    step: WrongStep | None = None
    progress: Progress = None

    @property
    def can_be_replayed(self) -> bool:
        return not self.is_fatal and not self.unwritten

    @property
    def message(self) -> str:
        return " ".join(filter(None, [self.preface, f"{self.subject} {self.deed}", self.remark]))


@dataclass(frozen=True)
class Entry:
    """One way to call one function or method."""

    # The class or instance that it is a method of.
    owner: str | None
    name: str
    # The arguments of the call and of the constructor, where None stands for the board.
    arguments: tuple[int | None, ...] = (None,)
    made_with: tuple[int | None, ...] = ()
    # The globals that its code expects to find the board in.
    holders: tuple[str, ...] = ()
    # Its other globals that could take an answer.
    stores: tuple[str, ...] = ()
    # These describe all the code that it can reach.
    calls: frozenset[str] = frozenset()
    mentions_dot: bool = False
    divides: bool = False
    memory: Memory = None
    delegates: bool = False

    @property
    def label(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass(frozen=True)
class Loaded:
    """The ways into a program. There are none if it has a `defect`."""

    entries: tuple[Entry, ...] = ()
    # Such as "the file" or a class's name.
    label: str = ""
    # The definitions that later ones hide, and sentences on what else was not run.
    hidden: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # The names of the shapes of the program's own sample boards.
    sample_shapes: frozenset[str] = field(default_factory=frozenset)
    defect: Defect | None = None
    printed: str = ""


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """One job. `defect` is an exception or a time-out, and `result` is None if its process died."""

    result: Result | None
    defect: Defect | None
    seconds: float
    printed: str = ""
