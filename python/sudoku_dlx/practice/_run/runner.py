"""Running a solution in this process: loading it, and then one job at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from .crashes import Profile, raised, timed_out
from .entries import survey
from .fence import Fence
from .files import File
from .guard import Guard
from .guarding import guarded
from .home import Home
from .neighbours import importing_beside
from .program import Program
from .results import Loaded, Outcome, Result
from .sources import provided_names, run_file
from .streams import Output

_Result = TypeVar("_Result", covariant=True)


class Job(Protocol[_Result]):
    """Something to do with a program. It is pickled before `prepare`, and only `run` is timed."""

    def prepare(self) -> None: ...
    def run(self, program: Program) -> None: ...
    def hear(self, text: str) -> None:
        """Take what the program prints."""

    def result(self) -> _Result:
        """Return plain data, however `run` ended."""


class Runner(Protocol):
    """`load` comes first. Nothing that the solution does makes either of these raise."""

    # Sentences on what the solution was not allowed to do.
    refusals: Sequence[str]

    def load(self, timeout: float, *, skips_foot: bool = False) -> Loaded: ...
    def run(self, job: Job[Result], timeout: float) -> Outcome[Result]: ...


class LocalRunner:
    def __init__(
        self, solution: object, guard: Guard, output: Output, on_tick: Callable[[], object] = tuple
    ) -> None:
        """`on_tick` is called many times a second, for as long as the code can be stopped."""
        self._solution, self._guard, self._on_tick = solution, guard, on_tick
        self._output, self._program = output, Program({}, "")
        self.refusals: Sequence[str] = ()

    def load(self, timeout: float, *, skips_foot: bool = False) -> Loaded:
        solution = self._solution
        if isinstance(solution, File):
            file = solution
            outcome = self._call(lambda: run_file(file, skips_foot=skips_foot), timeout)
            if outcome.defect:
                return Loaded(defect=outcome.defect, printed=outcome.printed)
            solution = outcome.result
        self._program = Program.of(solution)
        return survey(self._program)

    def run(self, job: Job[Result], timeout: float) -> Outcome[Result]:
        job.prepare()
        outcome = self._call(lambda: job.run(self._program), timeout, job.hear)
        return replace(outcome, result=job.result())

    def _call(
        self, work: Callable[[], Any], timeout: float, hear: Callable[[str], None] | None = None
    ) -> Outcome[Any]:
        profile = Profile(self._on_tick)
        self._output.hear = hear
        ending = self._guard.call(work, timeout, profile.sample)
        self._output.hear = None
        defect = timed_out(timeout, str(profile)) if ending.timed_out else None
        if ending.error is not None:
            defect = raised(ending.error)
            # The traceback's frames hold all that the code had built.
            ending.error.__traceback__ = None
        return Outcome(ending.value, defect, ending.seconds, self._output.take())


@contextmanager
def file_runner(
    file: File, folder: str, on_tick: Callable[[], object] | None = None
) -> Iterator[LocalRunner]:
    """Move this process into an empty folder, to run a file. Only a child process has `on_tick`."""
    # Imported first, so that no neighbour, say a random.py, stands in for one of them.
    provided_names()
    with guarded(owns_process=on_tick is not None) as (guard, output):
        home = Home(folder, file.place)
        fence = Fence(home, (lambda: True) if on_tick else guard.is_in_judged_code)
        runner = LocalRunner(file, guard, output, on_tick or tuple)
        runner.refusals = fence.notes
        with importing_beside(file.place), home.moved_into(), fence.put_up():
            yield runner
