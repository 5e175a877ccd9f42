"""Recording what someone's solver writes to the board."""

import operator

from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._native import MOST_MOVES, Grid, solve
from sudoku_dlx._trace.recording import Recording
from sudoku_dlx._trace.tracing import Trace
from sudoku_dlx.practice._run.results import Attempt, Watched
from sudoku_dlx.practice._run.running import check_timeout, running
from sudoku_dlx.practice._run.watched_board import OPTIONS

from .cases import EXAMPLE, classic_line

_ONLY_AT_END = (
    "It seems to work on a copy and to write to the board only at the end, "
    "so this is all that could be seen."
)
_NOTHING = "It wrote nothing to the board. If it works on a copy, that cannot be seen."
_NO_BACKTRACKS = (
    "Only writes to the board are recorded: if it works on a copy, this is all that could be seen."
)


def watch(
    solution: object, puzzle: Puzzle | None = None, *, limit: int = 100_000, timeout: float = 2.0
) -> Trace:
    """Record what a solver writes to its board, on LeetCode's example unless `puzzle` is given.

    `solution` is anything that check takes. A solver that raises or outlasts `timeout` seconds
    still gives its trace, which keeps the first `limit` moves. The puzzle must have a solution.
    """
    check_timeout(timeout)
    if operator.index(limit) < 0:
        raise ValueError(f"limit must be 0 or more, not {limit}")
    line = classic_line(EXAMPLE if puzzle is None else puzzle)
    # Raises if there is none.
    solve(line)
    with running(solution, 37) as runner:
        unloaded = runner.load(timeout).fault
        seen = (
            Watched(Attempt(line, unloaded, 0), line)
            if unloaded
            else runner.watch(line, min(limit, MOST_MOVES), timeout)
        )
    fault = seen.attempt.fault
    outcome = (
        "solved" if not fault else fault.kind if fault.kind in ("timeout", "exception") else "wrong"
    )
    notes = [
        *((fault.message, fault.cause) if fault else ()),
        None if unloaded else _visibility(seen),
    ]
    totals, note = (seen.placements, seen.backtracks, None), " ".join(filter(None, notes))
    return Trace(Recording(seen.moves, *totals, outcome, OPTIONS, givens=Grid(line), note=note))


def _visibility(seen: Watched) -> str | None:
    if seen.wrote_only_at_end:
        return _ONLY_AT_END
    if not seen.placements:
        return _NOTHING
    return None if seen.backtracks or seen.attempt.fault else _NO_BACKTRACKS
