"""What the judge needs from each problem. It knows no more of any."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from sudoku_dlx.practice._run.results import Defect, Excerpt, Function, Outcome, Spot, WrongStep
from sudoku_dlx.practice._run.runner import Job, Runner
from sudoku_dlx.practice._run.system import has_threads
from sudoku_dlx.practice._run.tracer import Route
from sudoku_dlx.practice._run.trial_code import IsCase

from .findings import Failure, Tier
from .search import Search

Input = TypeVar("Input")
Key = int | str
# A replay ends after its lines, so that a busy machine sees the same. Seconds are a last resort.
REPLAY_LINES = 100_000
LOOPS = "starts a loop that comes back to the very same state, over and over"


@dataclass(frozen=True)
class Attempt(Generic[Input]):
    """One call on one case."""

    case: Input
    defect: Defect | None
    seconds: float
    printed: str = ""
    # If its lines were counted: how many ran, and whether it was ended for running too many.
    lines: int = 0
    was_cut: bool = False
    # What it returned or left, in words.
    answer: str = ""


class Figure(NamedTuple):
    title: str
    text: str
    html: str
    # Whether a page folds it away.
    is_detail: bool = False


class Problem(ABC, Generic[Input]):
    """The class is a problem, and an instance is that problem set to one function of a program."""

    key: ClassVar[Key]
    place_in_course: ClassVar[int]
    # A file to begin from, and the name in it to judge.
    starter: ClassVar[tuple[str, str]]
    # The words that introduce a failure's case, as JSON.
    to_paste: ClassVar[str]
    # The tiers that are left out once an answer is wrong.
    costly_tiers: ClassVar[tuple[str, ...]] = ()
    # The lines that further cases may run, once an answer is wrong.
    lines_once_wrong: ClassVar[int] = 400_000
    # These say whether a value in a program is a case of its own.
    case_tests: ClassVar[tuple[IsCase, ...]] = ()
    # The problems whose answers may be helpers of an answer to this one.
    builds_on: ClassVar[tuple[Key, ...]] = ()

    def __init__(self, runner: Runner, function: Function, timeout: float) -> None:
        self.runner, self.function, self.timeout = runner, function, timeout
        # The calls made before the first tier, which may have left state behind.
        self.earlier: list[Attempt[Input]] = []
        # The same code with other values for the arguments that were guessed.
        self.alternatives: list[Problem[Input]] = []

    @property
    def label(self) -> str:
        return self.function.label

    @property
    def shape(self) -> str:
        """The name of the form in which the code gets its cases."""
        return "leetcode"

    @classmethod
    @abstractmethod
    def find(cls, search: Search) -> "Problem[Input] | None":
        """Return the code that its exact name, or a trial, shows to answer this problem."""

    @classmethod
    def assume(cls, search: Search) -> "Problem[Input] | None":
        """Where nothing was found, return the code that the caller or the program says to call."""
        return None

    @staticmethod
    @abstractmethod
    def tiers(seed: int) -> dict[str, list[Input]]:
        """Return the cases, easiest first."""

    @staticmethod
    @abstractmethod
    def example() -> Input: ...

    @classmethod
    def own_cases(cls, boards: Sequence[str], *, is_alone: bool) -> list[Input]:
        """Return those of the caller's boards that are fair for this problem."""
        raise ValueError(f"boards are for problems 36 and 37, not {cls.key!r}")

    @staticmethod
    @abstractmethod
    def shown(case: Input) -> Any:
        """Return a fresh copy of a case, as a Failure's `board`."""

    @staticmethod
    @abstractmethod
    def pictures(failure: Failure) -> list[Figure]:
        """Draw a failure's case. The first picture is the one that matters most."""

    @staticmethod
    @abstractmethod
    def check_stored(failure: Failure) -> None:
        """Raise TypeError or ValueError unless an unpickled failure can be drawn."""

    @staticmethod
    def is_free(case: Input) -> bool:
        """Whether code that does no work would get it right."""
        return False

    def habits(self) -> list[str]:
        """Return sentences on how the code is called, where that had to be found out."""
        return []

    def remarks(self, failures: Sequence[Failure]) -> list[str]:
        """Return sentences that help to read its failures."""
        return []

    def caveats(self, tiers: Sequence[Tier]) -> list[str]:
        """Return sentences that help to read its tiers."""
        return []

    def constants(self) -> Sequence[object]:
        """Return values that an edit may need. The first is what a place holds when it is empty."""
        return (0, 1)

    @abstractmethod
    def job(self, case: Input) -> Job[Any]:
        """Return a plain call of the code. Neither this nor `judged` may use the runner."""

    @abstractmethod
    def judged(self, case: Input, outcome: Outcome[Any]) -> Attempt[Input]: ...

    @abstractmethod
    def attempt(self, case: Input, most_lines: int = 0) -> Attempt[Input]:
        """Call the code within the time limit, or else within some lines."""

    def attempts(self, cases: Sequence[Input], most_lines: int) -> list[Attempt[Input]]:
        """Attempt the first case, and as many more as are best handed over with it."""
        return [self.attempt(cases[0], most_lines)]

    @abstractmethod
    def time_reference(self, cases: Sequence[Input]) -> float: ...

    @abstractmethod
    def size(self, case: Input) -> int: ...

    @abstractmethod
    def shrink(self, case: Input, still_fails: Callable[[Input], bool]) -> None:
        """Offer ever smaller cases, going on from each that still fails."""

    @abstractmethod
    def with_step(self, case: Input, defect: Defect) -> Defect:
        """Replay a case, and add the first thing that went wrong."""

    def with_cause(
        self,
        case: Input,
        defect: Defect,
        alike: Sequence[Attempt[Input]],
        every: Sequence[Attempt[Input]],
    ) -> Defect:
        """Add the likely mistake, from the attempts that failed alike and from all the others."""
        return defect

    @abstractmethod
    def advice(self, *, is_slow: bool) -> str | None:
        """Return what to learn next. It is asked only of code that is right."""


def watched_seconds() -> float:
    """With no threads, as in a browser, following lines takes several times as long."""
    return 12.0 if has_threads() else 36.0


def loop_step(path: Route, excerpts: Mapping[Spot | None, Excerpt | None]) -> WrongStep | None:
    if not path.loop:
        return None
    sentence = f"Line {path.loop[1]} {LOOPS}."
    return WrongStep(sentence, excerpts[path.loop], variables=path.variables)


def unfinished_step(
    path: Route, excerpts: Mapping[Spot | None, Excerpt | None]
) -> WrongStep | None:
    """For code that ran far longer than any right answer does, but was not shown to be stuck."""
    if not path.longest_loop:
        return None
    ran = f"that had not ended after {path.lines_run:,} lines"
    return WrongStep(
        f"Line {path.longest_loop[1]} starts a loop {ran}.", excerpts[path.longest_loop]
    )
