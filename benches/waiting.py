"""How long a user waits: for one-off calls, and for Ctrl-C."""

import signal
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations, repeat

import numpy as np

from harness import as_array, print_table, puzzle_set, seconds
from pair import plain_validator
from sudoku_dlx import count_solutions, explain, generate, generate_many, solve, solve_many
from sudoku_dlx.exact_cover import ExactCover
from sudoku_dlx.practice import check


def delay_after_ctrl_c(work: Callable[[], object], after: float) -> float:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    due = time.perf_counter() + after
    signal.setitimer(signal.ITIMER_REAL, after)
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    raise RuntimeError("the call ended before Ctrl-C")


def main() -> None:
    calls: dict[str, Callable[[], object]] = {
        "Solve the empty 25x25 board": partial(solve, [[0] * 25] * 25),
        "Generate a 16x16 puzzle": partial(generate, size=16),
        "Generate an easy puzzle": partial(generate, difficulty="easy"),
        "Judge a right validator": partial(check, plain_validator),
    }
    rows = [
        (name, f"{1000 * statistics.median(seconds(call) for _ in range(9)):.3g}")
        for name, call in calls.items()
    ]
    print_table("One call", ("Call", "ms"), rows)
    if sys.platform == "win32":
        return

    hard = puzzle_set("hardest", 1000)
    array = np.tile(as_array(hard), (1000, 1))
    # An odd number of items cannot be paired off, and the search takes ages to find that out.
    pairings = ExactCover(combinations(range(301), 2))
    endless: dict[str, Callable[[], object]] = {
        "count_solutions": partial(count_solutions, "." * 81),
        "solve_many": partial(solve_many, array),
        "generate_many": partial(generate_many, 10**9, difficulty="diabolical"),
        "explain": lambda: list(map(explain, repeat(hard[0]))),
        "ExactCover.count": pairings.count,
    }
    moments = [0.2 + 0.013 * step for step in range(9)]
    rows = [
        (name, f"{1000 * max(delay_after_ctrl_c(call, after) for after in moments):.0f}")
        for name, call in endless.items()
    ]
    print_table("Ctrl-C", ("Call", "Longest delay ms"), rows)
