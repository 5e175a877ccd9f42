"""Numbering items and colours, and checking each option."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from reprlib import repr as brief

from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.public import public
from sudoku_dlx._native import Cover

from ._amounts import Times, quotas_of


@public
@dataclass(frozen=True)
class Colored(CheckedFields):
    """A secondary item with a colour. Options may share the item if they give it equal colours."""

    item: Hashable
    color: Hashable


def number_problem(
    options: Iterable[tuple[object, Iterable[Hashable]]],
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable],
    times: Times | None,
    noun: str = "option",
) -> tuple[Cover, list[Hashable]]:
    """Return the problem, and its items and then its colours. `options` names each for messages."""
    numbering = _Numbering(primary, secondary)
    for name, option in options:
        try:
            numbering.add(option)
        except _FaultyOptionError as fault:
            raise ValueError(f"{noun} {brief(name)} {fault}") from None
        except TypeError as error:
            message = f"{noun} {brief(name)} must be a collection of hashable items: {error}"
            raise TypeError(message) from None
    if times is not None and not isinstance(times, Mapping):
        raise TypeError(f"times must map items to numbers, not be a {type(times).__name__}")
    return numbering.finish(times or {})


class _FaultyOptionError(Exception):
    """Its message goes on from the option's name."""


class _Numbering:
    """Primary items count up from 0 and secondary ones down from -1, until all are known."""

    def __init__(self, primary: Iterable[Hashable] | None, secondary: Iterable[Hashable]) -> None:
        self._numbers = {item: ~number for number, item in enumerate(_in_order(secondary))}
        self._secondary = len(self._numbers)
        self._is_declared = primary is not None
        for item in () if primary is None else _in_order(primary):
            if item in self._numbers:
                raise ValueError(f"item {brief(item)} is both primary and secondary")
            self._numbers[item] = len(self._numbers) - self._secondary
        self._palette: dict[Hashable, int] = {}
        self._ends: list[int] = []
        self._items: list[int] = []
        self._colors: list[int] = []

    def add(self, option: Iterable[Hashable]) -> None:
        numbers, held = self._numbers, set()
        for entry in _sorted_if_set(option):
            item, color = entry, 0
            if isinstance(entry, Colored):
                item = entry.item
                color = self._palette.setdefault(entry.color, len(self._palette) + 1)
            number = numbers.get(item)
            if number is None:
                if self._is_declared:
                    raise _FaultyOptionError(f"holds {brief(item)}, which is not a declared item")
                number = numbers[item] = len(numbers) - self._secondary
            if color and number >= 0:
                raise _FaultyOptionError(
                    f"gives a colour to the primary item {brief(item)}; "
                    "only secondary items take colours"
                )
            if number in held:
                raise _FaultyOptionError(f"holds {brief(item)} twice")
            held.add(number)
            self._items.append(number)
            self._colors.append(color)
        if max(held, default=-1) < 0:
            raise _FaultyOptionError("holds no primary item, so nothing could ever choose it")
        self._ends.append(len(self._items))

    def finish(self, times: Times) -> tuple[Cover, list[Hashable]]:
        for item in times:
            if item not in self._numbers:
                raise ValueError(
                    f"times has {brief(item)}, which is neither in an option nor declared primary"
                )
            if self._numbers[item] < 0:
                raise ValueError(f"times has {brief(item)}, which is secondary, not primary")
        count = len(self._numbers)
        items = [number % count for number in self._items]
        primary = count - self._secondary
        names = sorted(self._numbers, key=lambda item: self._numbers[item] % count)
        quotas = quotas_of(times, names[:primary], len(self._ends)) if times else None
        cover = Cover(primary, self._secondary, self._ends, items, self._colors, [[]], quotas)
        return cover, [*names, *self._palette]


def _in_order(items: Iterable[Hashable]) -> Iterable[Hashable]:
    return dict.fromkeys(_sorted_if_set(items))


def _sorted_if_set(items: Iterable[Hashable]) -> Iterable[Hashable]:
    """A set's order varies with hash randomisation, and would change the order of solutions."""
    return sorted(items, key=_stable_key) if isinstance(items, set | frozenset) else items


def _stable_key(item: object) -> str:
    if isinstance(item, frozenset):
        return "{" + ",".join(sorted(map(_stable_key, item))) + "}"
    if isinstance(item, tuple):
        return "(" + ",".join(map(_stable_key, item)) + ")"
    return _stable_key(item.item) if isinstance(item, Colored) else repr(item)
