"""Small pieces of English."""

import re
from collections.abc import Iterable

# How each digit is written, from 0 for a blank.
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
NEIGHBOUR_RULES = {
    "nonconsecutive": "Neighbours never differ by 1, unless a dot joins them",
    "no-other-ratio": "No digit is beside its double, unless a dot joins them",
    "no-other-xv": "Neighbours never add up to 5 or 10, unless a V or an X joins them",
}
# Control codes, marks that reorder a line, and halves of surrogate pairs.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey, or could not encode."""
    return _UNPRINTABLE.sub(lambda code: ascii(code[0])[1:-1], text.replace("\r\n", "\n"))


def cell_name(row: int, col: int) -> str:
    return f"r{row + 1}c{col + 1}"


def listed(words: Iterable[str]) -> str:
    """Join words as in "a, b and c"."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"


def group_name(kind: str, index: int) -> str:
    """Such as "row 3". Pairs of cells are too many for their numbers to help."""
    if kind in ("anti-knight", "anti-king"):
        return f"an {kind} pair"
    noun = {"windoku": "windoku window", "disjoint-groups": "disjoint-groups set"}.get(kind, kind)
    return f"{noun} {index + 1}"
