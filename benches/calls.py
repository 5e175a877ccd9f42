"""Every public call, on a small and a large input and in each form of board."""

import io
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

import sudoku_dlx as dlx
from harness import QUICK, as_array, lines_of, print_table, puzzle_set, seconds
from pair import FORMS as COMMON_FORMS
from pair import WRITABLE_FORMS
from sudoku_dlx import Grid, exact_cover, practice

Call = Callable[[Any], object]

FORMS: dict[str, Callable[[Grid], Any]] = {
    "Grid": lambda grid: grid,
    **COMMON_FORMS,
    "Tuples": lambda grid: tuple(map(tuple, np.asarray(grid).tolist())),
}
ON_A_BOARD: dict[str, Call] = {
    **{
        name: getattr(dlx, name)
        for name in (
            *("is_valid_sudoku", "solve_sudoku", "Grid", "solve", "count_solutions"),
            *("has_unique_solution", "conflicts", "candidates", "canonical", "rate", "explain"),
            *("hint", "trace", "Variant"),
        )
    },
    "solutions": lambda board: list(dlx.solutions(board)),
    "shuffle": partial(dlx.shuffle, seed=0),
    "mistakes": lambda board: dlx.mistakes(board, board),
}
ON_BOARDS: dict[str, Call] = {
    **{
        name: partial(getattr(dlx, name), threads=1)
        for name in ("solve_many", "rate_many", "canonical_many")
    },
    "grade_many": lambda boards: dlx.grade_many(boards, boards, threads=1),
    "sheet": dlx.sheet,
}
# The seconds for which a call is repeated.
BUDGET = 0 if QUICK else 0.1


def least(call: Call, inputs: Callable[[], Sequence[Any]], units: int = 1) -> str:
    """The microseconds for each unit of work in an input, in the quickest round."""
    times, end = [], time.perf_counter() + BUDGET
    while not times or time.perf_counter() < end:
        fresh = inputs()
        times.append(seconds(partial(list, map(call, fresh))) / len(fresh) / units)
    return f"{float(f'{min(times) * 1e6:.2g}'):,.10g}"


def board_rows() -> Iterator[Sequence[str]]:
    easy, hard = puzzle_set("kaggle", 50), puzzle_set("hardest", 3)

    def cell(name: str, form: str, puzzles: Sequence[Grid]) -> str:
        if name == "solve_sudoku" and form not in WRITABLE_FORMS:
            return ""
        return least(ON_A_BOARD[name], lambda: list(map(FORMS[form], puzzles)))

    for name in ON_A_BOARD:
        yield (
            name,
            *(cell(name, form, easy) for form in FORMS),
            cell(name, "Lists of strings", hard),
        )


def batch_rows() -> Iterator[Sequence[str]]:
    puzzles = puzzle_set("kaggle", 10_000)
    batches = [list(map(form, puzzles)) for form in FORMS.values()]
    batches += [as_array(puzzles), lines_of("kaggle", 10)]
    for name, call in ON_BOARDS.items():
        yield name, *(least(call, partial(list, [it]), len(it)) for it in batches)


def other_calls() -> Iterator[tuple[str, Call, Callable[[int], Any], tuple[int, int]]]:
    """Yield a name, a call, a maker of its input, and two numbers of units to make."""
    few_and_many = 10, 10_000

    def text(count: int) -> bytes:
        return "\n".join(it.to_line() for it in puzzle_set("kaggle", count)).encode()

    def batch(count: int) -> dlx.Batch:
        return dlx.solve_many(puzzle_set("kaggle", count))

    def options(count: int) -> list[list[int]]:
        return [[item] for item in range(count) for _ in range(3)]

    def cover(count: int) -> exact_cover.ExactCover:
        return exact_cover.ExactCover(options(count))

    def priced(count: int) -> tuple[exact_cover.ExactCover, list[int]]:
        return cover(count), [option * 7919 % 101 for option in range(3 * count)]

    def grid(cells: int) -> Grid:
        return dlx.solve([0] * cells)

    for read in (dlx.read_puzzles, dlx.read_variants):
        yield read.__name__, lambda it, read=read: list(read(io.BytesIO(it))), text, few_and_many
    yield "generate_many", partial(dlx.generate_many, seed=0, threads=1), int, (10, 1000)
    yield "solutions", lambda n: list(islice(dlx.solutions([0] * 81), n)), int, few_and_many
    yield "sheet().to_html", lambda it: it.to_html(), _sheet, (10, 200)
    for method in (dlx.Batch.to_columns, dlx.Batch.to_lines, np.asarray, list, pickle.dumps):
        yield f"Batch: {method.__name__}", method, batch, few_and_many
    yield "Batch: status", lambda it: it.status, batch, few_and_many
    yield "ExactCover", exact_cover.ExactCover, options, few_and_many
    for method in (exact_cover.ExactCover.solve, exact_cover.ExactCover.count):
        yield method.__qualname__, method, cover, few_and_many
    yield "ExactCover.cheapest", lambda it: it[0].cheapest(it[1]), priced, few_and_many
    yield "ExactCover.trace", exact_cover.ExactCover.trace, cover, few_and_many
    yield "ExactCover.split", lambda it: it.split(4), cover, few_and_many
    for method in (Grid.to_line, Grid.to_board, str, Grid.to_svg, np.asarray, dlx.candidates):
        yield f"Grid: {method.__name__}", method, grid, (81, 625)


def _sheet(count: int) -> dlx.Sheet:
    return dlx.sheet(puzzle_set("kaggle", count))


def other_rows() -> Iterator[Sequence[str]]:
    for name, call, make, sizes in other_calls():
        times = (least(call, partial(list, [make(size)]), size) for size in sizes)
        yield name, " and ".join(f"{size:,}" for size in sizes), *times


def solve_by_command(path: Path) -> None:
    command = [sys.executable, "-m", "sudoku_dlx", "solve", str(path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def whole_rows(folder: Path) -> Iterator[Sequence[str]]:
    solver, killer = practice.ladder.fewest_candidates, {"cages": True}
    (folder / "a.py").write_text(Path(practice.ladder.__file__).read_text("utf-8"), "utf-8")
    lines = lines_of("17_clue", 100_000)
    (folder / "one.txt").write_text(lines[0])
    (folder / "million.txt").write_text("\n".join(lines * 10))
    calls: dict[str, tuple[Call, Any, Any]] = {
        "sudoku-dlx solve, one line and a million": (
            solve_by_command,
            folder / "one.txt",
            folder / "million.txt",
        ),
        "generate, 9 and 16": (lambda size: dlx.generate(seed=0, size=size), 9, 16),
        "generate_variant, plain and killer": (
            lambda options: dlx.generate_variant(seed=0, **options),
            {},
            killer,
        ),
        "practice.check, to the example and whole": (
            lambda tier: practice.check(solver, problem=37, up_to=tier),
            "example",
            None,
        ),
        "practice.grade, likewise": (
            lambda tier: practice.grade(folder, problem=37, up_to=tier),
            "example",
            None,
        ),
        "practice.watch, easy and hard": (
            partial(practice.watch, solver),
            *(puzzle_set(name, 1)[0] for name in ("kaggle", "top1465")),
        ),
        "practice.cases, 37 and 36": (practice.cases, 37, 36),
    }
    for name, (call, *inputs) in calls.items():
        yield name, *(least(call, partial(list, [it]), 1000) for it in inputs)


def main() -> None:
    print_table("µs a call, on an easy board", ("Call", *FORMS, "Hardest"), board_rows())
    print_table("µs a puzzle, in 10,000", ("Call", *FORMS, "One array", "10 lines"), batch_rows())
    print_table("µs a puzzle, item or cell", ("Call", "Units", "Small", "Large"), other_rows())
    with TemporaryDirectory() as folder:
        print_table("ms a call", ("Call", "Small", "Large"), whole_rows(Path(folder)))
