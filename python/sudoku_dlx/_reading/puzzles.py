"""Reading puzzles from files."""

from collections.abc import Callable, Iterator, Sequence

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.public import public
from sudoku_dlx._native import Grid, PuzzleReader

from .files import Readable, fetcher
from .sources import Source, stream


@public
def read_puzzles(
    source: Source,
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
    return stream(source, lambda file: open_reader(file, column, box), on_error)


def open_reader(
    file: Readable,
    column: str | int | None,
    box: tuple[int, int] | None,
    *,
    for_shell: bool = False,
    rules: Sequence[str] = (),
) -> PuzzleReader:
    """The caller adds `rules` to each puzzle, so none is refused for stating those."""
    return PuzzleReader(fetcher(file), column, box, for_shell, rules)
