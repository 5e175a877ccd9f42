"""Choosing where a solution runs."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .child import ChildRunner
from .guard import guarded
from .runner import File, LocalRunner, Runner


def check_timeout(timeout: float) -> None:
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout!r}")


@contextmanager
def running(solution: object, problem: int | None) -> Iterator[Runner]:
    """A file gets a process of its own. Anything else exists only in this one."""
    if isinstance(solution, str | os.PathLike):
        solution = File(Path(solution), Path(solution).read_bytes())
    if isinstance(solution, File) and sys.executable and not hasattr(sys, "frozen"):
        with closing(ChildRunner(solution, problem)) as child:
            yield child
    else:
        with guarded() as guard:
            yield LocalRunner(solution, problem, guard)
