"""Finding the functions to judge in a class, an instance, a function or a file."""

import builtins
import importlib
import inspect
import linecache
import sys
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

# Returns the function to call on one case.
Subject = Callable[[], Callable[[Any], Any]]

_METHODS = {36: ("isValidSudoku", "is_valid_sudoku"), 37: ("solveSudoku", "solve_sudoku")}
# LeetCode imports these both whole and with *.
_PROVIDED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json typing"
)
_MODULE_NAME = "leetcode_solution"


class UnknownProblemError(ValueError):
    """Its argument is the name of a function that could answer either problem."""

    def worded(self, option: str) -> str:
        return (
            f"cannot tell which problem {self.args[0]} answers; "
            f"pass {option}36 for a validator or {option}37 for a solver"
        )

    def __str__(self) -> str:
        return self.worded("problem=")


def compile_file(path: Path, source: bytes) -> ModuleType:
    """Run a file with the names that LeetCode provides."""
    module = ModuleType(_MODULE_NAME)
    names = vars(module)
    for provided in _PROVIDED.split():
        exec(f"from {provided} import *", names)
    for shadowed in names.keys() & vars(builtins).keys() - {"__name__", "__builtins__"}:
        del names[shadowed]
    names.update({name: importlib.import_module(name) for name in _PROVIDED.split()})
    names.update(__file__=str(path), exit=sys.exit, quit=sys.exit)
    # Dataclasses look their module up here.
    sys.modules[_MODULE_NAME] = module
    linecache.checkcache(str(path))
    exec(compile(decode_source(source), str(path), "exec", dont_inherit=True), names)
    return module


def subjects(solution: object, problem: int | None) -> dict[int, Subject]:
    """Return what to call for each problem that the solution answers."""
    if isinstance(solution, ModuleType):
        solution = _main_part(solution)
    found: dict[int, Subject] = {}
    for number, names in _METHODS.items():
        name = next((name for name in names if callable(getattr(solution, name, None))), None)
        if name:
            found[number] = _method(solution, name)
    if not found and callable(solution) and not inspect.isclass(solution):
        function = solution
        return {problem or _problem_by_name(function): lambda: function}
    wanted = [problem] if problem else list(_METHODS)
    if not found.keys() & set(wanted):
        missing = " or ".join(_METHODS[number][0] for number in wanted)
        label = getattr(solution, "__name__", type(solution).__name__).replace(_MODULE_NAME, "file")
        raise TypeError(
            f"found no {missing} in {label}; expected a class, function or file with one"
        )
    return {number: found[number] for number in wanted if number in found}


def _method(owner: Any, name: str) -> Subject:
    return lambda: getattr(owner() if inspect.isclass(owner) else owner, name)


def _main_part(module: ModuleType) -> object:
    """A file's Solution class, or its only definition; otherwise the file itself is searched."""
    own = [
        value
        for value in vars(module).values()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    return getattr(module, "Solution", own[0] if len(own) == 1 else module)


def _problem_by_name(function: object) -> int:
    name = getattr(function, "__name__", "")
    numbers = [number for number, word in ((36, "valid"), (37, "solve")) if word in name.lower()]
    if len(numbers) != 1:
        raise UnknownProblemError(name or "this function")
    return numbers[0]
