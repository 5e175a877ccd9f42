"""What the judge needs from each problem. It knows no more of any."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from sudoku_dlx.practice._report.findings import Failure
from sudoku_dlx.practice._run.results import Defect, Entry
from sudoku_dlx.practice._run.runner import Runner

Input = TypeVar("Input")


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

    @staticmethod
    @abstractmethod
    def tiers(seed: int) -> dict[str, list[Input]]:
        """Return the cases, easiest first."""

    @staticmethod
    @abstractmethod
    def shown(case: Input) -> Any:
        """Return a fresh copy of a case, as a Failure's `board`."""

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
    def advice(self, failures: Sequence[Failure]) -> str | None:
        """Return what to learn next. It is asked only of code that is right."""
