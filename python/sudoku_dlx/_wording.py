"""Small pieces of English."""

from collections.abc import Iterable


def listed(words: Iterable[str]) -> str:
    """Join words as in "a, b and c"."""
    *others, last = [*words] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"
