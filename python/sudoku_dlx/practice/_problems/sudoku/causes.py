"""Mistakes of design, which no small edit mends. Each is named only if the evidence proves it."""

from collections.abc import Sequence
from itertools import combinations

from sudoku_dlx._native import count_solutions, find_candidates, is_valid_sudoku, solve
from sudoku_dlx.practice._judge.problem import Attempt
from sudoku_dlx.practice._run.crashes import DIVISION

from .board_call import Seen
from .board_problem import BLANKS
from .cases import KINDS, PEERS
from .shapes import BoardShape

_SOLVABLE = (
    "It takes valid to mean solvable. A board is valid if no digit repeats, whether or not it can "
    "be completed."
)
_NO_GUESSING = (
    "It never guesses: it fills the cells that it can be sure of, and stops making progress when "
    "there are none. Try a digit, go on, and take it back if that fails."
)


def of_validator(attempts: Sequence[Attempt[str]], divides: bool, shape: BoardShape) -> str | None:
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


def _filled(line: str) -> tuple[int, ...]:
    return tuple(cell for cell, symbol in enumerate(line) if symbol != ".")


def _of_pairs(refused: set[tuple[int, ...]], divides: bool) -> str | None:
    """`refused` holds the pairs of cells in which it will not have one digit twice."""
    for checked in (*combinations(KINDS, 1), *combinations(KINDS, 2)):
        pairs = {(a, b) for a in range(81) for kind, b in PEERS[a] if kind in checked and a < b}
        if refused == pairs:
            only = f"It finds a repeated digit only in a {' or a '.join(checked)}"
            never = " or a ".join(kind for kind in KINDS if kind not in checked)
            python_2 = f" {DIVISION}" * (divides and "box" not in checked)
            return f"{only}, and never elsewhere in a {never}.{python_2}"
    return None


def of_solver(line: str, seen: Seen) -> str | None:
    """Whether it wrote only right digits, and stopped where no cell had just one left."""
    log = seen.search_log()
    is_unfinished = seen.was_cut and not seen.route.loop
    if is_unfinished or "." not in log.final or not log.placements or log.backtracks or log.in_bulk:
        return None
    is_right = count_solutions(log.final, limit=1) and solve(log.final) == solve(line)
    return _NO_GUESSING if is_right and not has_single(log.final) else None


def has_single(line: str) -> bool:
    return any(mask.bit_count() == 1 for mask in find_candidates(line))
