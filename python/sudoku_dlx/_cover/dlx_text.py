"""The text format of Knuth's DLX programs."""

from collections import Counter
from collections.abc import Hashable

from .numbering import Colored


def parse_dlx(text: str) -> tuple[list[str], list[str], list[tuple[int, list[Hashable]]]]:
    """Return the primary items, the secondary items, and each option with its line number."""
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
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"line {number} has {name!r} twice")
        if name != "|" and (":" in name or "|" in name):
            raise ValueError(f"line {number}: the item name {name!r} may not hold ':' or '|'")
    bar = names.index("|") if "|" in names else len(names)
    entries = [(number, [_entry(word, number) for word in words]) for number, words in options]
    return names[:bar], names[bar + 1 :], entries


def holds_only(option: list[Hashable], items: set[str]) -> bool:
    return all((entry.item if isinstance(entry, Colored) else entry) in items for entry in option)


def _entry(word: str, line: int) -> Hashable:
    item, colon, color = word.partition(":")
    if colon and not color:
        raise ValueError(f"line {line}: expected a colour after {word!r}")
    return Colored(item, color) if colon else item
