"""What can be told from someone's code without running it."""

import dis
import inspect
import linecache
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from sudoku_dlx._core.wording import printable

from .results import Excerpt, Memory, Spot

# Real paths, since Python may lie behind a symbolic link, as Homebrew's does.
_PRACTICE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_OURS = os.path.dirname(_PRACTICE) + os.sep
_LIBRARIES = (
    *(os.path.realpath(sysconfig.get_path(it)) + os.sep for it in ("stdlib", "purelib", "platlib")),
    os.path.dirname(os.path.realpath(inspect.__file__)) + os.sep,
    _OURS,
)
# What a judged file is called while it runs.
MODULE_NAME = "leetcode_solution"
_PACKAGE = __name__.partition(".")[0]
# All else that the package offers could do an exercise for the learner.
_HARMLESS = {"Grid", "candidates", "generate", "generate_many", "read_puzzles", "sheet", "shuffle"}
_SOLVERS = {*sys.modules[_PACKAGE].__all__, "ExactCover", "Solution", "ladder"} - _HARMLESS
# A class that exec made in a bare namespace says that it is from builtins.
_FOREIGN = {_PACKAGE, *sys.stdlib_module_names} - {"builtins"}
_JUMP_BACK = dis.opmap.get("JUMP_BACKWARD") or dis.opmap["JUMP_ABSOLUTE"]
_CONTEXT = 3
_LONGEST_DEFINITION = 200


@cache
def is_learners(filename: str) -> bool:
    """The ladder is judged as anyone's code is."""
    if not os.path.isabs(filename):
        return not filename.startswith("<frozen")
    real = os.path.realpath(filename)
    is_library = real.startswith(_LIBRARIES) or f"site-packages{os.sep}" in filename
    return not is_library or real.startswith(f"{_PRACTICE}{os.sep}ladder")


@cache
def is_ours(filename: str) -> bool:
    return os.path.isabs(filename) and os.path.realpath(filename).startswith(_OURS)


@cache
def is_judges(filename: str) -> bool:
    return is_ours(filename) and not is_learners(filename)


def is_own_function(value: object) -> bool:
    """Whether the learner wrote it, here and below."""
    return isinstance(value, FunctionType) and is_learners(value.__code__.co_filename)


def is_own_class(kind: type) -> bool:
    is_at_home = kind.__module__ in ("__main__", MODULE_NAME)
    return is_at_home or any(map(is_own_function, vars(kind).values()))


def excerpt(spot: Spot | None, before: int = _CONTEXT, after: int = _CONTEXT) -> Excerpt | None:
    if spot is None:
        return None
    filename, line = spot
    first = max(1, line - before)
    lines = linecache.getlines(filename)[first - 1 : line + after]
    shown = tuple(printable(text.rstrip().expandtabs(4)[:200]) for text in lines)
    return Excerpt(printable(_title(filename)), line, first, shown, filename)


def _title(filename: str) -> str:
    """A running notebook names each cell by a hash. The cell that is running needs no title."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    name_of = getattr(getattr(shell, "compile", None), "format_code_name", None)
    if named := name_of and name_of(filename):
        return "" if named[1] == f"In[{running_cell(shell)}]" else f"cell {named[1]}"
    title = os.path.basename(filename)
    return "" if title.startswith("<") or title.removesuffix(".py").isdecimal() else title


def running_cell(shell: Any) -> int:
    """IPython's own count moves on before a cell runs in some versions, and after it in others."""
    return len(shell.history_manager.input_hist_raw) - 1


def definition(spot: Spot | None) -> Excerpt | None:
    """The outermost function or class that holds a line, or just its neighbours if that is long."""
    if spot is None:
        return None
    lines, line = linecache.getlines(spot[0]), spot[1]
    starts = [at for at, text in enumerate(lines, start=1) if text[:1].isidentifier()]
    first = max((at for at in starts if at <= line), default=1)
    last = min((at - 1 for at in starts if at > line), default=len(lines))
    while last > line and not lines[last - 1].strip():
        last -= 1
    is_short = last - first < _LONGEST_DEFINITION
    return excerpt(spot, line - first, last - line) if is_short else excerpt(spot)


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=1024)
def globals_read(code: CodeType) -> frozenset[str]:
    steps = (step for part in nested(code) for step in _steps(part))
    return frozenset(it.argval for it in steps if it.opname in ("LOAD_GLOBAL", "LOAD_NAME"))


def _lookups(code: CodeType) -> Iterator[list[str]]:
    """Each global that it reads, with the attributes that it takes from that in turn."""
    for part in nested(code):
        chain: list[str] = []
        for step in _steps(part):
            if chain and step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                chain.append(step.argval)
            elif step.opname != "EXTENDED_ARG":
                yield from filter(None, [chain])
                chain = [step.argval] if step.opname in ("LOAD_GLOBAL", "LOAD_NAME") else []


@lru_cache(maxsize=1024)
def jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` may be one instruction, which starts no line."""
    # Each edit that is tried is new code, and to take all of that apart would be slow.
    steps = enumerate(zip(code.co_code[::2], code.co_code[1::2], strict=True))
    may_do = any(op == _JUMP_BACK and (to <= 2 or to == at % 256) for at, (op, to) in steps)
    return may_do and any(jump.argval == jump.offset for jump in _jumps(code))


def _jumps(code: CodeType) -> Iterator[dis.Instruction]:
    return (it for it in _steps(code) if it.opcode in dis.hasjrel or it.opcode in dis.hasjabs)


@lru_cache(maxsize=1024)
def _steps(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


@lru_cache(maxsize=1024)
def for_loops(code: CodeType) -> set[int]:
    """The offsets that a `for` loop jumps back to, and from, which newer Pythons may report."""
    starts, prefixes = set[int](), []
    for step in _steps(code):
        prefixes.append(step.offset)
        if step.opname != "EXTENDED_ARG":
            starts.update(prefixes if step.opname == "FOR_ITER" else ())
            prefixes = []
    jumps = (step for step in _steps(code) if step.opname == "JUMP_BACKWARD")
    return starts | {step.offset for step in jumps if step.argval in starts}


@lru_cache(maxsize=1024)
def is_recursive(code: CodeType) -> bool:
    return any(code.co_name in part.co_names + part.co_freevars for part in nested(code))


class Reach:
    """The learner's functions that one may call, and whether they lean on this package."""

    def __init__(self, function: object, owner: object = None) -> None:
        self.functions: list[FunctionType] = []
        self.delegates = False
        self._seen: set[int] = set()
        self._owners = [] if owner is None else [owner]
        self._visit(function)
        if inspect.isclass(owner):
            self._visit(vars(owner).get("__init__"))

    def codes(self) -> Iterator[CodeType]:
        return (code for function in self.functions for code in nested(function.__code__))

    def constants(self) -> Iterator[object]:
        for constant in (it for code in self.codes() for it in code.co_consts):
            yield from constant if isinstance(constant, tuple | frozenset) else [constant]
        for function in self.functions:
            yield from map(function.__globals__.get, globals_read(function.__code__))

    def recurses(self) -> bool:
        """Whether a function calls itself, or two call each other."""
        names = [(it.co_name, {*it.co_names, *it.co_freevars}) for it in self.codes()]
        names = [it for it in names if it[0] != "__init__"]
        is_mutual = any(a in of_b and b in of_a for a, of_a in names for b, of_b in names)
        return is_mutual or any(is_recursive(it) for it in self.codes() if it.co_name != "__init__")

    def has_while(self) -> bool:
        return any(
            jump.argval <= jump.offset and jump.argval not in for_loops(code)
            for code in self.codes()
            for jump in _jumps(code)
            if jump.opname != "JUMP_BACKWARD_NO_INTERRUPT"
        )

    def attributes_set(self) -> list[str]:
        """Those that its owner's constructor sets."""
        made = (code for code in self.codes() if code.co_name == "__init__")
        return [it.argval for code in made for it in _steps(code) if it.opname == "STORE_ATTR"]

    def divides(self) -> bool:
        """Whether it uses /, which rounded down in Python 2."""
        return self._count("BINARY_TRUE_DIVIDE", "/") > 0

    def memory(self) -> Memory:
        """How it seems to remember which digits are taken, besides on the board."""
        if self._count("BINARY_LSHIFT", "<<"):
            return "bits"
        has_sets = any({"remove", "discard"} & {*code.co_names} for code in self.codes())
        # Writing and erasing a cell take two of these, and tables of flags several more.
        return "sets" if has_sets or self._count("STORE_SUBSCR") > 4 else None

    def _count(self, name: str, operator: str | None = None) -> int:
        steps = (step for code in self.codes() for step in _steps(code))
        return sum(
            it.opname == name or (it.opname, it.argrepr) == ("BINARY_OP", operator) for it in steps
        )

    def _visit(self, value: Any) -> None:
        if id(value) in self._seen or not (callable(value) or isinstance(value, classmethod)):
            return
        self._seen.add(id(value))
        home = str(getattr(value, "__module__", ""))
        if home.startswith(_PACKAGE):
            name = getattr(value, "__qualname__", "").partition(".")[0]
            is_error = inspect.isclass(value) and issubclass(value, Exception)
            self.delegates |= (name in _SOLVERS and not is_error) or "ladder" in home
        if is_own_function(value):
            self._visit_function(value)
        elif inspect.isclass(value) and home.partition(".")[0] not in _FOREIGN:
            for member in vars(value).values():
                self._visit(member)
        for inner in ("__func__", "__wrapped__", *["func"] * isinstance(value, partial)):
            self._visit(getattr(value, inner, None))

    def _visit_function(self, function: FunctionType) -> None:
        self.functions.append(function)
        codes = list(nested(function.__code__))
        names = tuple(name for code in codes for name in code.co_names)
        texts = [*names, *(it for code in codes for it in code.co_consts if isinstance(it, str))]
        # It may import the package itself.
        imports = [it.argval for code in codes for it in _steps(code) if it.opname == "IMPORT_NAME"]
        if any(text.partition(".")[0] == _PACKAGE for text in (*imports, *texts[len(names) :])):
            self.delegates |= not _SOLVERS.isdisjoint(".".join(texts).split("."))
        for name, *attributes in _lookups(function.__code__):
            value = function.__globals__.get(name)
            while attributes and isinstance(value, ModuleType):
                value = getattr(value, attributes.pop(0), None)
            if isinstance(value, ModuleType) and value.__name__.startswith(_PACKAGE):
                # It may pick a name from the module itself.
                self.delegates |= "ladder" in value.__name__ or not _SOLVERS.isdisjoint(texts)
            self._visit(value)
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                self._visit(cell.cell_contents)
        for owner in self._owners:
            for name in names:
                self._visit(inspect.getattr_static(owner, name, None))
