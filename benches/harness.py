"""Alternating timing, tables, the puzzle sets, and the peer."""

import ctypes
import gc
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

import sudoku_dlx

# Does its own set-up, and returns the seconds that its work took.
Trial = Callable[[], float]

T = TypeVar("T")

ROOT = Path(__file__).parent.parent
DATA = Path(folder) if (folder := os.environ.get("SUDOKU_DLX_DATA")) else None
# Runs everything on tiny inputs, only to see that it works.
QUICK = bool(os.environ.get("QUICK"))
ROUNDS = 9

# Run in a process of its own, so that the peak is this call's.
MEMORY_PROBE = """
import pathlib, time, numpy, sudoku_dlx
from sudoku_dlx import *  # Some names load on first use, which is not to be measured.
source = {source}
peak = lambda: int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
before, start = peak(), time.perf_counter()
result = {call}
print(time.perf_counter() - start, (peak() - before) * 1024)
"""

# Easter Monster, by JPF; and a 17-clue puzzle from Gordon Royle's collection.
_HARD = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
_SPARSE = ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6..."


def sized(count: int) -> int:
    """The count, or a small one in a quick run."""
    return min(count, 20) if QUICK else count


def some(cases: Sequence[T]) -> Sequence[T]:
    """All the cases, or the first in a quick run."""
    return cases[:1] if QUICK else cases


def seconds(work: Callable[[], object]) -> float:
    gc.disable()
    start = time.perf_counter()
    result = work()
    elapsed = time.perf_counter() - start
    del result
    gc.enable()
    return elapsed


def timed(work: Callable[[], object]) -> Trial:
    return lambda: seconds(work)


def side_by_side(first: Trial, second: Trial) -> Trial:
    """Run two trials at once. They share nothing, so this shows what a second core is worth."""

    def both() -> None:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(second)
            first()
            other.result()

    return timed(both)


def alternate(*trials: Trial, rounds: int = ROUNDS, budget: float = 8) -> list[list[float]]:
    """Run the trials in turn, and return each one's times.

    No round starts after `budget` seconds. The first round is a warm-up, unless it is the only one.
    """
    results, deadline = [], time.perf_counter() + (0 if QUICK else budget)
    while not results or (len(results) <= rounds and time.perf_counter() < deadline):
        results.append([trial() for trial in trials])
    return [list(times) for times in zip(*(results[1:] or results), strict=True)]


def probe(folder: Path, source: str, call: str) -> tuple[float, float]:
    """Return the seconds of a call, and the bytes that it added to the peak. Linux only."""
    command = [sys.executable, "-c", MEMORY_PROBE.format(source=source, call=call)]
    elapsed, peak = map(float, subprocess.check_output(command, cwd=folder).split())
    return elapsed, peak


def ratio(above: Sequence[float], below: Sequence[float]) -> float:
    """The median of the ratios within rounds, which cancels the machine's drift."""
    return statistics.median(a / b for a, b in zip(above, below, strict=True))


def figure(value: float) -> str:
    """Three significant digits, and never an exponent."""
    rounded = float(f"{value:.3g}")
    decimals = 2 - math.floor(math.log10(abs(rounded))) if rounded else 0
    return f"{rounded:,.{max(decimals, 0)}f}"


def micros(times: Sequence[float], count: int) -> str:
    return figure(statistics.median(times) / count * 1e6)


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The title holds the settings that the page's prose repeats."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}", flush=True)
    for row in rows:
        cells = (figure(cell) if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |".replace("  ", " "), flush=True)


@cache
def puzzle_set(name: str, count: int) -> list[sudoku_dlx.Grid]:
    """Return `count` puzzles spread over a set, each shuffled into an equivalent one."""
    if DATA:
        originals = list(sudoku_dlx.read_puzzles(DATA / "puzzles" / f"{name}.txt"))
        originals = originals[:: max(1, len(originals) // count)]
    else:
        originals = _stand_in(name)
    puzzles = enumerate(islice(cycle(originals), sized(count)))
    return [sudoku_dlx.shuffle(puzzle, seed=seed) for seed, puzzle in puzzles]


def lines_of(name: str, count: int) -> list[str]:
    return [puzzle.to_line() for puzzle in puzzle_set(name, count)]


def _stand_in(name: str) -> list[sudoku_dlx.Grid]:
    """Puzzles of about the same kind as a public set, for when the sets are not at hand."""
    if name in ("hardest", "17_clue", "multiple"):
        line = {"hardest": _HARD, "17_clue": _SPARSE, "multiple": _HARD[:-9] + "." * 9}[name]
        return [sudoku_dlx.Grid(line)]
    difficulty = {"kaggle": "easy", "top1465": "diabolical"}.get(name)
    return sudoku_dlx.generate_many(sized(500), seed=0, difficulty=difficulty)


def as_array(puzzles: Sequence[sudoku_dlx.Grid]) -> Any:
    digits = "".join(puzzle.to_line() for puzzle in puzzles).replace(".", "0")
    return np.frombuffer(digits.encode(), np.uint8).reshape(-1, 81) - ord("0")


@cache
def peer() -> ctypes.CDLL:
    name = {"win32": "peer.dll", "darwin": "libpeer.dylib"}.get(sys.platform, "libpeer.so")
    library = ctypes.CDLL(str(ROOT / "benches/peer/target/release" / name))
    library.solve.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t]
    library.solve.restype = ctypes.c_size_t
    library.generate.argtypes = [ctypes.c_size_t]
    return library


def peer_solving(array: Any, *, unique: bool = False) -> Trial:
    def solve() -> None:
        found = peer().solve(array.ctypes.data, len(array), 2 if unique else 1)
        if found < len(array):
            raise RuntimeError("the peer left puzzles unsolved")

    return timed(solve)
