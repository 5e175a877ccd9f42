"""solve_many beside the peer, and the memory that it needs."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from harness import (
    alternate,
    as_array,
    figure,
    lines_of,
    micros,
    peer_solving,
    print_table,
    probe,
    puzzle_set,
    ratio,
    side_by_side,
    timed,
)
from sudoku_dlx import solve_many

SETS = (
    ("kaggle", False, 200_000),
    ("17_clue", False, 100_000),
    ("top1465", False, 30_000),
    ("hardest", False, 10_000),
    ("hardest", True, 5_000),
    ("multiple", True, 50_000),
)
# Waking an idle virtual CPU can take milliseconds, so threads are timed on this many copies of a
# set, which last about as long as the peer does.
COPIES = 8


def set_rows() -> Iterator[Sequence[object]]:
    for name, unique, count in SETS:
        puzzles = puzzle_set(name, count)
        array, lines = as_array(puzzles), [puzzle.to_line() for puzzle in puzzles]
        halves = (peer_solving(half, unique=unique) for half in np.split(array, 2))
        longer = np.tile(array, (COPIES, 1))
        peer_two, peer, strings, ours, one, two = alternate(
            side_by_side(*halves),
            peer_solving(array, unique=unique),
            timed(partial(solve_many, lines, unique=unique, threads=1)),
            timed(partial(solve_many, array, unique=unique, threads=1)),
            timed(partial(solve_many, longer, unique=unique, threads=1)),
            timed(partial(solve_many, longer, unique=unique, threads=2)),
        )
        yield (
            name + ", `unique=True`" * unique,
            *(micros(peer, count), micros(ours, count), ratio(peer, ours), micros(strings, count)),
            *(ratio(one, two), ratio(peer, peer_two)),
        )


def memory_rows(folder: Path) -> Iterator[Sequence[object]]:
    distinct, copies = 100_000, 100
    np.save(folder / "puzzles.npy", as_array(puzzle_set("17_clue", distinct)))
    array = f"numpy.tile(numpy.load('puzzles.npy'), ({copies}, 1))"
    _, peak = probe(folder, array, "sudoku_dlx.solve_many(source)")
    yield "`solve_many`, beyond its input", f"{peak / distinct / copies:.0f} bytes a puzzle"
    text = "".join(f"{line}\n" for line in lines_of("17_clue", distinct))
    with open(folder / "lines.txt", "w") as lines:
        lines.writelines([text] * copies)
    _, peak = probe(folder, "sudoku_dlx.read_puzzles('lines.txt')", "sum(1 for _ in source)")
    yield "`read_puzzles`", f"{figure(peak / 1e6)} MB in all"


def main() -> None:
    header = ("Set", "Peer µs", "Ours µs", "Ratio", "From strings µs")
    gains = ("Gain from 2 threads", "The peer's gain")
    print_table(f"solve_many, with our gain on {COPIES} copies", (*header, *gains), set_rows())
    if sys.platform == "linux":
        with tempfile.TemporaryDirectory() as folder:
            header = ("Call", "Memory for ten million puzzles")
            print_table("Memory, on 17_clue", header, memory_rows(Path(folder)))
