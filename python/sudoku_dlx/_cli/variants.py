"""Reading variants for the solve and check commands."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._variant.text import split_variants
from sudoku_dlx._variant.variant import Variant


def read_variants(
    file: BinaryIO, rules: Sequence[str], key: str | None
) -> Iterator[Variant | BoardError]:
    """Yield each variant with `rules` added, or the reason that its text is not one.

    With a `key`, each is that member of a JSON record.
    """
    number = 0
    for number, text in split_variants(_lines(file)):
        try:
            variant = Variant.from_text(text if key is None else _member(text, key))
            yield variant.replace(rules=[*variant.rules, *rules]) if rules else variant
        except BoardError as error:
            place = f"from line {number}" if "\n" in text else f"line {number}"
            yield BoardError(f"{place}: {error}")
    if not number:
        raise BoardError("found no variant")


def _member(record: str, key: str) -> str:
    try:
        member = json.loads(record)[key]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BoardError(f"expected a JSON object with the key {key!r}") from None
    return member if isinstance(member, str) else json.dumps(member)


def _lines(file: Any) -> Iterator[str]:
    stream: Any = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)
    try:
        if stream.peek(2).startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=stream)
        is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = io.TextIOWrapper(stream, "utf-16" if is_wide else "utf-8-sig", errors="replace")
        try:
            yield from iter(text.readline, "")
        finally:
            # The file is the caller's to close.
            text.detach()
    except (EOFError, zlib.error) as error:
        raise BoardError(f"the gzip data is damaged or cut short ({error})") from None
