"""All the data that some functions can reach, kept so that it can be put back."""

from array import array
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from copy import copy
from functools import cache, partial
from operator import is_
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from .code import globals_read, is_own_class, is_own_function

_MOST_VALUES = 50_000
_CACHED: Any = type(cache(id))
_UNSET = object()


class Snapshot:
    """An edit may change what the code itself never would, and in a notebook that is the user's."""

    def __init__(self, functions: Sequence[FunctionType], parts: Iterable[object]) -> None:
        self._undoings: list[Callable[[], object]] = []
        waiting: list[Any] = [*parts]
        seen = set()
        for function in functions:
            if id(names := function.__globals__) not in seen:
                seen.add(id(names))
                self._keep(names)
            waiting += [function.__defaults__, function.__kwdefaults__, vars(function)]
            waiting += map(names.get, globals_read(function.__code__))
            for cell in function.__closure__ or ():
                with suppress(ValueError):
                    waiting.append(held := cell.cell_contents)
                    self._undoings.append(partial(setattr, cell, "cell_contents", held))
        for value in waiting:
            if len(waiting) < _MOST_VALUES and id(value) not in seen:
                seen.add(id(value))
                waiting += self._keep(value)
        self.size, self.is_whole = len(waiting), len(waiting) < _MOST_VALUES

    def restore(self) -> None:
        for undo in self._undoings:
            undo()

    def _keep(self, value: Any) -> Iterable[object]:
        """Return what it holds."""
        keep = self._undoings.append
        if isinstance(value, type) and is_own_class(value):
            keep(partial(_put_back_class, value, dict(vars(value))))
            return [*vars(value).values(), *value.__bases__]
        if isinstance(value, dict):
            keep(partial(_put_back_dict, value, dict(value)))
            return value.values()
        if isinstance(value, list | deque):
            keep(partial(_put_back_items, value, list(value)))
        elif isinstance(value, set):
            keep(partial(_put_back_set, value, set(value)))
        elif isinstance(value, bytearray | array):
            keep(partial(value.__setitem__, slice(None), copy(value)))
        elif type(value).__name__ == "ndarray" and value.flags.writeable:
            keep(partial(value.__setitem__, ..., value.copy()))
        elif isinstance(value, _CACHED) and is_own_function(value.__wrapped__):
            # It would hide an edit, and afterwards give that edit's answers.
            keep(value.cache_clear)
        elif isinstance(value, MethodType | staticmethod | classmethod):
            return [value.__func__, getattr(value, "__self__", None)]
        if isinstance(value, list | tuple | deque):
            return value
        if isinstance(value, type | ModuleType) or not is_own_class(type(value)):
            return ()
        members = (it for kind in type(value).__mro__ for it in vars(kind).values())
        slots = {it: _in_slot(it, value) for it in members if type(it) is MemberDescriptorType}
        if slots:
            keep(partial(_put_back_slots, value, slots))
        return [type(value), getattr(value, "__dict__", None), *slots.values()]


def _are_same(live: Collection[object], kept: Collection[object]) -> bool:
    """An equal value will not do: other names may hold the old one, and 1 is equal to True."""
    return len(live) == len(kept) and all(map(is_, live, kept))


def _in_slot(slot: MemberDescriptorType, owner: object) -> object:
    try:
        return slot.__get__(owner)
    except AttributeError:
        return _UNSET


def _put_back_slots(live: object, kept: dict[MemberDescriptorType, object]) -> None:
    for slot, value in kept.items():
        if _in_slot(slot, live) is not value:
            slot.__delete__(live) if value is _UNSET else slot.__set__(live, value)


def _put_back_class(live: type, kept: dict[str, object]) -> None:
    for name in vars(live).keys() - kept.keys():
        delattr(live, name)
    for name in (it for it in kept if vars(live).get(it, _UNSET) is not kept[it]):
        setattr(live, name, kept[name])


def _put_back_dict(live: dict[object, object], kept: dict[object, object]) -> None:
    if _are_same(list(live), kept) and _are_same(list(live.values()), kept.values()):
        return
    # Other threads may be using it, if it is a module's, so it is never emptied.
    for key in live.keys() - kept.keys():
        del live[key]
    for key, value in kept.items():
        live[key] = value


def _put_back_items(live: list[object] | deque[object], kept: list[object]) -> None:
    if not _are_same(live, kept):
        live.clear()
        live.extend(kept)


def _put_back_set(live: set[object], kept: set[object]) -> None:
    if live != kept:
        live.clear()
        live.update(kept)
