"""Generating and rating."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, median

from harness import (
    DATA,
    alternate,
    figure,
    micros,
    peer,
    print_table,
    ratio,
    seconds,
    sized,
    some,
    timed,
)
from sudoku_dlx import Grid, Variant, generate_many, generate_variant, rate

SEEDS = 100
# Ranges of Sukaku Explainer's score.
RANGES = {
    "The same score, among those rated up to 4.4": (1.0, 4.4),
    "From 4.5 to 7.0": (4.5, 7.0),
    "Above 7.0": (7.1, 12.0),
}


def classic_rows() -> Iterator[Sequence[object]]:
    count = sized(3000)
    theirs, ours = alternate(
        timed(partial(peer().generate, count)), timed(partial(generate_many, count, threads=1))
    )
    yield "`generate_many`, a minimal 9x9 puzzle", micros(ours, count), ratio(theirs, ours)


def variant_rows() -> Iterator[Sequence[object]]:
    for name, rules, cages in [
        ("Killer", [], True),
        ("Diagonal", ["diagonal"], False),
        ("Anti-knight", ["anti-knight"], False),
    ]:
        make = partial(generate_variant, Variant(rules=rules), cages=cages)
        times = [1e3 * seconds(partial(make, seed=seed)) for seed in some(range(SEEDS))]
        yield name, median(times), max(times)


def rating_rows(path: Path) -> Iterator[Sequence[object]]:
    records = [line.split() for line in path.read_text().splitlines()]
    records = records[:: len(records) // sized(len(records))]
    puzzles, ours = [Grid(puzzle) for _, puzzle, _ in records], list[float]()
    elapsed = seconds(lambda: ours.extend(rate(puzzle).score for puzzle in puzzles))
    pairs = list(zip(ours, (float(score) for *_, score in records), strict=True))
    yield "Puzzles", f"{len(puzzles):,}"
    for name, (low, high) in RANGES.items():
        yield name, f"{fmean(our == their for our, their in pairs if low <= their <= high):.1%}"
    yield "Mean time", f"{figure(1e3 * elapsed / len(puzzles))} ms"


def main() -> None:
    print_table("generate_many beside the peer", ("Call", "µs", "Ratio"), classic_rows())
    header = ("9x9 puzzle", "Median ms", "Longest ms")
    print_table(f"generate_variant, on {SEEDS} seeds", header, variant_rows())
    if DATA:
        rows = rating_rows(DATA / "puzzles/rated.txt")
        print_table("rate beside Sukaku Explainer", ("Measure", "Result"), rows)
