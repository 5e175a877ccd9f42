"""Choosing where a solution runs."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sudoku_dlx._core.wording import printable

from .child import ChildRunner
from .guard import guarded
from .runner import LocalRunner, Runner
from .sources import File

# A notebook's outputs, which are not run, may be large.
_MOST_BYTES, _MOST_NOTEBOOK_BYTES = 4 << 20, 64 << 20


def check_timeout(timeout: float) -> None:
    if not timeout > 0:
        raise ValueError(f"timeout must be more than 0 seconds, not {timeout!r}")


@contextmanager
def running(solution: object) -> Iterator[Runner]:
    """A file gets a process of its own. Anything else exists only in this one."""
    if isinstance(solution, str | os.PathLike):
        solution = read_file(Path(solution))
    if isinstance(solution, File) and sys.executable and not hasattr(sys, "frozen"):
        with closing(ChildRunner(solution)) as child:
            yield child
    else:
        with guarded() as guard:
            yield LocalRunner(solution, guard)


def read_file(path: Path) -> File:
    limit = _MOST_NOTEBOOK_BYTES if path.suffix.lower() == ".ipynb" else _MOST_BYTES
    with path.open("rb") as file:
        source = file.read(limit + 1)
    if len(source) > limit:
        raise ValueError(f"{printable(path.name)} is larger than the limit of {limit >> 20} MiB")
    return File(path, source)
