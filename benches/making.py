"""Generating and rating."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from harness import DATA, alternate, as_array, micros, peer, peer_solving, print_table, ratio, timed
from sudoku_dlx import Grid, generate_many, rate

RANGES = ((1.0, 4.4), (4.5, 7.0), (7.1, 9.3))


def ranks(values: Sequence[float]) -> Any:
    """Ties share their mean rank."""
    _, positions, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[positions]


def agreement(ours: Sequence[float], theirs: Sequence[float]) -> Sequence[str]:
    pairs = list(zip(ours, theirs, strict=True))
    exact = [np.mean([a == b for a, b in pairs if low <= b <= high]) for low, high in RANGES]
    bands = np.mean(np.digitize(ours, [1.5, 2.5, 5]) == np.digitize(theirs, [1.5, 2.5, 5]))
    spearman = np.corrcoef(ranks(ours), ranks(theirs))[0, 1]
    return [*(f"{share:.1%}" for share in (*exact, bands)), f"{spearman:.3f}"]


def main() -> None:
    count = 3000
    theirs, ours = alternate(
        timed(partial(peer().generate, count)), timed(partial(generate_many, count, threads=1))
    )
    row = ("minimal 9x9", micros(theirs, count), micros(ours, count), ratio(theirs, ours))
    print_table("generate_many, one thread", ("Puzzles", "Peer µs", "Ours µs", "Ratio"), [row])
    if not DATA:
        return

    records = [line.split() for line in (DATA / "puzzles/rated.txt").read_text().splitlines()]
    puzzles = [Grid(puzzle) for _, puzzle, _ in records]
    solving, rating = alternate(
        peer_solving(as_array(puzzles)), timed(lambda: list(map(rate, puzzles))), rounds=3
    )
    scores = [rate(puzzle).score for puzzle in puzzles]
    figures = agreement(scores, [float(score) for *_, score in records])
    cost = f"{np.median(rating) / len(puzzles) * 1e3:.2f}", f"{ratio(rating, solving):.0f}"
    exact = (f"Exact, {low} to {high}" for low, high in RANGES)
    header = ("Set", *exact, "Same band", "Spearman", "ms", "Times the peer's solve")
    print_table("rate", header, [("rated", *figures, *cost)])
