"""What running someone's code gives, as plain data that can cross from another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:
    from sudoku_dlx._trace.tracing import Trace

# What code that ran out of time was seen to do. It is "stuck" if its state repeats, and "idle" if
# it does not finish even a case that any search would.
Progress = Literal["working", "stuck", "idle"] | None
Memory = Literal["sets", "bits"] | None
# A file's name and a line in it.
Spot = tuple[str, int]
Cells = tuple[tuple[int, int], ...]
Result = TypeVar("Result")


class Excerpt(NamedTuple):
    """A line of source among its neighbours."""

    # The file or cell, if it has a name worth showing.
    title: str
    line: int
    first_line: int
    lines: tuple[str, ...]
    # What the file or cell goes by while it runs. A report does not keep this.
    filename: str = ""


class Evidence(NamedTuple):
    """The test behind a step: a sentence, the lines that read the board, and the cells read."""

    sentence: str
    lines: tuple[Excerpt, ...]
    cells: Cells


class Rings(NamedTuple):
    """Rings of nodes at two moments. A link is its name, its node, and where it points at each."""

    titles: tuple[str, str]
    nodes: tuple[tuple[int, ...], ...]
    links: tuple[tuple[str, int, int, int], ...]


class WrongStep(NamedTuple):
    """The first thing that some code did wrong."""

    sentence: str
    excerpt: Excerpt | None
    # The board at that moment, and the cells that the sentence is about.
    board: str | None = None
    cells: Cells = ()
    # Whether it says all that the failure's message does.
    is_whole_story: bool = False
    # The moves around it, which the judge adds.
    trace: "Trace | None" = None
    # The mistake that it proves, if there is one.
    cause: str | None = None
    test: Evidence | None = None
    rings: Rings | None = None
    # Those of the function that took the step, as short reprs.
    variables: Mapping[str, str] = {}


@dataclass(frozen=True)
class Defect:
    """What was wrong with one call."""

    kind: str
    # Defects of one kind and equal variety are shown once.
    variety: object
    # What the code did, as words to follow "It" or "Line 7".
    deed: str
    cells: Cells = ()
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
    # The name of the exception, and whether it may come of dividing with /, as in Python 2.
    error: str = ""
    is_about_float: bool = False
    # What the code needs and does not have here, such as a module. That is no fault of the code.
    lack: str = ""
    # Whether it may come of having no keyboard or screen.
    is_about_surroundings: bool = False
    step: WrongStep | None = None
    progress: Progress = None

    @property
    def can_be_replayed(self) -> bool:
        return not self.is_fatal and not self.unwritten

    @property
    def message(self) -> str:
        return " ".join(filter(None, [self.preface, f"{self.subject} {self.deed}", self.remark]))


@dataclass(frozen=True)
class Variable:
    """An argument that is no small constant. `value` is the literal that it stands for, if any."""

    name: str
    value: Any = None


class OwnCall(NamedTuple):
    """A call that a program makes. Each argument is a constant or a Variable."""

    arguments: tuple[Any, ...] = ()
    keywords: tuple[tuple[str, Any], ...] = ()


class Signature(NamedTuple):
    required: tuple[str, ...] = ()
    has_optional: bool = False
    own_calls: tuple[OwnCall, ...] = ()


@dataclass(frozen=True, eq=False)
class Function:
    """What can be told of a function, a method or a class without calling it."""

    # The class or instance that it is a method of.
    owner: str | None
    name: str
    signature: Signature = field(default_factory=Signature)
    # That of its class, if it needs an instance made.
    constructor: Signature | None = None
    is_class: bool = False
    # The rest describe all the code that it can reach: its other functions, the globals and the
    # owner's attributes that it reads, and its shortest strings.
    calls: frozenset[str] = frozenset()
    globals: frozenset[str] = frozenset()
    attributes: tuple[str, ...] = ()
    symbols: frozenset[str] = frozenset()
    recurses: bool = False
    has_while: bool = False
    divides: bool = False
    memory: Memory = None
    delegates: bool = False
    # A module that it names, and that is not installed.
    lack: str = ""

    @property
    def label(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass(frozen=True)
class Loaded:
    """What a program defines. There is nothing if it has a `defect`."""

    functions: tuple[Function, ...] = ()
    # Such as "the file" or a class's name.
    label: str = ""
    # The definitions that later ones hide, and sentences on what else was not run.
    hidden: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # Whether it is a file or a cell, and whether it can be run again from its top.
    is_source: bool = False
    is_file: bool = False
    defect: Defect | None = None
    printed: str = ""


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """One job. `defect` is an exception or a time-out, and `result` is None if its process died."""

    result: Result | None
    defect: Defect | None
    seconds: float
    printed: str = ""
