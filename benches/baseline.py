"""This build beside an earlier commit's, in one process. Run it as make bench BASELINE=<commit>."""

import importlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from pathlib import Path
from statistics import geometric_mean, median
from types import ModuleType
from typing import Any
from unittest.mock import patch

import sudoku_dlx
from cover import Problem, langford, named, pentominoes, queens_problem
from harness import (
    DATA,
    Trial,
    alternate,
    as_array,
    lines_of,
    micros,
    print_table,
    puzzle_set,
    ratio,
    sized,
    timed,
)
from learning import layouts, settle
from pair import SETS, on_boards, solving, validating
from reading import common_readings
from siblings import cost_problems
from variants import PUBLISHED_SETS, records
from waiting import starting, with_sixteen_clues

# Makes the trial for one build of the package.
Work = Callable[[Any], Trial]
# The seconds after which a row, or a variant in it, starts no new round.
ROW_BUDGET, VARIANT_BUDGET = 3, 0.5


def load(folder: Path) -> ModuleType:
    """Import the package in a folder, then put ours back, so that both builds can take turns."""
    with patch.dict(sys.modules), patch.object(sys, "path", [str(folder), *sys.path]):
        for name in [name for name in sys.modules if name.partition(".")[0] == "sudoku_dlx"]:
            del sys.modules[name]
        importlib.import_module("sudoku_dlx.exact_cover")
        package = sys.modules["sudoku_dlx"]
        for name in package.__all__:
            getattr(package, name)
    if not Path(package.__path__[0]).resolve().is_relative_to(folder.resolve()):
        raise ImportError(f"found no build in {folder}")
    return package


def each(function: str, lines: Sequence[str]) -> Work:
    return lambda build: timed(lambda: list(map(getattr(build, function), lines)))


def one_at_a_time(name: str, count: int, *, auto: bool) -> Work:
    return lambda build: solving(puzzle_set(name, count), build.solve_sudoku, auto=auto)


def in_a_form(function: str, form: str) -> Work:
    return lambda build: on_boards(getattr(build, function), puzzle_set("17_clue", 3000), form)


def in_a_batch(name: str, count: int) -> Work:
    array = as_array(puzzle_set(name, count))
    return lambda build: timed(partial(build.solve_many, array, threads=1))


def counting_covers(problem: Problem) -> Work:
    options, primary, secondary = problem

    def count(build: Any) -> object:
        cover = build.exact_cover.ExactCover(options, primary=primary, secondary=secondary)
        return cover.count(threads=1)

    return lambda build: timed(partial(count, build))


def cheapest(build: Any) -> Trial:
    """The problems that every commit finishes."""
    problems = [
        (build.exact_cover.ExactCover(options, times=times), costs)
        for _, options, times, costs in cost_problems()[:5]
    ]
    return timed(lambda: [cover.cheapest(costs) for cover, costs in problems])


def works() -> Iterator[tuple[str, int, Work]]:
    """Yield each work's name, the number of puzzles in it, and the work."""
    yield "is_valid_sudoku", 50_000, lambda build: validating(build.is_valid_sudoku, 50_000)
    for function, form in product(
        ["is_valid_sudoku", "solve_sudoku"], ["Lists of ints", "NumPy array"]
    ):
        yield f"{function}, {form}", 3000, in_a_form(function, form)
    yield "candidates", 3000, in_a_form("candidates", "Lists of strings")
    yield "starting Python", 1, starting
    for name, count in SETS.items():
        yield f"solve_sudoku, {name}", count, one_at_a_time(name, count, auto=False)
        yield f"solve_sudoku auto, {name}", count, one_at_a_time(name, count, auto=True)
        yield f"solve, {name}", count, each("solve", lines_of(name, count))
    sizes = {"kaggle": 100_000, "17_clue": 50_000, "top1465": 15_000, "hardest": 5000}
    for name, count in sizes.items():
        yield f"solve_many, {name}", count, in_a_batch(name, count)
    yield (
        "has_unique_solution, hardest",
        1000,
        each("has_unique_solution", lines_of("hardest", 1000)),
    )
    sixteen = with_sixteen_clues()
    yield "count_solutions, 16 clues", len(sixteen), each("count_solutions", sixteen)
    yield (
        "generate_many",
        2000,
        lambda build: timed(partial(build.generate_many, sized(2000), seed=0, threads=1)),
    )
    yield (
        "solutions, the empty board",
        50_000,
        lambda build: timed(lambda: list(islice(build.solutions("." * 81), 50_000))),
    )
    rated = lines_of("rated" if DATA else "top1465", 200)
    yield "rate", len(rated), each("rate", rated)
    for reading in common_readings():
        yield reading.name, len(reading.records), reading.trial
    yield "12 queens", 1, counting_covers(queens_problem(12))
    yield "Langford 11", 1, counting_covers(langford(11))
    yield "3x20 pentominoes", 1, counting_covers(named(pentominoes(3, 20)))
    yield "4x15 pentominoes", 1, counting_covers(named(pentominoes(4, 15)))
    yield "cheapest", 5, cheapest


def variant_works() -> Iterator[tuple[str, list[Callable[[Any], object]]]]:
    """Yield each set's name and a call for each puzzle. Their times differ too much to be added."""

    def count_to_two(arguments: Any, build: Any) -> object:
        return build.count_solutions(build.Variant(**arguments), limit=2)

    if DATA:
        yield (
            "layouts with no solution",
            [partial(settle, {"regions": it}) for it in layouts("invalid")],
        )
        for name in (*PUBLISHED_SETS, "unfinished"):
            yield f"variants, {name}", [partial(count_to_two, it["puzzle"]) for it in records(name)]


def main() -> None:
    folder = Path(os.environ["SUDOKU_DLX_BASELINE"])
    builds = load(folder), sudoku_dlx

    def rows() -> Iterator[Sequence[object]]:
        for name, count, work in works():
            if os.environ.get("ONLY", "") in name:
                earlier, ours = alternate(*map(work, builds), budget=ROW_BUDGET)
                yield name, micros(earlier, count), micros(ours, count), ratio(earlier, ours)
        for name, calls in variant_works():
            if os.environ.get("ONLY", "") in name:
                trials = ([timed(partial(call, build)) for build in builds] for call in calls)
                pairs = [alternate(*pair, rounds=3, budget=VARIANT_BUDGET) for pair in trials]
                then, now = (geometric_mean(map(median, it)) for it in zip(*pairs, strict=True))
                yield name, micros([then], 1), micros([now], 1), then / now

    print_table(f"Beside {folder.name}, one thread", ("Work", "Then µs", "Now µs", "Ratio"), rows())
