"""Canonical forms against the peer, and how the column jobs grow."""

import ctypes
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from harness import (
    alternate,
    as_array,
    figure,
    micros,
    peer,
    print_table,
    probe,
    puzzle_set,
    ratio,
    timed,
)
from sudoku_dlx import canonical_many, solve_many

DISTINCT = 10_000
ROW_COUNTS = 100_000, 1_000_000
# Each job's puzzle set and call. Rating takes easy puzzles, or a million would take many minutes.
JOBS = {
    "`solve_many().to_columns()`": ("17_clue", "solve_many(source[0], threads=1).to_columns()"),
    "`canonical_many`": ("17_clue", "canonical_many(source[0], threads=1)"),
    "`grade_many`, answers in tags": ("17_clue", "grade_many(*source, threads=1)"),
    "`rate_many`": ("kaggle", "rate_many(source[0], threads=1)"),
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
        yield name, micros(ours, count), ratio(theirs, ours)


def growth_rows(folder: Path) -> Iterator[Sequence[object]]:
    for job, (name, call) in JOBS.items():
        puzzles = puzzle_set(name, DISTINCT)
        (folder / "puzzles").write_text("\n".join(puzzle.to_line() for puzzle in puzzles))
        answers = (f"So: <answer>{line}</answer>" for line in solve_many(puzzles).to_lines())
        (folder / "answers").write_text("\n".join(answers))
        cells = []
        for count in ROW_COUNTS:
            column = f"pathlib.Path(file).read_text().splitlines() * {count // DISTINCT}"
            source = f"[{column} for file in ('puzzles', 'answers')]"
            elapsed, peak = probe(folder, source, f"sudoku_dlx.{call}")
            cells.append(f"{figure(elapsed)} s, {peak / 1e6:.0f} MB")
        yield job, name, *cells


def main() -> None:
    print_table("canonical_many", ("Set", "`canonical_many` µs", "Ratio"), canonical_rows())
    if sys.platform == "linux":
        header = ("Job", "Set", *(f"{count:,} rows" for count in ROW_COUNTS))
        with tempfile.TemporaryDirectory() as folder:
            print_table("Single runs, with their peak memory", header, growth_rows(Path(folder)))
