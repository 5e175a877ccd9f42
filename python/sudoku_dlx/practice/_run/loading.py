"""Finding the functions to judge in a class, an instance, a function or a module."""

import dis
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any

from sudoku_dlx._core.wording import printable

from .sources import MODULE_NAME

_METHODS = {36: ("isValidSudoku", "is_valid_sudoku"), 37: ("solveSudoku", "solve_sudoku")}


class UnknownProblemError(ValueError):
    """Its argument is the name of a function that could answer either problem."""

    def worded(self, option: str) -> str:
        return (
            f"cannot tell which problem {self.args[0]} answers; "
            f"pass {option}36 for a validator or {option}37 for a solver"
        )

    def __str__(self) -> str:
        return self.worded("problem=")


@dataclass(frozen=True)
class Subject:
    """What is judged on one problem."""

    name: str
    # Returns the function to call on one case.
    prepare: Callable[[], Callable[[Any], Any]]
    # The class or function that holds its code.
    owner: object

    def divides(self) -> bool:
        """Whether its code uses /, which rounded down in Python 2."""
        instructions = (it for code in _codes(self.owner) for it in dis.get_instructions(code))
        return any(
            it.opname == "BINARY_TRUE_DIVIDE" or (it.opname, it.argrepr) == ("BINARY_OP", "/")
            for it in instructions
        )


def subjects(solution: object, problem: int | None) -> dict[int, Subject]:
    """Return what to call for each problem that the solution answers."""
    found = {number: _method(solution, name) for number, name in _answers(solution).items()}
    if not found and callable(solution) and not inspect.isclass(solution):
        function, name = solution, getattr(solution, "__name__", type(solution).__name__)
        return {problem or _problem_by_name(function): Subject(name, lambda: function, function)}
    wanted = [problem] if problem else list(_METHODS)
    if not found.keys() & set(wanted):
        missing = " or ".join(_METHODS[number][0] for number in wanted)
        label = _name(solution).replace(MODULE_NAME, "file")
        raise TypeError(
            f"found no {missing} in {label}; expected a class, function or file with one"
        )
    return {number: found[number] for number in wanted if number in found}


def main_part(
    names: Mapping[str, Any], defined: Sequence[str], problem: int | None
) -> tuple[object | None, tuple[str, ...]]:
    """Choose what to judge among some definitions, and name the rivals that are left out.

    That is the Solution class, or else the last class with a method to judge, or else the only
    definition. None means that functions with LeetCode's names must be looked for.
    """

    def answers(name: str) -> bool:
        numbers = _answers(names.get(name))
        return problem in numbers if problem else bool(numbers)

    own = [name for name in dict.fromkeys(defined) if callable(names.get(name))]
    rivals = [name for name in dict.fromkeys([*own, "Solution"]) if answers(name)]
    if not rivals:
        chosen = "Solution" if "Solution" in own else own[0] if len(own) == 1 else None
        return chosen and names[chosen], ()
    chosen = "Solution" if "Solution" in rivals else rivals[-1]
    earlier = [f"an earlier {chosen}"] if list(defined).count(chosen) > 1 else []
    return names[chosen], (*earlier, *(name for name in rivals if name != chosen))


def _answers(owner: object) -> dict[int, str]:
    """The name of the owner's method for each problem that it has one for."""
    return {
        number: name
        for number, names in _METHODS.items()
        for name in reversed(names)
        if callable(getattr(owner, name, None))
    }


def _name(owner: object) -> str:
    return printable(getattr(owner, "__name__", type(owner).__name__))


def _method(owner: Any, name: str) -> Subject:
    def prepare() -> Any:
        return getattr(owner() if inspect.isclass(owner) else owner, name)

    if inspect.ismodule(owner):
        return Subject(name, prepare, getattr(owner, name))
    return Subject(
        f"{_name(owner)}.{name}", prepare, owner if inspect.isclass(owner) else type(owner)
    )


def _problem_by_name(function: object) -> int:
    name = getattr(function, "__name__", "")
    numbers = [number for number, word in ((36, "valid"), (37, "solve")) if word in name.lower()]
    if len(numbers) != 1:
        raise UnknownProblemError(printable(name) or "this function")
    return numbers[0]


def _codes(owner: object) -> Iterator[CodeType]:
    """The code of a function or of a class's methods, and of the functions inside them."""
    bases = inspect.getmro(owner) if inspect.isclass(owner) else ()
    members = [member for base in bases for member in vars(base).values()] or [owner]
    codes = [getattr(getattr(it, "__func__", it), "__code__", None) for it in members]
    for code in codes:
        if isinstance(code, CodeType):
            codes += code.co_consts
            yield code
