"""Reading puzzles from files."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._native import Grid, PuzzleReader

from .files import Readable, fetcher


def read_puzzles(
    source: str | os.PathLike[str] | Readable,
    *,
    column: str | int | None = None,
    box: tuple[int, int] | None = None,
    on_error: Callable[[BoardError], object] | None = None,
) -> Iterator[Grid]:
    """Yield each puzzle of a path or an open file, whose form is recognised by its content.

    `column` picks a table's column by name or by index from 0. `box=(rows, cols)` is for sizes
    other than 9x9. A damaged puzzle raises BoardError, or is passed to `on_error` and reading goes
    on. A fault of the whole file, such as holding no puzzle, always raises.
    """
    if isinstance(source, str | os.PathLike):
        # The file is opened on the first read, but a wrong path should fail here.
        os.stat(source)
    elif not hasattr(source, "read"):
        raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")
    return _stream(source, column, box, on_error)


def open_reader(
    file: Readable,
    column: str | int | None,
    box: tuple[int, int] | None,
    *,
    for_shell: bool = False,
) -> PuzzleReader:
    return PuzzleReader(fetcher(file), column, box, for_shell)


def _stream(
    source: str | os.PathLike[str] | Readable,
    column: str | int | None,
    box: tuple[int, int] | None,
    on_error: Callable[[BoardError], object] | None,
) -> Iterator[Grid]:
    with ExitStack() as opened:
        if isinstance(source, str | os.PathLike):
            source = opened.enter_context(open(source, "rb"))
        for item in open_reader(source, column, box):
            if isinstance(item, Grid):
                yield item
            elif on_error is None:
                raise item
            else:
                on_error(item)
