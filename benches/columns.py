"""Canonical forms against the peer, and how the column jobs grow."""

import ctypes
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from batch import MEMORY_PROBE
from harness import alternate, as_array, micros, peer, print_table, puzzle_set, ratio, timed
from sudoku_dlx import canonical_many, solve_many

DISTINCT = 10_000
# Each job's puzzle set and call. Rating takes easy puzzles, or a million would take many minutes.
JOBS = {
    "solve_many().to_columns()": ("17_clue", "solve_many(source[0], threads=1).to_columns()"),
    "canonical_many": ("17_clue", "canonical_many(source[0], threads=1)"),
    "grade_many": ("17_clue", "grade_many(*source, threads=1)"),
    "rate_many": ("kaggle", "rate_many(source[0], threads=1)"),
}


def peer_canonicalizing(array: Any) -> None:
    canonicalize = peer().canonicalize
    canonicalize.argtypes = [ctypes.c_void_p, ctypes.c_size_t]
    canonicalize.restype = ctypes.c_size_t
    if canonicalize(array.ctypes.data, len(array)) < len(array):
        raise RuntimeError("the peer left puzzles without a form")


def canonical_rows() -> Iterator[Sequence[object]]:
    count = 2000
    for name in ("17_clue", "top1465"):
        array = as_array(puzzle_set(name, count))
        theirs, ours = alternate(
            timed(partial(peer_canonicalizing, array)),
            timed(partial(canonical_many, array, threads=1)),
        )
        yield name, micros(theirs, count), micros(ours, count), ratio(theirs, ours)


def growth_rows(folder: Path) -> Iterator[Sequence[object]]:
    for job, (name, call) in JOBS.items():
        puzzles = puzzle_set(name, DISTINCT)
        (folder / "puzzles").write_text("\n".join(puzzle.to_line() for puzzle in puzzles))
        answers = (f"So: <answer>{line}</answer>" for line in solve_many(puzzles).to_lines())
        (folder / "answers").write_text("\n".join(answers))
        for count in (100_000, 1_000_000):
            column = f"pathlib.Path(file).read_text().splitlines() * {count // DISTINCT}"
            source = f"[{column} for file in ('puzzles', 'answers')]"
            probe = MEMORY_PROBE.format(source=source, call=f"sudoku_dlx.{call}")
            output = subprocess.check_output([sys.executable, "-c", probe], cwd=folder)
            seconds, peak = map(float, output.split())
            yield (
                *(job, name, f"{count:,}", seconds, micros([seconds], count)),
                *(f"{peak / 1e6:.1f}", f"{peak / count:.0f}"),
            )


def main() -> None:
    header: tuple[str, ...] = ("Set", "Peer µs", "Ours µs", "Ratio")
    print_table("canonical_many, one thread", header, canonical_rows())
    if sys.platform == "linux":
        header = ("Job", "Set", "Rows", "Seconds", "µs a row", "Peak MB added", "Bytes a row")
        with tempfile.TemporaryDirectory() as folder:
            print_table("Growth of the column jobs, one thread", header, growth_rows(Path(folder)))
