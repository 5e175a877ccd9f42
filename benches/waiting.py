"""How long a user waits: for one-off calls, and for Ctrl-C."""

import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, repeat
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import sudoku_dlx
from harness import (
    Trial,
    alternate,
    as_array,
    lines_of,
    print_table,
    puzzle_set,
    seconds,
    some,
    timed,
)
from sudoku_dlx import count_solutions, explain, generate, generate_many, solve, solve_many
from sudoku_dlx.exact_cover import ExactCover


def starting(build: Any) -> Trial:
    command = [sys.executable, "-c", "from sudoku_dlx import solve_sudoku"]
    return timed(partial(subprocess.run, command, cwd=Path(build.__path__[0]).parent, check=True))


def with_sixteen_clues() -> list[str]:
    return [line.replace(line.strip(".")[0], ".", 1) for line in lines_of("17_clue", 20)]


def delay_after_ctrl_c(work: Callable[[], object], after: float) -> float:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    due = time.perf_counter() + after
    signal.setitimer(signal.ITIMER_REAL, after)
    try:
        work()
    except KeyboardInterrupt:
        return time.perf_counter() - due
    raise RuntimeError("the call ended before Ctrl-C")


def ctrl_c_row() -> Sequence[object]:
    hard = puzzle_set("hardest", 1000)
    array = np.resize(as_array(hard), (1_000_000, 81))
    # An odd number of items cannot be paired off, and the search takes ages to find that out.
    pairings = ExactCover(combinations(range(301), 2))
    endless: list[Callable[[], object]] = [
        partial(count_solutions, "." * 81),
        partial(solve_many, array),
        partial(generate_many, 10**9, difficulty="diabolical"),
        lambda: list(map(explain, repeat(hard[0]))),
        pairings.count,
    ]
    moments = some([0.2 + 0.013 * step for step in range(9)])
    delays = [delay_after_ctrl_c(call, after) for call in endless for after in moments]
    tries = f"{len(delays)} tries over {len(endless)} kinds of call"
    return f"Stop after Ctrl-C: the longest of {tries}", 1e3 * max(delays)


def rows() -> Iterator[Sequence[object]]:
    trials = {
        "Start Python and import `solve_sudoku`": starting(sudoku_dlx),
        "Solve the empty 25x25 board": timed(partial(solve, [[0] * 25] * 25)),
    }
    for name, trial in trials.items():
        yield name, 1e3 * median(alternate(trial)[0])
    for kind, options in ("a 16x16", {"size": 16}), ("an easy", {"difficulty": "easy"}):
        times = [seconds(partial(generate, seed=seed, **options)) for seed in some(range(100))]
        yield f"Generate {kind} puzzle", 1e3 * median(times)
    lines = with_sixteen_clues()
    [times] = alternate(timed(lambda: list(map(count_solutions, lines))))
    yield "Count the solutions of a 17-clue puzzle less one clue", 1e3 * median(times) / len(lines)
    if sys.platform != "win32":
        yield ctrl_c_row()


def main() -> None:
    print_table("One call", ("Call", "ms"), rows())
