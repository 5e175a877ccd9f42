"""The likely mistake behind a pattern of failures. Each is named only if all the evidence fits."""

from collections.abc import Sequence
from itertools import combinations

from sudoku_dlx._checking import conflicts
from sudoku_dlx._native import count_solutions, find_candidates, is_valid_sudoku, solve
from sudoku_dlx.practice._run.crashes import BLANKS, DIVISION
from sudoku_dlx.practice._run.results import Attempt, Watched

from .cases import UNITS

STATE = (
    "It keeps state between calls, such as a set or list on the class, a global or a default "
    "argument. Make those afresh inside the method."
)
_SOLVABLE = (
    "It takes valid to mean solvable. A board is valid if no digit repeats, whether or not it can "
    "be completed."
)
_BOX_INDEX = "Two cells share a box when both row // 3 and col // 3 are equal."
_NO_GUESSING = (
    "It never guesses: it fills the cells that it can be sure of, and stops making progress when "
    "there are none. Try a digit, go on, and take it back if that fails."
)
_NEVER_UNDONE = (
    'A wrong guess is never undone. When a digit leads nowhere, put "." back in its cell before '
    "you return."
)
_GOES_ON = (
    "The search goes on after success: the board was solved at one point, and was then changed. "
    "Return True once it is full, and pass that up before undoing anything."
)

_KINDS = ("row", "column", "box")
_Pairs = set[tuple[int, int]]
_PEERS: dict[str, _Pairs] = {
    kind: {(a, b) for unit in UNITS[9 * at : 9 * at + 9] for a, b in combinations(unit, 2)}
    for at, kind in enumerate(_KINDS)
}


def of_validator(attempts: Sequence[Attempt], divides: bool) -> str | None:
    """The cause of a validator's wrong answers, from its verdict on every board."""
    verdicts = {it.line: it.fault.got if it.fault else is_valid_sudoku(it.line) for it in attempts}
    if None in verdicts.values():
        return None
    wrong = [line for line, verdict in verdicts.items() if verdict != is_valid_sudoku(line)]
    if all(verdicts[line] is False for line in wrong):
        # Ten blanks put two in one row.
        is_blind = not any(verdict for line, verdict in verdicts.items() if line.count(".") > 9)
        if is_blind and any(verdict for line, verdict in verdicts.items() if "." not in line):
            return BLANKS
        counts = {count_solutions(line, limit=2) for line in wrong}
        wants_unique = all(
            verdict == (count_solutions(line, limit=2) == 1) for line, verdict in verdicts.items()
        )
        if counts == {0} or wants_unique:
            return _SOLVABLE
    pairs = {line: verdict for line, verdict in verdicts.items() if line.count(".") == 79}
    refused = {_filled(line) for line, verdict in pairs.items() if not verdict}
    return _of_pairs(refused, divides) if len(pairs) >= 81 * 80 // 2 else None


def _filled(line: str) -> tuple[int, int]:
    first, second = (cell for cell, symbol in enumerate(line) if symbol != ".")
    return first, second


def _of_pairs(refused: _Pairs, divides: bool) -> str | None:
    """`refused` holds the pairs of cells in which it will not have one digit twice."""
    for count in (1, 2):
        for checked in combinations(_KINDS, count):
            if refused == set().union(*(_PEERS[kind] for kind in checked)):
                return _unchecked([kind for kind in _KINDS if kind not in checked], divides)
    lines = _PEERS["row"] | _PEERS["column"]
    others = refused - lines
    if not lines <= refused or others == _PEERS["box"] - lines:
        return None
    # Its boxes must be groups, and not the whole board: two partners of a cell are partners too.
    for cell in range(81):
        partners = sorted(a + b - cell for a, b in others if cell in (a, b))
        if len(partners) > 40 or not all(pair in refused for pair in combinations(partners, 2)):
            return None
    return (
        f"Its box index is wrong: rows and columns are checked, but not the 3x3 boxes. {_BOX_INDEX}"
    )


def _unchecked(kinds: Sequence[str], divides: bool) -> str:
    names = " and ".join(kind + ("es" if kind == "box" else "s") for kind in kinds).capitalize()
    if "box" not in kinds:
        return f"{names} are never checked."
    if divides:
        return f"{names} are never really checked. {DIVISION}"
    return f"{names} are never checked, or the box index parts cells that share one. {_BOX_INDEX}"


def of_solver(failed: Sequence[Attempt], seen: Watched, divides: bool) -> str | None:
    """The cause of a group of a solver's failures, of which one was watched."""
    line, final, fault = seen.attempt.line, seen.final, seen.attempt.fault
    if not fault or fault.kind not in ("wrong-answer", "timeout"):
        return None
    if seen.was_ever_solved:
        return _GOES_ON if seen.erasures else None
    if fault.kind == "timeout" and seen.progress != "stuck":
        return None
    if "." not in final:
        boards = (it.fault.got for it in failed if it.fault and isinstance(it.fault.got, list))
        full = [
            board
            for board in boards
            if all(cell in set("123456789") for row in board for cell in row)
        ]
        broken = {clash.unit for board in full for clash in conflicts(board)}
        kinds = [kind for kind in _KINDS if kind in broken]
        return (
            _unchecked(kinds, divides) if len(kinds) == 1 and len(full) == len(failed) > 2 else None
        )
    if not seen.placements or seen.erasures or seen.wrote_only_at_end:
        return None
    # Digits written over others may clash with those that were left behind.
    if not is_valid_sudoku(final):
        return _NEVER_UNDONE if seen.backtracks else None
    if count_solutions(final, limit=1) == 0:
        return _NEVER_UNDONE
    has_single = any(mask.bit_count() == 1 for mask in find_candidates(final))
    return None if has_single or seen.backtracks or solve(final) != solve(line) else _NO_GUESSING
