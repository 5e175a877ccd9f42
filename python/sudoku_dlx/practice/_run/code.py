"""What can be told from someone's code without running it."""

import dis
import inspect
import linecache
import os
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sudoku_dlx._core.wording import printable

from .results import Excerpt, Spot

_PRACTICE = os.path.dirname(os.path.dirname(__file__))
_LIBRARIES = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
    os.path.dirname(_PRACTICE) + os.sep,
    "<frozen",
)
_PACKAGE = __name__.partition(".")[0]
# The package's names that would do an exercise for the learner.
_SOLVERS = frozenset(
    "solve_sudoku is_valid_sudoku solve solutions solve_many count_solutions conflicts hint "  # noqa: SIM905
    "explain trace ExactCover Solution ladder".split()
)
_CONTEXT = 3


@cache
def is_learners(filename: str) -> bool:
    """The ladder is judged as anyone's code is."""
    return not filename.startswith(_LIBRARIES) or filename.startswith(f"{_PRACTICE}{os.sep}ladder")


def excerpt(spot: Spot | None) -> Excerpt | None:
    if spot is None:
        return None
    (filename, line), title = spot, os.path.basename(spot[0])
    first = max(1, line - _CONTEXT)
    lines = linecache.getlines(filename)[first - 1 : line + _CONTEXT]
    # A running notebook names each cell by a hash.
    is_named = not title.startswith("<") and not title.removesuffix(".py").isdecimal()
    shown = tuple(printable(text.rstrip().expandtabs(4)[:200]) for text in lines)
    return Excerpt(printable(title) if is_named else "", line, first, shown)


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=1024)
def globals_read(code: CodeType) -> frozenset[str]:
    steps = (step for part in nested(code) for step in dis.get_instructions(part))
    return frozenset(it.argval for it in steps if it.opname in ("LOAD_GLOBAL", "LOAD_NAME"))


def is_recursive(code: CodeType) -> bool:
    return any(code.co_name in part.co_names + part.co_freevars for part in nested(code))


class Reach:
    """The learner's functions that one may call, and whether they lean on this package."""

    def __init__(self, function: object, owner: object = None) -> None:
        self.functions: list[FunctionType] = []
        self.delegates = False
        self._seen: set[int] = set()
        self._owners = [] if owner is None else [owner]
        self._visit(function, ())
        if inspect.isclass(owner):
            self._visit(vars(owner).get("__init__"), ())

    def codes(self) -> Iterator[CodeType]:
        return (code for function in self.functions for code in nested(function.__code__))

    def constants(self) -> Iterator[object]:
        for constant in (it for code in self.codes() for it in code.co_consts):
            yield from constant if isinstance(constant, tuple | frozenset) else [constant]
        for function in self.functions:
            yield from map(function.__globals__.get, globals_read(function.__code__))

    def divides(self) -> bool:
        """Whether it uses /, which rounded down in Python 2."""
        steps = (step for code in self.codes() for step in dis.get_instructions(code))
        return any(
            it.opname == "BINARY_TRUE_DIVIDE" or (it.opname, it.argrepr) == ("BINARY_OP", "/")
            for it in steps
        )

    def _visit(self, value: Any, attributes: tuple[str, ...]) -> None:
        """`attributes` are the names in the code that mentions the value."""
        if isinstance(value, ModuleType):
            if value.__name__.startswith(_PACKAGE):
                self.delegates |= "ladder" in value.__name__ or not _SOLVERS.isdisjoint(attributes)
            elif is_learners(getattr(value, "__file__", None) or "<frozen"):
                for name in attributes:
                    self._visit(vars(value).get(name), ())
            return
        if not callable(value) and not isinstance(value, classmethod):
            return
        if id(value) in self._seen:
            return
        self._seen.add(id(value))
        home = str(getattr(value, "__module__", ""))
        if home.startswith(_PACKAGE):
            name = getattr(value, "__qualname__", "").partition(".")[0]
            self.delegates |= name in _SOLVERS or "ladder" in home
        if isinstance(value, FunctionType) and is_learners(value.__code__.co_filename):
            self._visit_function(value)
        elif inspect.isclass(value) and home != "builtins":
            for member in vars(value).values():
                self._visit(member, ())
        for inner in ("__func__", "__wrapped__", *["func"] * isinstance(value, partial)):
            self._visit(getattr(value, inner, None), ())

    def _visit_function(self, function: FunctionType) -> None:
        self.functions.append(function)
        codes = list(nested(function.__code__))
        names = tuple(name for code in codes for name in code.co_names)
        texts = [*names, *(it for code in codes for it in code.co_consts if isinstance(it, str))]
        # It may import the package itself.
        if any(text.partition(".")[0] == _PACKAGE for text in texts):
            self.delegates |= not _SOLVERS.isdisjoint(".".join(texts).split("."))
        for name in globals_read(function.__code__):
            self._visit(function.__globals__.get(name), names)
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                self._visit(cell.cell_contents, names)
        for owner in self._owners:
            for name in names:
                self._visit(inspect.getattr_static(owner, name, None), ())
