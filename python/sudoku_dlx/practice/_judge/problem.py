"""What the judge needs from each problem. It knows no more of any."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from sudoku_dlx.practice._run.results import Defect, Function, Outcome
from sudoku_dlx.practice._run.runner import Job, Runner
from sudoku_dlx.practice._run.system import has_threads
from sudoku_dlx.practice._run.tracer import Called
from sudoku_dlx.practice._run.trial_code import IsCase

from .findings import Failure, Tier
from .search import Search

Input = TypeVar("Input")
Key = int | str
# A replay ends after its lines, so that a busy machine sees the same. Seconds are a last resort.
REPLAY_LINES = 100_000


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


Attempts = Sequence[Attempt[Input]]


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
    example: ClassVar[Any]
    # What to learn next, once the code is right.
    next_step: ClassVar[str]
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
        self.alternatives: Sequence[Problem[Input]] = []

    @property
    def label(self) -> str:
        return self.function.label

    @property
    def shape(self) -> str:
        """The name of the shape in which the code gets its cases."""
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
    def job(self, case: Input, most_lines: int = 0) -> Job[Any]:
        """Return a call of the code. Neither this nor `judged` may use the runner."""

    @abstractmethod
    def judge(self, case: Input, called: Any) -> Defect | None:
        """Return what is wrong with what a finished call left."""

    @abstractmethod
    def answer_text(self, case: Input, called: Any) -> str:
        """Return what a finished call gave, for the learner to read."""

    def judged(self, case: Input, outcome: Outcome[Any]) -> Attempt[Input]:
        defect, called, answer = outcome.defect, outcome.result or Called(), ""
        if outcome.result and not defect and not called.was_cut:
            defect, answer = self.judge(case, called), self.answer_text(case, called)
        return Attempt(
            case,
            defect,
            outcome.seconds,
            outcome.printed,
            lines=called.route.lines_run,
            was_cut=called.was_cut,
            answer=answer,
        )

    def attempt(self, case: Input, most_lines: int = 0) -> Attempt[Input]:
        """Call the code within the time limit, or else within some lines."""
        seconds = self.timeout * (4 if most_lines else 1)
        return self.judged(case, self.runner.run(self.job(case, most_lines), seconds))

    def attempts(self, cases: Sequence[Input], most_lines: int) -> list[Attempt[Input]]:
        """Attempt the first case, and as many more as are best handed over with it."""
        return [self.attempt(cases[0], most_lines)]

    @abstractmethod
    def reference_call(self, case: Input) -> Callable[[], object]: ...

    def time_reference(self, cases: Sequence[Input]) -> float:
        calls, start = list(map(self.reference_call, cases)), time.perf_counter()
        for call in calls:
            call()
        return time.perf_counter() - start

    @abstractmethod
    def size(self, case: Input) -> int: ...

    @abstractmethod
    def shrink(self, case: Input, still_fails: Callable[[Input], bool]) -> None:
        """Offer ever smaller cases, going on from each that still fails."""

    @abstractmethod
    def with_step(self, case: Input, defect: Defect) -> Defect:
        """Replay a case, and add the first thing that went wrong."""

    def with_cause(
        self, case: Input, defect: Defect, alike: Attempts[Input], every: Attempts[Input]
    ) -> Defect:
        """Add the likely mistake, from the attempts that failed alike and from all the others."""
        return defect

    def advice(self, *, is_slow: bool) -> str | None:
        """It is asked only of code that is right."""
        return self.next_step


def watched_seconds() -> float:
    """With no threads, as in a browser, following lines takes several times as long."""
    return 12.0 if has_threads() else 36.0
