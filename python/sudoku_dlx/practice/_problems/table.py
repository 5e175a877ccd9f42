"""The one table of problems."""

from typing import Any

from sudoku_dlx._core.wording import listed
from sudoku_dlx.practice._judge.problem import Key, Problem

from .exact_cover import Covering
from .links import Linking
from .sudoku.solver import Solver
from .sudoku.validator import Validator

# In the order in which they look through a program. Those that go by exact names come first, and a
# solver comes before a validator, which may be its helper.
KINDS: tuple[type[Problem[Any]], ...] = (Linking, Covering, Solver, Validator)
PROBLEMS = {kind.key: kind for kind in sorted(KINDS, key=lambda kind: kind.place_in_course)}


def problem_for(key: Key) -> type[Problem[Any]]:
    if not isinstance(key, int | str) or key not in PROBLEMS:
        raise ValueError(f"problem must be one of {listed(map(repr, PROBLEMS))}, not {key!r}")
    return PROBLEMS[key]
