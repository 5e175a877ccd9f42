"""Listing the ways in which a program's functions and methods could be given a board."""

import builtins
import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .code import Reach, globals_read, is_learners
from .program import BOARD_NAMES, Program
from .results import Entry, Loaded
from .shapes import cells_in, digit_of, shapes_of

_Arguments = tuple[int | None, ...]
# A board, a row, a column and a size.
_MOST_ARGUMENTS = 4
_MOST_ENTRIES = 500
_ANSWER = re.compile("sol|ans|res", re.IGNORECASE)


def survey(program: Program) -> Loaded:
    entries: list[Entry] = []
    for name, part in program.parts.items():
        if len(entries) < _MOST_ENTRIES:
            for entry in _entries(program, name, part):
                # One that is handed its board may or may not also read it from a global.
                is_handed = entry.holders and None in (*entry.arguments, *entry.made_with)
                entries += [replace(entry, holders=())] * bool(is_handed) + [entry]
    samples = frozenset().union(*map(shapes_of, list(program.namespace.values())))
    return Loaded(tuple(entries), program.label, program.hidden, program.notes, samples)


def _entries(program: Program, name: str, part: Any) -> Iterator[Entry]:
    is_class = inspect.isclass(part)
    methods = [] if inspect.isroutine(part) else list(_methods(part if is_class else type(part)))
    constructions = list(_ways(part)) if is_class else [()]
    for method in methods:
        function = getattr(part, method)
        is_unbound = is_class and inspect.isfunction(inspect.getattr_static(part, method))
        entry = _described(program, Entry(name, method), Reach(function, part))
        for arguments in _ways(function, skip=is_unbound):
            yield from (replace(entry, arguments=arguments, made_with=it) for it in constructions)
    if callable(part):
        entry = _described(program, Entry(None, name), Reach(part))
        for arguments in _ways(part):
            # A class may do all its work as it is made.
            if not is_class or None in arguments:
                yield replace(entry, arguments=arguments)


def _methods(kind: type) -> Iterator[str]:
    for name in dict.fromkeys(name for base in kind.__mro__[:-1] for name in vars(base)):
        member = inspect.getattr_static(kind, name)
        is_routine = callable(member) or isinstance(member, classmethod)
        code = getattr(inspect.unwrap(member), "__code__", None) if is_routine else None
        is_own = (code and is_learners(code.co_filename)) or "sudoku" in name.lower()
        if is_routine and is_own and not name.startswith("__"):
            yield name


def _ways(function: Any, *, skip: bool = False) -> Iterator[_Arguments]:
    """Arguments to try. Beside the board, code wants the cell to start from, or the size."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[skip:]
    except (TypeError, ValueError):
        yield (None,)
        return
    positional = [it for it in parameters if it.kind <= it.VAR_POSITIONAL]
    needed = [it.name.lower() for it in positional if it.default is it.empty]
    if positional and not needed:
        yield (None,)
    if len(needed) > _MOST_ARGUMENTS:
        return
    named = [at for at, name in enumerate(needed) if name in BOARD_NAMES]
    from_start = [9 if name in ("n", "size") else 0 for name in needed]
    for numbers in dict.fromkeys([tuple(from_start), (0,) * len(needed)]):
        if needed:
            at = named[0] if named else 0
            yield (*numbers[:at], None, *numbers[at + 1 :])
        if not named:
            yield numbers


def _described(program: Program, entry: Entry, reach: Reach) -> Entry:
    namespace = program.namespace
    own = [function for function in reach.functions if function.__globals__ is namespace]
    read = {name for function in own for name in globals_read(function.__code__)}
    mentioned = {name for code in reach.codes() for name in code.co_names}
    missing = read - namespace.keys() - vars(builtins).keys()
    holders = [name for name in read if _is_board(name, namespace.get(name))]
    # A file's main block, which is not run, may be where the board is set.
    holders += [name for name in missing if name.lower() in BOARD_NAMES]
    return replace(
        entry,
        holders=tuple(sorted(holders)),
        stores=tuple(sorted(name for name in mentioned if _ANSWER.search(name))),
        calls=frozenset(function.__name__ for function in reach.functions[1:]),
        mentions_dot=any(type(it) is str and it == "." for it in reach.constants()),
        divides=reach.divides(),
        memory=reach.memory(),
        # The reference and the ladder are the package's own, and hand nothing on.
        delegates=reach.delegates and (program.is_source or _is_written(reach)),
    )


def _is_written(reach: Reach) -> bool:
    return any(
        not it.__module__.startswith("sudoku_dlx") for it in reach.functions if it.__module__
    )


def _is_board(name: str, value: Any) -> bool:
    """A table of numbers, such as each cell's box, is no board unless its name says so."""
    if name.lower() in BOARD_NAMES and isinstance(value, list) and not value:
        return True
    cells = cells_in(value) or []
    digits = [digit_of(cell) for cell in cells]
    rows = [[digit for digit in digits[at : at + 9] if digit] for at in range(0, 81, 9)]
    is_puzzle = any(digits) and all(len({*row}) == len(row) for row in rows)
    is_plain = all(cell is None or isinstance(cell, int | str) for cell in cells)
    is_index = any(type(cell) is int and cell > 9 for cell in cells) or rows[0] == rows[1] != []
    return bool(cells) and is_plain and not is_index and (is_puzzle or name.lower() in BOARD_NAMES)
