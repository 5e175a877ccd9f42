"""The problems by their keys, and how those that take no board are found in a program."""

from dataclasses import replace
from typing import Any

from sudoku_dlx._core.wording import listed
from sudoku_dlx.practice._run.results import Loaded
from sudoku_dlx.practice._run.runner import Runner

from .covering import Covering
from .links import METHODS, Links
from .problem import Problem
from .solver import Solver
from .validator import Validator

Key = int | str
PROBLEMS: dict[Key, type[Problem[Any]]] = {
    it.key: it for it in (Validator, Solver, Links, Covering)
}


def problem_for(key: Key) -> type[Problem[Any]]:
    if not isinstance(key, int | str) or key not in PROBLEMS:
        raise ValueError(f"problem must be one of {listed(map(repr, PROBLEMS))}, not {key!r}")
    return PROBLEMS[key]


def find_on_matrices(
    runner: Runner, loaded: Loaded, key: Key | None, timeout: float
) -> list[Problem[Any]]:
    """These go by their names, or else are the last that fit if the problem is given."""
    entries, found = loaded.entries, list[Problem[Any]]()
    methods = {(it.owner, it.name) for it in entries}
    classes = [it for it in entries if it.owner and it.name == "cover" and len(it.made_with) == 2]
    whole = [it for it in classes if all((it.owner, name) in methods for name in METHODS)]
    functions = [
        it for it in entries if not it.owner and len(it.arguments) == 2 and not it.name[0].isupper()
    ]
    for kind, name, fitting in (Links, "Links", whole), (Covering, "exact_cover", functions):
        named = [it for it in (*classes, *functions) if (it.owner or it.name) == name]
        if key in (None, kind.key) and (chosen := named or (fitting if key else [])):
            entry = chosen[-1]
            own = [it for it in entries if (it.owner or it.name) == (entry.owner or entry.name)]
            found.append(
                kind(runner, replace(entry, delegates=any(it.delegates for it in own)), timeout)
            )
    if key in (Links.key, Covering.key) and not found:
        wanted = (
            f"class Links(items, options) with {listed(METHODS)}"
            if key == Links.key
            else "function exact_cover(items, options)"
        )
        raise TypeError(f"found no {wanted} in {loaded.label}")
    return found
