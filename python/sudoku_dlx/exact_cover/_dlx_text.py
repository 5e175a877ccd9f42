"""The text format of Knuth's DLX programs."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import takewhile
from reprlib import repr as brief

from ._numbering import Colored


def parse_dlx(
    text: str,
) -> tuple[dict[str, tuple[int, int]], list[str], list[tuple[int, list[Hashable]]]]:
    """Return the primary items' bounds, the secondary items, and each option with its line."""
    if not isinstance(text, str):
        raise TypeError(f"from_dlx takes text, not {type(text).__name__}")
    numbered = enumerate(map(_words, text.removeprefix("\ufeff").splitlines()), start=1)
    lines = [(number, words) for number, words in numbered if words]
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
    declared = {*dict(bounded), *secondary}
    for line, words in options:
        for item in (word.partition(":")[0] for word in words):
            if item not in declared:
                raise ValueError(
                    f"the option on line {line} holds {brief(item)}, which is not a declared item; "
                    f"the items are those on line {number}, and a comment starts with | or //"
                )
    entries = [(number, [_entry(word, number) for word in words]) for number, words in options]
    return dict(bounded), secondary, entries


def _words(line: str) -> list[str]:
    """What stands before a comment."""
    words = takewhile(lambda word: not word.startswith("//"), line.split())
    return [] if line.lstrip().startswith("|") else list(words)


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
