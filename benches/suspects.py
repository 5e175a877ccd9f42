"""How often the judge points to the faulty line of a solution with one slip, and how soon."""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from typing import NamedTuple

from harness import QUICK, ROOT, print_table

sys.path.append(str(ROOT / "tests/python"))
from slips import Slip, slips

# The other files solve problem 37.
KINDS = {"validator": "Problem 36", "node_links": "Links", "algorithm_x": "Exact cover"}
# This many slips, at the end of the list, were written after the judge's edits were tuned.
HELD_OUT = 33
WORKERS = 2


class Outcome(NamedTuple):
    file: str
    is_among: bool
    is_first: bool
    is_fixed: bool
    seconds: float


def judge(slip: Slip) -> Outcome:
    start = sum(os.times()[:4])
    with tempfile.TemporaryDirectory() as folder:
        report = slip.check(folder)
    seconds = sum(os.times()[:4]) - start
    if report.correct:
        print(f"The judge passed {slip}, which counts as a miss.", flush=True)
        return Outcome(slip.name, False, False, False, seconds)
    failure = report.failures[0]
    hits = list(map(slip.is_at, failure.suspects))
    return Outcome(slip.name, any(hits), any(hits[:1]), bool(failure.fix), seconds)


def counts(outcomes: Sequence[Outcome]) -> list[int]:
    return [
        sum(it.is_among for it in outcomes),
        sum(it.is_first for it in outcomes),
        sum(it.is_fixed for it in outcomes),
    ]


def styles(outcomes: Sequence[Outcome]) -> str:
    return f"in {len({it.file for it in outcomes})} styles"


def rows(outcomes: Sequence[Outcome]) -> Iterator[Sequence[object]]:
    solvers, last = [it for it in outcomes if it.file not in KINDS], outcomes[-HELD_OUT:]
    yield f"Problem 37, {styles(solvers)}", len(solvers), *counts(solvers)
    for file, kind in KINDS.items():
        own = [it for it in outcomes if it.file == file]
        yield kind, len(own), *counts(own)
    for name, own in ("All", outcomes), (f"Written last, {styles(last)}", last):
        yield name, len(own), *(f"{count / len(own):.0%}" for count in counts(own))


def main() -> None:
    chosen = slips()[::80] if QUICK else slips()
    with ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn")) as pool:
        outcomes = list(pool.map(judge, chosen))
    header: tuple[str, ...] = ("Solutions", "Slips", "Among the suspects", "First", "Fixed")
    print_table("Right solutions with one slip each", header, rows(outcomes))
    times = [it.seconds for it in outcomes]
    row = len(times), median(times), sum(it > 2 for it in times), max(times)
    header = ("Reports", "Median s", "Over 2 s", "Longest s")
    print_table(f"Processor time, with {WORKERS} files judged at once", header, [row])
