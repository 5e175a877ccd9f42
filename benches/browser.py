"""The speed in Pyodide, which has no NumPy here. Run it as make bench SECTIONS=wasm."""

import os
import time
from collections.abc import Callable
from pathlib import Path

from sudoku_dlx import Grid, _native, generate_many, shuffle, solve_many, solve_sudoku

DATA = os.environ.get("SUDOKU_DLX_DATA")
SETS = {"17_clue": 5000, "top1465": 1465, "hardest": 300}


def lines_of(name: str, count: int) -> list[str]:
    if not DATA:
        return [grid.to_line() for grid in generate_many(count, seed=0)]
    lines = Path(DATA, "puzzles", f"{name}.txt").read_text().split()
    spread = lines[:: len(lines) // count][:count]
    return [shuffle(line, seed=seed).to_line() for seed, line in enumerate(spread)]


def microseconds(lines: list[str], work: Callable[[list[str]], Callable[[], object]]) -> float:
    """The least of five runs, since the first ones also compile the WebAssembly."""
    times = []
    for _ in range(5):
        run, start = work(lines), time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return 1e6 * min(times) / len(lines)


def one_at_a_time(lines: list[str]) -> Callable[[], object]:
    boards = [Grid(line).to_board() for line in lines]
    return lambda: list(map(solve_sudoku, boards))


def in_a_batch(lines: list[str]) -> Callable[[], object]:
    return lambda: solve_many(lines)


if __name__ == "__main__":
    sets = [lines_of(name, count) for name, count in SETS.items()]
    for call, work in ("solve_sudoku", one_at_a_time), ("solve_many", in_a_batch):
        figures = " | ".join(f"{microseconds(lines, work):.3g}" for lines in sets)
        print(f"| {call} | {_native.simd_level()} | {figures} |")
