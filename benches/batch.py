"""solve_many, read_puzzles and the command line."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from harness import (
    alternate,
    as_array,
    micros,
    peer_solving,
    print_table,
    puzzle_set,
    ratio,
    side_by_side,
    timed,
)
from sudoku_dlx import _native, solve_many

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
import pathlib, time, numpy, sudoku_dlx
source = {source}
peak = lambda: int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
before, start = peak(), time.perf_counter()
result = {call}
print(time.perf_counter() - start, (peak() - before) * 1024)
"""


def set_rows() -> Iterator[Sequence[object]]:
    for name, unique, count in SETS:
        puzzles = puzzle_set(name, count)
        array, lines = as_array(puzzles), [puzzle.to_line() for puzzle in puzzles]
        halves = (peer_solving(half, unique=unique) for half in np.split(array, 2))
        # Waking an idle virtual CPU can take milliseconds, so last about as long as the peer does.
        longer = np.tile(array, (8, 1))
        peer_two, peer, strings, ours, one, two = alternate(
            side_by_side(*halves),
            peer_solving(array, unique=unique),
            timed(partial(solve_many, lines, unique=unique, threads=1)),
            timed(partial(solve_many, array, unique=unique, threads=1)),
            timed(partial(solve_many, longer, unique=unique, threads=1)),
            timed(partial(solve_many, longer, unique=unique, threads=2)),
        )
        efforts = [_native.batch_effort(puzzle, unique) for puzzle in puzzles[:2000]]
        sweeps, guesses = map(statistics.fmean, zip(*efforts, strict=True))
        extra = statistics.median(a - b for a, b in zip(strings, ours, strict=True)) / count
        yield (
            *(name + ", unique" * unique, micros(peer, count), micros(ours, count)),
            *(ratio(peer, ours), ratio(one, two), ratio(peer, peer_two), f"{extra * 1e6:.3f}"),
            *(f"{sweeps:.1f}", f"{guesses:.1f}"),
        )


def probe(folder: Path, source: str, call: str) -> tuple[list[float], int]:
    """Return the times of a call, and the bytes that it added to the peak."""
    command = [sys.executable, "-c", MEMORY_PROBE.format(source=source, call=call)]
    runs = [subprocess.check_output(command, cwd=folder).split() for _ in range(3)]
    return [float(run[0]) for run in runs], max(int(run[1]) for run in runs)


def scaling_rows(folder: Path) -> Iterator[Sequence[object]]:
    puzzles = puzzle_set("17_clue", 100_000)
    np.save(folder / "puzzles.npy", as_array(puzzles))
    text = "".join(f"{puzzle.to_line()}\n" for puzzle in puzzles)
    for copies in (10, 30, 100):
        count = copies * len(puzzles)
        with open(folder / "lines.txt", "w") as lines:
            lines.writelines([text] * copies)
        array = f"numpy.tile(numpy.load('puzzles.npy'), ({copies}, 1))"
        solving, solving_peak = probe(folder, array, "sudoku_dlx.solve_many(source)")
        reader = "sudoku_dlx.read_puzzles('lines.txt')"
        reading, reading_peak = probe(folder, reader, "sum(1 for _ in source)")
        yield (
            *(f"{count:,}", micros(solving, count), f"{solving_peak / count:.0f}"),
            *(micros(reading, count), f"{reading_peak / 1e6:.1f}"),
        )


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
    header: tuple[str, ...] = ("Set", "Peer µs", "Ours µs", "Ratio", "2 threads", "Peer's 2")
    header += ("Strings +µs", "Sweeps", "Guesses")
    print_table("solve_many", header, set_rows())
    with tempfile.TemporaryDirectory() as folder:
        if sys.platform == "linux":
            header = ("Puzzles", "solve_many µs", "Bytes a puzzle", "read_puzzles µs", "MB in all")
            print_table("Growth, 17_clue", header, scaling_rows(Path(folder)))
        header = ("Lines", "solve_many s", "Command s", "Difference s")
        print_table("sudoku-dlx solve, 17_clue", header, [command_row(Path(folder))])
