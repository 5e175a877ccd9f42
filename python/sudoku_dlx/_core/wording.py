"""Small pieces of English."""

from collections.abc import Iterable

# How each digit is written, from 0 for a blank.
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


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
