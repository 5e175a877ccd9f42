"""Listing the ways in which a function could be given a board, from the likeliest to the least."""

import builtins
import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from sudoku_dlx.practice._run.results import Function, OwnCall, Signature, Variable

from .samples import Samples, line_in
from .shapes import shapes_of
from .way import BOARD, Way

# Beside a board, code wants a cell to start from, a limit, a size, or a list for its answers.
_GUESSES: tuple[Any, ...] = (0, 1, 9, 3, math.inf, (3, 3), [])
_MOST_GUESSED = 3
_MOST_HOLDERS = 4
# A call's arguments and keywords; and the shapes of the program's own board, if it passes that.
_Call = tuple[tuple[Any, ...], tuple[tuple[str, Any], ...], set[str]]
_NONE: _Call = (), (), set()


def stated(function: Function, samples: Samples) -> Iterator[tuple[Way, set[str]]]:
    """Those that guess no argument. Each has the shapes in which the program itself calls it so."""
    for way, call, (_, keywords, shapes) in _unheld(function, samples):
        for held, own in () if keywords else _with_holders(way, function, samples):
            is_own_call = call[:2] in [it[:2] for it in _own_calls(function.signature, samples)]
            yield held, (call[2] | shapes | own) if is_own_call else set()


def guessed(function: Function, samples: Samples) -> Iterator[Way]:
    """Those that guess the other arguments, of the call or else of the constructor."""
    owner, name, constructor = function.owner, function.name, function.constructor or Signature()
    made = [it[0] for it in _calls(constructor, samples) if not it[1]]
    called = [it[0] for it in _calls(function.signature, samples) if not it[1]]
    pairs = [*product(_guesses(function.signature), made), *product(called, _guesses(constructor))]
    for arguments, made_with in pairs:
        way = Way(owner, name, arguments, made_with=made_with, is_guess=True)
        yield from (held for held, _ in _with_holders(way, function, samples))


def indirect(function: Function, others: Sequence[Function], samples: Samples) -> Iterator[Way]:
    """Those in which an attribute, another method or another function takes the board first."""
    takers = [it for it in others if it != function and len(it.signature.required) == 1]
    setters = [it.name for it in takers if it.owner == function.owner and it.constructor]
    feeders = [it.label for it in takers if not it.constructor and function.name not in it.calls]
    for way, *_ in _unheld(function, samples):
        if BOARD not in (*way.arguments, *way.made_with) and function.constructor:
            yield from (way._replace(attribute=it) for it in function.attributes)
            yield from (way._replace(setter=it) for it in setters)
        yield from (way._replace(feeder=it) for it in feeders)


def _unheld(function: Function, samples: Samples) -> Iterator[tuple[Way, _Call, _Call]]:
    """Each comes with the call and the construction that it is made of."""
    made = _calls(function.constructor, samples) if function.constructor else [_NONE]
    for call, construction in product(_calls(function.signature, samples), made):
        yield Way(function.owner, function.name, *call[:2], construction[0]), call, construction


def _with_holders(way: Way, function: Function, samples: Samples) -> Iterator[tuple[Way, set[str]]]:
    """Code that is handed its board may or may not also read it from a global."""
    given = [*way.arguments, *way.made_with, *(value for _, value in way.keywords)]
    boards = sum(it is BOARD for it in given)
    if boards == 1:
        yield way, set()
    if boards > 1:
        return
    if puzzles := sorted(function.globals & samples.puzzles.keys()):
        yield way._replace(holders=tuple(puzzles)), samples.puzzles[puzzles[0]][1]
    # A file's main block or its input, neither of which is run, may be where the board is set.
    unset = sorted(function.globals - samples.names - vars(builtins).keys())
    for name in [*unset, *(it for it in samples.vacant if it in function.globals)][:_MOST_HOLDERS]:
        yield way._replace(holders=(name,)), set()


def _calls(signature: Signature, samples: Samples) -> Iterator[_Call]:
    calls = list(_own_calls(signature, samples))
    count = len(signature.required)
    plain = [(BOARD,)] * (count == 1 or (not count and signature.has_optional)) + [()] * (not count)
    seen = []
    for call in [*calls, *((it, (), set[str]()) for it in plain)]:
        if call[:2] not in seen:
            seen.append(call[:2])
            yield call


def _own_calls(signature: Signature, samples: Samples) -> Iterator[_Call]:
    """The last first. One is of use if all its arguments are constants, but for one: the board."""
    for call in sorted(signature.own_calls[::-1], key=lambda it: not _shapes(it, samples)):
        if len(_variables(call)) <= 1:
            arguments = tuple(map(_placed, call.arguments))
            keywords = tuple((name, _placed(value)) for name, value in call.keywords)
            yield arguments, keywords, _shapes(call, samples)


def _variables(call: OwnCall) -> list[Variable]:
    values = (*call.arguments, *(value for _, value in call.keywords))
    return [it for it in values if isinstance(it, Variable)]


def _placed(argument: Any) -> Any:
    return BOARD if isinstance(argument, Variable) else argument


def _shapes(call: OwnCall, samples: Samples) -> set[str]:
    for variable in _variables(call):
        if line_in(variable.value):
            return shapes_of(variable.value)
        if variable.name in samples.puzzles:
            return samples.puzzles[variable.name][1]
    return set()


def _guesses(signature: Signature) -> Iterator[tuple[Any, ...]]:
    """The board first, last or nowhere; the rest all alike, or all 0 but one."""
    count = len(signature.required)
    for others, is_passed in ((count - 1, True), (count, False)):
        if 0 < others <= _MOST_GUESSED:
            rows = [(value,) * others for value in _GUESSES]
            for at, value in product(range(others) if others > 1 else (), _GUESSES[1:]):
                rows.append((*(0,) * at, value, *(0,) * (others - at - 1)))
            yield from ((BOARD, *row) if is_passed else row for row in rows)
            yield from ((*row, BOARD) for row in rows if is_passed)
