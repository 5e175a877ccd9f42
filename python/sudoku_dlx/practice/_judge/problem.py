"""What the judge needs from each problem. It knows no more of any."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from sudoku_dlx.practice._run.results import Defect, Entry, Excerpt, Spot, WrongStep
from sudoku_dlx.practice._run.runner import Runner
from sudoku_dlx.practice._run.system import has_threads
from sudoku_dlx.practice._run.tracer import Route

Input = TypeVar("Input")
# A replay ends after its lines, so that a busy machine sees the same. Seconds are a last resort.
REPLAY_LINES = 400_000
LOOPS = "starts a loop that runs the same lines over and over"


@dataclass(frozen=True)
class Attempt(Generic[Input]):
    """One call on one case."""

    case: Input
    defect: Defect | None
    seconds: float
    printed: str = ""


class Problem(ABC, Generic[Input]):
    """One problem, set to one entry of one program."""

    key: ClassVar[Any]

    def __init__(self, runner: Runner, entry: Entry, timeout: float) -> None:
        self.runner, self.entry, self.timeout = runner, entry, timeout
        # The calls made before the first tier, which may have left state behind.
        self.earlier: list[Attempt[Input]] = []

    @property
    def label(self) -> str:
        return self.entry.label

    @staticmethod
    @abstractmethod
    def tiers(seed: int) -> dict[str, list[Input]]:
        """Return the cases, easiest first."""

    @staticmethod
    @abstractmethod
    def shown(case: Input) -> Any:
        """Return a fresh copy of a case, as a Failure's `board`."""

    @staticmethod
    def is_free(case: Input) -> bool:
        """Whether code that does no work would get it right."""
        return False

    def doubt(self) -> str | None:
        """Return why the code may have been called in the wrong way, if it may."""
        return None

    def habits(self) -> list[str]:
        """Return sentences on how the code is called, where that had to be found out."""
        return []

    @abstractmethod
    def attempt(self, case: Input) -> Attempt[Input]: ...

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
    def advice(self) -> str | None:
        """Return what to learn next. It is asked only of code that is right."""


def watched_seconds() -> float:
    """With no threads, as in a browser, following lines takes several times as long."""
    return 12.0 if has_threads() else 36.0


def loop_step(path: Route, excerpts: Mapping[Spot | None, Excerpt | None]) -> WrongStep | None:
    if not path.loop:
        return None
    sentence = f"Line {path.loop[1]} {LOOPS}."
    return WrongStep(sentence, excerpts[path.loop])
