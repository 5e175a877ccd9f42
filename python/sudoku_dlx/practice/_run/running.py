"""Choosing where a solution runs."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sudoku_dlx._core.wording import printable

from .child import ChildRunner
from .guarding import guarded
from .runner import LocalRunner, Runner
from .sources import File, beside
from .system import NoProcessesError

# A notebook's outputs, which are not run, may be large.
_MOST_BYTES, _MOST_NOTEBOOK_BYTES = 4 << 20, 64 << 20


def check_timeout(timeout: float) -> None:
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout!r}")


@contextmanager
def running(solution: object) -> Iterator[Runner]:
    """A file gets a process of its own, if there can be one. All else exists only in this one."""
    if isinstance(solution, str | os.PathLike):
        solution = _read(Path(solution))
    with ExitStack() as stack:
        if isinstance(solution, File):
            try:
                child = stack.enter_context(closing(ChildRunner(solution)))
            except NoProcessesError:
                stack.enter_context(beside(solution))
            else:
                yield child
                return
        yield LocalRunner(solution, *stack.enter_context(guarded()))


def _read(path: Path) -> File:
    limit = _MOST_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else _MOST_BYTES
    with path.open("rb") as file:
        source = file.read(limit + 1)
    if len(source) > limit:
        raise ValueError(f"{printable(path.name)} is larger than the limit of {limit >> 20} MiB")
    return File(path, source)
