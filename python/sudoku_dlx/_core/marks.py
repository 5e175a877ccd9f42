"""One cell's pencil marks, as a player's or as a variant's candidates."""

import re
from typing import Any

from .values import items_of, whole_number
from .wording import SYMBOLS

_DIGITS = {
    spelling: digit
    for digit, symbol in enumerate(SYMBOLS)
    for spelling in (symbol, symbol.lower(), str(digit))
}


def marks_in(value: object, size: int) -> list[Any] | None:
    """Return each mark of a collection or a string, or None for anything else."""
    if not isinstance(value, str):
        return items_of(value)
    words = re.split(r"[,\s]+", value.strip())
    if len(words) > 1 and size > 9:
        return words
    symbols = "".join(words)
    is_padded = len(symbols) == size
    return [symbol for symbol in symbols if not (is_padded and symbol in ".0")]


def bit_of(mark: object, size: int) -> int:
    """Return a digit's bit, where the lowest stands for 1, or 0 if the mark is no digit."""
    digit = _DIGITS.get(mark) if isinstance(mark, str) else whole_number(mark)
    return 1 << (digit - 1) if digit and 1 <= digit <= size else 0
