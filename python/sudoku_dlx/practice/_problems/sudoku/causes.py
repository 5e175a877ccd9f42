"""The likely mistake behind a pattern of failures. Each is named only if all the evidence fits."""

import re
from collections.abc import Sequence
from itertools import combinations

from sudoku_dlx._checking import conflicts
from sudoku_dlx._native import count_solutions, find_candidates, is_valid_sudoku, solve
from sudoku_dlx.practice._judge.problem import Attempt
from sudoku_dlx.practice._run.crashes import DIVISION
from sudoku_dlx.practice._run.results import WrongStep

from .board_call import Seen
from .board_problem import BLANKS, BoardProblem
from .cases import KINDS, PEERS, UNITS
from .first_step import Replay
from .shapes import Shape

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
    "A wrong guess is never undone. When a digit leads nowhere, make its cell blank again before "
    "you return."
)
_HALF_UNDONE = (
    "A guess is only half undone. It refuses a digit that it once tried nearby and took back, yet "
    "takes that digit when it starts afresh from the same board. Undo every change that placing a "
    "digit makes: to the board, and to each set, mask or count."
)
_GOES_ON = (
    "The search goes on after success: the board was solved at one point, and was then changed. "
    "Return True once it is full, and pass that up before undoing anything."
)

_Pairs = set[tuple[int, int]]
_PAIRS: dict[str, _Pairs] = {
    kind: {
        (cell, peer)
        for cell in range(81)
        for unit, peer in PEERS[cell]
        if unit == kind and cell < peer
    }
    for kind in KINDS
}


def of_validator(attempts: Sequence[Attempt[str]], divides: bool, shape: Shape) -> str | None:
    """The cause of a validator's wrong answers, from its verdict on every board."""
    verdicts = {
        it.case: it.defect.got if it.defect else is_valid_sudoku(it.case) for it in attempts
    }
    if None in verdicts.values():
        return None
    wrong = [line for line, verdict in verdicts.items() if verdict != is_valid_sudoku(line)]
    if all(verdicts[line] is False for line in wrong):
        # Ten blanks put two in one row.
        is_blind = not any(verdict for line, verdict in verdicts.items() if line.count(".") > 9)
        if is_blind and any(verdict for line, verdict in verdicts.items() if "." not in line):
            return BLANKS.format(shape.blank)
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
        for checked in combinations(KINDS, count):
            if refused == set().union(*(_PAIRS[kind] for kind in checked)):
                return _unchecked([kind for kind in KINDS if kind not in checked], divides)
    lines = _PAIRS["row"] | _PAIRS["column"]
    others = refused - lines
    if not lines <= refused or others == _PAIRS["box"] - lines:
        return None
    if others < _PAIRS["box"]:
        return "Rows and columns are checked, but only some of the boxes, or only part of each."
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


def of_solver(
    solver: BoardProblem,
    smallest: str,
    line: str,
    seen: Seen | None,
    alike: Sequence[Attempt[str]],
    step: WrongStep | None,
) -> str | None:
    """The cause of a group of a solver's failures. `seen` is a replay of the one on `line`."""
    if not seen:
        return None
    log = seen.search()
    if log.was_ever_solved:
        return _GOES_ON if log.erasures and not log.in_bulk and log is seen.on_board else None
    if cause := _of_clashes(alike, solver.function.divides):
        return cause
    if _is_half_undone(solver, smallest):
        return _HALF_UNDONE
    is_left_behind = not log.erasures and Replay(line, seen, seen.cells).backed_up_past_a_guess()
    if is_left_behind and not seen.was_cut and not log.in_bulk:
        return _NEVER_UNDONE
    is_unfinished = seen.was_cut and not (seen.path and seen.path.loop)
    if is_unfinished or "." not in log.final or not log.placements or log.erasures or log.in_bulk:
        return None
    if step and step.is_guess_left:
        return _NEVER_UNDONE
    if not count_solutions(log.final, limit=1):
        return None
    has_gone_astray = log.backtracks or solve(log.final) != solve(line)
    return None if has_single(log.final) or has_gone_astray else _NO_GUESSING


def has_single(line: str) -> bool:
    return any(mask.bit_count() == 1 for mask in find_candidates(line))


def _of_clashes(alike: Sequence[Attempt[str]], divides: bool) -> str | None:
    """From full boards whose clashes are all in one kind of unit."""
    kinds, with_givens = set(), set()
    for attempt in alike:
        got = attempt.defect and attempt.defect.got
        line = "".join(map("".join, got)) if isinstance(got, list) else ""
        if not re.fullmatch("[1-9]{81}", line):
            return None
        for clash in conflicts(line):
            kinds.add(clash.unit)
            with_givens |= {
                9 * row + col for row, col in clash.cells if attempt.case[9 * row + col] != "."
            }
    if len(kinds) != 1 or len(alike) < 3:
        return None
    kind = kinds.pop()
    if not with_givens:
        return (
            f"In each {kind} it avoids the givens, but not its own guesses. Record each guess "
            f"wherever it keeps the digits of that {kind}."
        )
    # A check that misses only some units, or some places in each, lets few givens be repeated.
    units = UNITS[9 * KINDS.index(kind) :][:9]
    missed = [
        (number, at)
        for number, unit in enumerate(units)
        for at in range(9)
        if unit[at] in with_givens
    ]
    if all(len(set(part)) == 9 for part in zip(*missed, strict=True)):
        return _unchecked([kind], divides)
    return f"Each of these boards ends with a digit twice in a {kind}. Look at how it checks those."


def _is_half_undone(solver: BoardProblem, line: str) -> bool:
    seen = solver.replay(line).result
    nearest = seen and Replay(line, seen, seen.cells).nearest()
    if not nearest or "." not in nearest[0]:
        return False
    board, tried = nearest
    afresh = solver.replay(board).result
    taken = afresh and Replay(board, afresh, afresh.cells).first_right_digit()
    if not taken:
        return False
    cell, digit = taken
    peers = {cell, *(peer for _, peer in PEERS[cell])}
    return any(other in peers and it == digit for other, it in tried)
