"""Choosing where a solution runs."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from .child import ChildRunner
from .files import Submission
from .home import fresh_folder
from .runner import LocalRunner, Runner, file_runner
from .stand_ins import guarded
from .system import NoProcessesError


@contextmanager
def runner_for(solution: object) -> Iterator[Runner]:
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
                runner = stack.enter_context(file_runner(file, folder, owns_process=False))
        else:
            runner = LocalRunner(solution, *stack.enter_context(guarded()))
        yield runner
