"""Placing a working solver on the ladder, by what it is measured to do."""

import math
import time
from collections.abc import Callable, Sequence
from functools import cache

from sudoku_dlx._native import Grid
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._report.report import Failure
from sudoku_dlx.practice._run.results import Board
from sudoku_dlx.practice._run.runner import Runner

from .cases import EXAMPLE, SEVENTEEN_CLUES

Rung = Callable[[Board], None]

# On LeetCode's example, filling in reading order takes 4,208 placements and any better order 51.
# On the probe, taking the cell with the fewest candidates takes thousands and dancing links 64.
_PROBE = SEVENTEEN_CLUES[0]
_MANY_PLACEMENTS = 500

_NEXT: dict[Rung, str] = {
    ladder.backtracking: (
        "Next, keep a set of the digits in each row, column and box, so that testing a digit is "
        "three look-ups and no scan: read ladder.sets."
    ),
    ladder.sets: (
        "Next, hold each set as the bits of an int, so that a cell's candidates are one "
        "expression: read ladder.bit_masks."
    ),
    ladder.bit_masks: (
        "The next gain is in the order: always fill the cell with the fewest candidates, as "
        "ladder.fewest_candidates does."
    ),
    ladder.fewest_candidates: (
        "Next, also ask where a digit can go in each row, column and box. Exact cover treats both "
        "questions alike: read ladder.dancing_links."
    ),
    ladder.dancing_links: (
        "That is the top of the ladder. See how it does on the hardest puzzles with "
        "practice.compare, or take dancing links to other problems with exact_cover."
    ),
}
_AFTER_VALIDATOR = (
    "Next is problem 37: use this test to fill the blanks one at a time, and take a digit back "
    "when it leads nowhere. ladder.backtracking shows how."
)


def advise(
    runner: Runner, problems: Sequence[int], failures: Sequence[Failure], timeout: float
) -> str | None:
    if 37 not in problems:
        return None if failures else _AFTER_VALIDATOR
    if any(it.problem == 37 and it._progress != "working" for it in failures):
        return None
    rung, evidence = _place(runner, timeout)
    return f"{evidence}, like ladder.{rung.__name__}. {_NEXT[rung]}"


def _place(runner: Runner, timeout: float) -> tuple[Rung, str]:
    example = runner.watch(EXAMPLE, 0, timeout)
    probe = None if example.placements > _MANY_PLACEMENTS else runner.watch(_PROBE, 0, timeout)
    if probe and probe.backtracks:
        rung = (
            ladder.fewest_candidates
            if probe.placements > _MANY_PLACEMENTS
            else ladder.dancing_links
        )
        return rung, f"It made {probe.placements:,} placements on a puzzle with 17 clues"
    # Its placements say no more, so go by its time.
    if probe and not probe.attempt.fault:
        rungs, line, name = (
            [ladder.fewest_candidates, ladder.dancing_links],
            _PROBE,
            "a puzzle with 17 clues",
        )
    else:
        rungs, line, name = (
            [ladder.backtracking, ladder.sets, ladder.bit_masks],
            EXAMPLE,
            "LeetCode's example",
        )
    seconds = min(runner.attempt(37, line, timeout).seconds for _ in range(3)) or 1e-9
    rung = min(rungs, key=lambda rung: abs(math.log(seconds / _seconds(rung, line))))
    placements = "" if probe else f" and {example.placements:,} placements"
    return rung, f"It took {seconds * 1000:,.3g} ms{placements} on {name}"


@cache
def _seconds(rung: Rung, line: str) -> float:
    def once() -> float:
        board, start = Grid(line).to_board(), time.perf_counter()
        rung(board)
        return time.perf_counter() - start

    return min(once() for _ in range(3))
