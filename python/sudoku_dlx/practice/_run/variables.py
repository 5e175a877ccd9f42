"""What a running function's variables hold. None of the learner's own code is run to find out."""

import inspect
import reprlib
import sys
from collections.abc import Mapping
from types import FrameType, FunctionType, ModuleType
from typing import Any

from sudoku_dlx._core.wording import printable

_MOST_VARIABLES, _LONGEST = 16, 60
_MOST_BYTES = 1 << 20


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxlevel, self.maxlist, self.maxset, self.maxtuple = 2, 9, 9, 9

    def repr_instance(self, value: Any, level: int) -> str:
        for kind in (list, dict, set):
            if isinstance(value, kind):
                return self.repr1(kind.copy(value), level)  # type: ignore[arg-type]
        is_numpys = type(value).__module__ == "numpy"
        is_plain = is_numpys or isinstance(value, bool | float | range | None)
        return " ".join(repr(value).split()) if is_plain else f"<{type(value).__name__}>"


def variables_in(names: Mapping[str, object]) -> dict[str, str]:
    """Short reprs of those of a function's variables that hold data."""
    data = [
        (name, value)
        for name, value in names.items()
        if name.isidentifier() and name != "self" and not name.startswith("__")
        if not callable(value) and not isinstance(value, ModuleType)
    ]
    texts = ((name, printable(_Brief().repr(value))) for name, value in data[-_MOST_VARIABLES:])
    return {name: it if len(it) <= _LONGEST else it[: _LONGEST - 3] + "..." for name, it in texts}


def is_swollen(frame: FrameType) -> bool:
    """Whether a variable, or an attribute of one, holds far more than any case could need."""
    own = list(frame.f_locals.values())
    held = [it for value in own for it in getattr(value, "__dict__", {}).values()]
    sized = (it for it in (*own, *held) if type(it) in (str, int, list, tuple))
    return any(sys.getsizeof(it) > _MOST_BYTES for it in sized)


def note_kinds(frame: FrameType, kinds: dict[str, set[str]]) -> None:
    """Add the kind of value in each name that it can see, and in each ".attribute" of those."""
    shared = {
        name: value
        for name, value in frame.f_globals.items()
        if name in frame.f_code.co_names
        or (type(value) is FunctionType and value.__code__.co_filename == frame.f_code.co_filename)
    }
    for name, value in (shared | dict(frame.f_locals)).items():
        kinds.setdefault(name, set()).add(_kind_of(value))
        if type(value).__module__ not in ("builtins", "collections", "numpy"):
            for attribute in {*frame.f_code.co_names, *getattr(value, "__dict__", ())}:
                if (held := inspect.getattr_static(value, attribute, None)) is not None:
                    kinds.setdefault(f".{attribute}", set()).add(_kind_of(held))


def _kind_of(value: object) -> str:
    """Functions are alike if they take as many arguments, and lists if they hold the like."""
    if isinstance(value, FunctionType):
        return f"function of {value.__code__.co_argcount}"
    if type(value) is list and value:
        return f"list of {type(value[0]).__name__}"
    return type(value).__name__
