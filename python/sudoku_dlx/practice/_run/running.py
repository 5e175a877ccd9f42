"""Choosing where a solution runs."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from .child import ChildRunner
from .files import Submission
from .guarding import guarded
from .home import fresh_folder
from .runner import LocalRunner, Runner, file_runner
from .system import NoProcessesError


def check_timeout(timeout: float) -> None:
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout!r}")


@contextmanager
def running(solution: object) -> Iterator[Runner]:
    """A file gets a process of its own, if there can be one. All else exists only in this one."""
    if isinstance(solution, str | os.PathLike):
        solution = Submission.at(Path(solution))
    with ExitStack() as stack:
        runner: Runner
        if isinstance(solution, Submission):
            file = solution.read()
            try:
                runner = stack.enter_context(closing(ChildRunner(file)))
            except NoProcessesError:
                folder = stack.enter_context(fresh_folder(solution))
                runner = stack.enter_context(file_runner(file, folder))
        else:
            runner = LocalRunner(solution, *stack.enter_context(guarded()))
        yield runner
