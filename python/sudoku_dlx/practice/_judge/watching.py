"""Recording what someone's solver writes to the board."""

import operator
from collections.abc import Iterator
from itertools import islice

from sudoku_dlx._core.types import Puzzle, RawMove
from sudoku_dlx._native import MOST_MOVES, Grid, find_candidates, solve
from sudoku_dlx._trace.recording import Recording
from sudoku_dlx._trace.tracing import Trace
from sudoku_dlx.practice._run import recorder
from sudoku_dlx.practice._run.board_call import Watching
from sudoku_dlx.practice._run.results import Defect
from sudoku_dlx.practice._run.running import check_timeout, running
from sudoku_dlx.practice._run.shapes import digit_of

from .cases import EXAMPLE, classic_line
from .choosing import check_shape, choose
from .solver import Solver

# An option's number is 9 * cell + digit - 1.
_OPTIONS = tuple(
    (row, col, digit) for row in range(9) for col in range(9) for digit in range(1, 10)
)
# Shared, so that a long trace costs a pointer a move.
_PLACES: list[RawMove] = [(False, option, None, None, None, ()) for option in range(729)]
_UNDOS: list[RawMove] = [(True, option, None, None, None, ()) for option in range(729)]
# Following every line slows a solver down by about this much, which is not held against it.
_FOLLOWING_COST = 5

_ONLY_AT_END = (
    "It seems to work on a copy and to write to the board only at the end, "
    "so this is all that could be seen."
)
_NOTHING = "It wrote nothing to the board. If it works on a copy, that cannot be seen."
_NO_BACKTRACKS = (
    "Only writes to the board are recorded: if it works on a copy, this is all that could be seen."
)


def watch(
    solution: object,
    puzzle: Puzzle | None = None,
    *,
    limit: int = 100_000,
    timeout: float = 2.0,
    shape: str | None = None,
) -> Trace:
    """Record what a solver writes to its board, on LeetCode's example unless `puzzle` is given.

    `solution` and `shape` are as in check. A solver that raises or outlasts `timeout` seconds
    still gives its trace, which keeps the first `limit` moves. The puzzle must have a solution.
    """
    check_timeout(timeout)
    check_shape(shape)
    if operator.index(limit) < 0:
        raise ValueError(f"limit must be 0 or more, not {limit}")
    line = classic_line(EXAMPLE if puzzle is None else puzzle)
    # Raises if there is none.
    solve(line)
    limit, log = min(limit, MOST_MOVES), recorder.Recording(bytearray(81))
    notes: list[str | None] = []
    with running(solution) as runner:
        choice = choose(runner, 37, shape, timeout)
        defect = choice.defect
        if solver := choice.solver():
            defect, log = record(solver, line, limit, timeout)
            notes = [*solver.habits(), _visibility(line, log, defect)]
    outcome = "wrong" if defect else "solved"
    if defect:
        outcome = defect.kind if defect.kind in ("timeout", "exception") else outcome
        notes = [defect.message, defect.cause, *notes]
    moves = list(islice(_moves(line, log), limit))
    recording = Recording(
        [move for move, _ in moves],
        log.placements,
        log.backtracks,
        None,
        outcome,
        _OPTIONS,
        givens=Grid(line),
        note=" ".join(filter(None, notes)),
        lines=[number for _, number in moves],
    )
    return Trace(recording)


def record(
    solver: Solver, line: str, limit: int, timeout: float
) -> tuple[Defect | None, recorder.Recording]:
    """Return what was wrong with one call, and at least its first `limit` writes."""
    is_close = solver.works_on_copy or solver.shape.form != "rows"
    watching = Watching(max(limit, 81), is_close=is_close)
    outcome = solver.call(line, watching, timeout * (_FOLLOWING_COST if is_close else 1))
    log = outcome.result.search() if outcome.result else recorder.Recording(bytearray(81))
    return solver.judged(line, outcome).defect, log


def wrote_only_at_end(line: str, log: recorder.Recording) -> bool:
    """Whether the digits came all at once, or in reading order before they could be known."""
    if log.backtracks or not log.placements:
        return False
    placed = [write[:2] for write in log.writes]
    if log.in_bulk or placed != sorted(placed):
        return log.in_bulk > 0
    cells = list(line)
    for cell, digit in placed:
        if find_candidates("".join(cells))[cell] & ((1 << (digit - 1)) - 1):
            return True
        cells[cell] = str(digit)
    return False


def _moves(line: str, log: recorder.Recording) -> Iterator[tuple[RawMove, int | None]]:
    """One digit written over another is an undo and a placement."""
    digits = list(map(digit_of, line))
    for cell, digit, spot, _ in log.writes:
        old, digits[cell] = digits[cell], digit
        for moves, written in ((_UNDOS, old), (_PLACES, digit)):
            if written:
                yield moves[9 * cell + written - 1], spot[1] if spot else None


def _visibility(line: str, log: recorder.Recording, defect: Defect | None) -> str | None:
    if wrote_only_at_end(line, log):
        return _ONLY_AT_END
    if not log.placements:
        return _NOTHING
    return None if log.backtracks or defect else _NO_BACKTRACKS
