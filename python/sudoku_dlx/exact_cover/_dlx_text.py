"""The text format of Knuth's DLX programs."""

import re
from collections import Counter
from collections.abc import Hashable

from ._numbering import Colored


def parse_dlx(
    text: str,
) -> tuple[dict[str, tuple[int, int]], list[str], list[tuple[int, list[Hashable]]]]:
    """Return the primary items' bounds, the secondary items, and each option with its line."""
    if not isinstance(text, str):
        raise TypeError(f"from_dlx takes text, not {type(text).__name__}")
    lines = [
        (number, line.split())
        for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), start=1)
        if line.strip() and not line.lstrip().startswith("|")
    ]
    if not lines:
        raise ValueError("found no line of items; expected one before the options")
    (number, names), *options = lines
    bar = names.index("|") if "|" in names else len(names)
    bounded = [_bounded(word, number) for word in names[:bar]]
    secondary = names[bar + 1 :]
    for name, count in Counter([name for name, _ in bounded] + names[bar:]).items():
        if count > 1:
            raise ValueError(f"line {number} has {name!r} twice")
        if name != "|" and (":" in name or "|" in name):
            raise ValueError(
                f"line {number}: the item name {name!r} may not hold ':' or '|'; "
                "a primary item takes bounds as 2|name or 2:3|name"
            )
    entries = [(number, [_entry(word, number) for word in words]) for number, words in options]
    return dict(bounded), secondary, entries


def holds_only(option: list[Hashable], items: set[str]) -> bool:
    return all((entry.item if isinstance(entry, Colored) else entry) in items for entry in option)


def _bounded(word: str, line: int) -> tuple[str, tuple[int, int]]:
    match = re.fullmatch(r"(?:([0-9]{1,18}):)?([0-9]{1,18})\|([^:|]+)", word)
    if not match:
        return word, (1, 1)
    low, high = int(match[1] or match[2]), int(match[2])
    if low > high:
        raise ValueError(f"line {line}: in {word!r}, the lower bound is above the upper one")
    return match[3], (low, high)


def _entry(word: str, line: int) -> Hashable:
    item, colon, color = word.partition(":")
    if colon and not color:
        raise ValueError(f"line {line}: expected a colour after {word!r}")
    return Colored(item, color) if colon else item
