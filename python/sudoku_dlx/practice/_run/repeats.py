"""Showing that a loop will never end: it comes back to a state that it has been in."""

import io
import linecache
import pickle
import random
from contextlib import suppress
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from .code import for_loops, globals_read, is_own_class, is_own_function
from .results import Spot

# Most loops end before their first look, and a look costs as much as hundreds of lines.
_FIRST_LOOK, _MOST_LOOKS = 32, 400
_MOST_BYTES = 1 << 20


class Loops:
    """Watches the `while` loops of one call. A `for` loop has a state that cannot be seen."""

    def __init__(self) -> None:
        self.looks_left = _MOST_LOOKS
        # About the most turns that any loop has made, and its head.
        self.longest: tuple[int, Spot | None] = 0, None


class LoopsOfFrame:
    def __init__(self, loops: Loops) -> None:
        self._loops, self._last = loops, (-1, 0)
        # For the start of each loop under way: its turns, and a state that it was in.
        self._turns: dict[int, tuple[int, bytes | None]] = {}

    def endless_at(self, frame: FrameType) -> Spot | None:
        """Call it on every line. It returns the head of a loop whose state has repeated."""
        start, (before, line_before) = frame.f_lasti, self._last
        self._last = start, frame.f_lineno
        if start > before:
            return None
        # The loops inside this one have ended.
        self._turns = {at: it for at, it in self._turns.items() if at <= start}
        if start in for_loops(frame.f_code):
            return None
        turns, kept = self._turns.get(start, (0, None))
        if turns > 2 * self._loops.longest[0]:
            self._loops.longest = turns, _head(frame, line_before)
        if turns >= _FIRST_LOOK and self._loops.looks_left > 0:
            self._loops.looks_left -= 1
            state = _state_of(frame)
            if state is None:
                self._loops.looks_left = 0
            elif state == kept:
                return _head(frame, line_before)
            # Brent's method: keep the state of each power of two.
            kept = state if turns.bit_count() == 1 else kept
        self._turns[start] = turns + 1, kept
        return None


def _head(frame: FrameType, line_before: int) -> Spot:
    """Python may jump to the loop's first line, or from its test, and not to the `while`."""
    filename, first = frame.f_code.co_filename, min(frame.f_lineno, line_before or frame.f_lineno)
    lines = (at for at in range(first, 0, -1) if "while" in linecache.getline(filename, at))
    return filename, next(lines, first)


def _state_of(frame: FrameType) -> bytes | None:
    """All that the code can reach from a frame, or None if some of that cannot be seen."""
    with suppress(Exception):
        pickler = _StatePickler(state := io.BytesIO())
        pickler.dump([dict(frame.f_locals), _globals_of(frame.f_code, frame.f_globals)])
        pickler.dump(hash(random.getstate()))
        return state.getvalue() if state.tell() < _MOST_BYTES else None
    return None


def _globals_of(code: CodeType, names: dict[str, Any]) -> list[Any]:
    return [names.get(name) for name in sorted(globals_read(code))]


class _StatePickler(pickle.Pickler):
    """Its pickles are only compared. Code is written as the data that it holds."""

    def reducer_override(self, value: Any) -> Any:
        home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        if home in ("time", "datetime", "numpy.random", "secrets"):
            raise pickle.PicklingError("it may be waiting for something outside itself")
        if is_own_function(value):
            cells = [it.cell_contents for it in value.__closure__ or ()]
            held = [cells, value.__defaults__, _globals_of(value.__code__, value.__globals__)]
            return list, (), None, iter([*held, vars(value)])
        if isinstance(value, type) and is_own_class(value):
            members = (getattr(it, "__func__", it) for it in vars(value).values())
            return list, (), None, (it for it in members if not _is_descriptor(it))
        if is_own_class(type(value)):
            slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
            items = list(value) if isinstance(value, list | set | tuple) else None
            items = list(value.items()) if isinstance(value, dict) else items
            return list, (), None, iter([type(value), getattr(value, "__dict__", 0), slots, items])
        if isinstance(value, ModuleType | FunctionType):
            return str, (value.__name__,)
        return NotImplemented


def _is_descriptor(member: object) -> bool:
    return hasattr(type(member), "__set__")
