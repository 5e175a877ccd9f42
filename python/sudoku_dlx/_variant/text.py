"""Reading a file of variants."""

from collections.abc import Iterator, Sequence

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._native import VariantReader
from sudoku_dlx._reading.files import Readable, fetcher

from .variant import Variant


def read_variants(
    file: Readable, rules: Sequence[str], key: str | None
) -> Iterator[Variant | BoardError]:
    """Yield each variant with `rules` added, or the reason that its text is not one.

    With a `key`, each is that member of a JSON record.
    """
    for place, arguments in VariantReader(fetcher(file), key):
        try:
            variant = Variant._of_text(arguments)
            yield variant.replace(rules=[*variant.rules, *rules]) if rules else variant
        except BoardError as error:
            yield BoardError(f"{place}: {error}")
