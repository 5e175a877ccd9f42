"""All the data that some functions can reach, kept so that it can be put back."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from .code import globals_read, is_own_class

_MOST_VALUES = 50_000


class Snapshot:
    """An edit may change what the code itself never would, and in a notebook that is the user's."""

    def __init__(self, functions: Sequence[FunctionType], parts: Iterable[object]) -> None:
        self._cells = [it for function in functions for it in function.__closure__ or ()]
        self._contents = {}
        for at, cell in enumerate(self._cells):
            with suppress(ValueError):
                self._contents[at] = cell.cell_contents
        waiting: list[Any] = [*parts, *self._contents.values()]
        self._kept: dict[int, tuple[Any, Any]] = {}
        for function in functions:
            names = function.__globals__
            self._kept[id(names)] = names, names.copy()
            waiting += [function.__defaults__, *map(names.get, globals_read(function.__code__))]
        for value in waiting:
            if len(waiting) < _MOST_VALUES and id(value) not in self._kept:
                waiting += self._keep(value)
        self.size = len(waiting)

    def restore(self) -> None:
        for at, value in self._contents.items():
            self._cells[at].cell_contents = value
        for live, kept in self._kept.values():
            with suppress(Exception):  # Arrays will not be compared.
                if (vars(live) if isinstance(live, type) else live) == kept:
                    continue
            _put_back(live, kept)

    def _keep(self, value: Any) -> Iterable[object]:
        """Return what it holds."""
        if isinstance(value, type) and is_own_class(value):
            self._kept[id(value)] = value, dict(vars(value))
            return [*vars(value).values(), *value.__bases__]
        if isinstance(value, list | set | dict | deque) or type(value).__name__ == "ndarray":
            self._kept[id(value)] = value, value.copy()
        if isinstance(value, list | tuple | dict | deque):
            return value.values() if isinstance(value, dict) else value
        is_own = not isinstance(value, type | ModuleType) and is_own_class(type(value))
        return [type(value), getattr(value, "__dict__", None)] if is_own else ()


def _put_back(live: Any, kept: Any) -> None:
    if isinstance(live, type):
        for name in (it for it in kept if vars(live).get(it) is not kept[it]):
            setattr(live, name, kept[name])
    elif isinstance(live, dict):
        # Other threads may be using it, if it is a module's, so it is never emptied.
        for key in live.keys() - kept.keys():
            del live[key]
        for key, value in kept.items():
            live[key] = value
    elif isinstance(live, set | deque):
        live.clear()
        (live.update if isinstance(live, set) else live.extend)(kept)
    else:
        live[:] = kept
