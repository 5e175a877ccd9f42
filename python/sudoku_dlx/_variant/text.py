"""Reading a file of variants."""

from collections.abc import Callable, Iterator

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.public import public
from sudoku_dlx._native import Grid, VariantReader
from sudoku_dlx._reading.files import Readable, fetcher
from sudoku_dlx._reading.sources import Source, stream

from .description import Description
from .variant import Variant


@public
def read_variants(
    source: Source,
    *,
    column: str | int | None = None,
    on_error: Callable[[BoardError], object] | None = None,
    partial: bool = False,
) -> Iterator[Variant]:
    """Yield each variant of a path or an open file, whose form is recognised by its content.

    It reads JSON, f-puzzles links, killer lines, lists and maps of cages, jigsaw layouts and pencil
    marks, alone or in tables. A plain puzzle is a Variant with no rules. `column` and `on_error`
    are as for read_puzzles, and `partial` as for Variant.from_text.
    """
    return stream(source, lambda file: variants_in(file, column, partial), on_error)


def variants_in(
    file: Readable, column: str | int | None, partial: bool, *, for_shell: bool = False
) -> Iterator[Variant | BoardError]:
    """Yield each variant, or the reason that its text is not one."""
    for item in VariantReader(fetcher(file), column, partial, for_shell):
        if isinstance(item, Grid):
            yield Variant._of(Description(item, (), (), (), (), (), ()))
        elif isinstance(item, BoardError):
            yield item
        else:
            place, stated = item
            try:
                yield Variant._of_text(*stated)
            except BoardError as error:
                yield BoardError(f"{place}: {error}")
