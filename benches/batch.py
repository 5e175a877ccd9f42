"""solve_many and the command line."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from harness import (
    alternate,
    as_array,
    micros,
    peer_solving,
    print_table,
    puzzle_set,
    ratio,
    timed,
)
from sudoku_dlx import Batch, _native, solve_many

SETS = (
    ("kaggle", False, 200_000),
    ("17_clue", False, 100_000),
    ("top1465", False, 30_000),
    ("hardest", False, 10_000),
    ("hardest", True, 5_000),
    ("multiple", True, 50_000),
)

# Run in a process of its own, so that the peak is this call's. Linux only.
MEMORY_PROBE = """
import pathlib, sys, time, numpy, sudoku_dlx
puzzles = numpy.tile(numpy.load(sys.argv[1]), (int(sys.argv[2]), 1))
peak = lambda: int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
before, start = peak(), time.perf_counter()
batch = sudoku_dlx.solve_many(puzzles)
print(time.perf_counter() - start, (peak() - before) * 1024)
"""


def solve_halves_apart(array: Any, unique: bool) -> list[Batch]:
    """Two calls that share nothing: the most that this machine's second core can give."""
    with ThreadPoolExecutor(2) as pool:
        halves = np.array_split(array, 2)
        return list(pool.map(partial(solve_many, unique=unique, threads=1), halves))


def set_rows() -> Iterator[Sequence[object]]:
    for name, unique, count in SETS:
        puzzles = puzzle_set(name, count)
        array, lines = as_array(puzzles), [puzzle.to_line() for puzzle in puzzles]
        peer, strings, one, two, apart = alternate(
            peer_solving(array, unique=unique),
            timed(partial(solve_many, lines, unique=unique, threads=1)),
            timed(partial(solve_many, array, unique=unique, threads=1)),
            timed(partial(solve_many, array, unique=unique, threads=2)),
            timed(partial(solve_halves_apart, array, unique)),
        )
        efforts = [_native.batch_effort(puzzle, unique) for puzzle in puzzles[:2000]]
        sweeps, guesses = map(statistics.fmean, zip(*efforts, strict=True))
        extra = statistics.median(a - b for a, b in zip(strings, one, strict=True)) / count
        yield (
            *(name + ", unique" * unique, micros(peer, count), micros(one, count)),
            *(ratio(peer, one), ratio(one, two), ratio(one, apart), f"{extra * 1e6:.3f}"),
            *(f"{sweeps:.1f}", f"{guesses:.1f}"),
        )


def scaling_rows(folder: Path) -> Iterator[Sequence[object]]:
    np.save(folder / "puzzles.npy", as_array(puzzle_set("17_clue", 100_000)))
    for copies in (10, 30, 100):
        command = [sys.executable, "-c", MEMORY_PROBE, str(folder / "puzzles.npy"), str(copies)]
        runs = [subprocess.check_output(command).split() for _ in range(3)]
        count = copies * 100_000
        times, peak = [float(run[0]) for run in runs], max(int(run[1]) for run in runs)
        yield f"{count:,}", micros(times, count), f"{peak / count:.0f}"


def command_row(folder: Path) -> Sequence[object]:
    lines = [puzzle.to_line() for puzzle in puzzle_set("17_clue", 100_000)] * 10
    (folder / "puzzles.txt").write_text("\n".join(lines))

    def run() -> None:
        command = [sys.executable, "-m", "sudoku_dlx", "solve", str(folder / "puzzles.txt")]
        with open(folder / "solutions.txt", "wb") as solutions:
            subprocess.run(command, stdout=solutions, check=True)

    times = alternate(timed(partial(solve_many, lines)), timed(run), rounds=5)
    call, command = map(statistics.median, times)
    return f"{len(lines):,}", call, command, command - call


def main() -> None:
    header: tuple[str, ...] = (
        "Set",
        "Peer µs",
        "Ours µs",
        "Ratio",
        "2 threads",
        "2 apart",
        "Strings +µs",
    )
    header += ("Sweeps", "Guesses")
    print_table("solve_many", header, set_rows())
    with tempfile.TemporaryDirectory() as folder:
        if sys.platform == "linux":
            header = ("Puzzles", "µs a puzzle", "Peak bytes a puzzle")
            print_table("solve_many on every core, 17_clue", header, scaling_rows(Path(folder)))
        header = ("Lines", "solve_many s", "Command s", "Difference s")
        print_table("sudoku-dlx solve, 17_clue", header, [command_row(Path(folder))])
