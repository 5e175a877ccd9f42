"""Running a solution in this process: loading it, and then one job at a time."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from .crashes import Profile, raised, timed_out
from .fence import Fence
from .files import File
from .guard import Guard
from .home import Home
from .loading import provided_names, run_file
from .neighbours import importing_beside
from .program import Program
from .results import Loaded, Outcome, Result
from .stand_ins import guarded
from .streams import Output
from .survey import survey
from .trial_code import IsCase

_Result = TypeVar("_Result", covariant=True)
_SHARE_TO_BEGIN_IN = 0.01


class Job(ABC, Generic[_Result]):
    """Something to do with a program. It is pickled before `prepare`, and only `run` is timed."""

    def prepare(self) -> str | None:
        """Get ready, and return what the program may read from standard input."""
        return None

    @abstractmethod
    def run(self, program: Program) -> None: ...

    def hear(self, text: str) -> None:
        """Take what the program prints."""

    @abstractmethod
    def result(self) -> _Result:
        """Return plain data, however `run` ended."""


class Runner(Protocol):
    """`load` comes first. Nothing that the solution does makes any of these raise."""

    # Sentences on what the solution was not allowed to do.
    refusals: Sequence[str]

    def load(self, is_case: IsCase, timeout: float, *, skips_foot: bool = False) -> Loaded: ...
    def run(self, job: Job[Result], timeout: float) -> Outcome[Result]: ...
    def run_some(self, jobs: Sequence[Job[Result]], timeout: float) -> list[Outcome[Result]]:
        """Run the first job, and more of them if they are quick. That saves handing each over."""


class _Loader(NamedTuple):
    """Stands for a solution that exists only once a file has been run."""

    run: Callable[..., Program]


class LocalRunner:
    def __init__(
        self, solution: object, guard: Guard, output: Output, on_tick: Callable[[], object] = tuple
    ) -> None:
        """`on_tick` is called many times a second, for as long as the code can be stopped."""
        self._solution, self._guard, self._on_tick = solution, guard, on_tick
        self._output, self._program = output, Program({}, "")
        self.refusals: Sequence[str] = ()

    def load(self, is_case: IsCase, timeout: float, *, skips_foot: bool = False) -> Loaded:
        solution = self._solution
        if isinstance(solution, _Loader):
            outcome = self._call(partial(solution.run, is_case, skips_foot=skips_foot), timeout)
            if outcome.defect:
                return Loaded(defect=outcome.defect, printed=outcome.printed)
            solution = outcome.result
        self._program = replace(Program.of(solution), type_in=self._output.type_in)
        return survey(self._program)

    def run(self, job: Job[Result], timeout: float) -> Outcome[Result]:
        self._begin(job)
        outcome = self._call(partial(job.run, self._program), timeout)
        return replace(outcome, result=job.result())

    def run_some(self, jobs: Sequence[Job[Result]], timeout: float) -> list[Outcome[Result]]:
        """The jobs share one time limit, so a new one begins only while little of it is gone."""
        done: list[Outcome[Result]] = []
        begun: list[Job[Result]] = []

        def work() -> None:
            end = time.perf_counter() + timeout * _SHARE_TO_BEGIN_IN
            for job in jobs:
                self._begin(job)
                begun.append(job)
                start = time.perf_counter()
                job.run(self._program)
                now = time.perf_counter()
                done.append(Outcome(job.result(), None, now - start, self._output.take()))
                if now > end:
                    return

        last = self._call(work, timeout)
        if last.defect and len(begun) == len(done):
            # One long C call used up the time, and was noticed only once it had returned.
            return [*done[:-1], replace(done[-1], defect=last.defect)] if done else [last]
        return [*done, replace(last, result=begun[-1].result())] if last.defect else done

    def _begin(self, job: Job[Any]) -> None:
        self._output.type_in(job.prepare())
        self._output.hear = job.hear

    def _call(self, work: Callable[[], Any], timeout: float) -> Outcome[Any]:
        profile = Profile(self._on_tick)
        ending = self._guard.call(work, timeout, profile.sample)
        self._output.hear = self._output.typed = None
        defect = timed_out(timeout, str(profile)) if ending.timed_out else None
        if ending.error is not None:
            defect = raised(ending.error, self._program.withheld)
            # The traceback's frames hold all that the code had built.
            ending.error.__traceback__ = None
        return Outcome(ending.value, defect, ending.seconds, self._output.take())


@contextmanager
def file_runner(
    file: File, folder: str, *, owns_process: bool, on_tick: Callable[[], object] = tuple
) -> Iterator[LocalRunner]:
    """Move this process into an empty folder, to run a file."""
    # Imported first, so that no neighbour, say a random.py, stands in for one of them.
    provided_names()
    with guarded(owns_process=owns_process) as (guard, output):
        home = Home(folder, file.place)
        fence = Fence(home, (lambda: True) if owns_process else guard.is_in_judged_code)
        loader = _Loader(partial(run_file, file, home.copy_of_file))
        runner = LocalRunner(loader, guard, output, on_tick)
        runner.refusals = fence.notes
        with importing_beside(file.place), home.moved_into(), fence.put_up():
            yield runner
