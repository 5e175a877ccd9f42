"""Reading a file of variants."""

from collections.abc import Callable, Iterator

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.public import public
from sudoku_dlx._native import VariantReader
from sudoku_dlx._reading.files import Readable, fetcher
from sudoku_dlx._reading.sources import Source, stream

from .variant import Variant


@public
def read_variants(
    source: Source,
    *,
    column: str | int | None = None,
    on_error: Callable[[BoardError], object] | None = None,
) -> Iterator[Variant]:
    """Yield each variant of a path or an open file, whose form is recognised by its content.

    It reads JSON, f-puzzles links, killer lines, lists and maps of cages, jigsaw layouts and pencil
    marks, alone or in tables. A plain puzzle is a Variant with no rules. `column` and `on_error`
    are as for read_puzzles.
    """
    return stream(source, lambda file: variants_in(file, column), on_error)


def variants_in(
    file: Readable, column: str | int | None, *, for_shell: bool = False
) -> Iterator[Variant | BoardError]:
    """Yield each variant, or the reason that its text is not one."""
    for item in VariantReader(fetcher(file), column, for_shell):
        yield item if isinstance(item, BoardError) else _checked(*item)


def _checked(place: str, arguments: dict[str, object]) -> Variant | BoardError:
    try:
        return Variant._of_text(arguments)
    except BoardError as error:
        return BoardError(f"{place}: {error}")
