"""The rate, canonical, explain and generate commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from sudoku_dlx._batch.jobs import canonical_many, rate_many
from sudoku_dlx._generating import generate_many
from sudoku_dlx._native import Grid, canonical
from sudoku_dlx._play.explaining import explain, rate

from .console import Console
from .inputs import for_each_batch, for_each_input, for_each_puzzle

# Fewer are ready before a bar could be read.
_MANY = 5000


def run_rate(options: Namespace, console: Console) -> None:
    def answers(puzzles: list[Grid | None]) -> Iterator[str | None]:
        columns = rate_many(puzzles, threads=options.threads)
        for score, difficulty, technique, _ in zip(*columns.values(), strict=True):
            yield None if score is None else f"{score:.1f}\t{difficulty}\t{technique}"

    for_each_input(options, console, lambda source: for_each_batch(source, console, answers, rate))


def run_canonical(options: Namespace, console: Console) -> None:
    def answers(puzzles: list[Grid | None]) -> list[str | None]:
        return canonical_many(puzzles, threads=options.threads)["canonical"]

    for_each_input(
        options, console, lambda source: for_each_batch(source, console, answers, canonical)
    )


def run_explain(options: Namespace, console: Console) -> None:
    def answer(puzzle: Grid) -> str:
        steps = explain(puzzle)
        if console.is_terminal:
            return f"{puzzle}\n{steps}"
        return " ".join(map(str, steps)) or str(steps)

    for_each_input(options, console, lambda source: for_each_puzzle(source, console, answer))


def run_generate(options: Namespace, console: Console) -> None:
    names = ("seed", "difficulty", "symmetry", "size", "clues", "score", "technique", "timeout")
    kind = {name: getattr(options, name) for name in names}
    progress = options.count > 1 and options.progress
    progress |= sys.stderr.isatty() and options.count >= _MANY
    try:
        puzzles = generate_many(options.count, threads=options.threads, progress=progress, **kind)
    except ValueError as error:
        console.refuse(str(error))
    except TimeoutError as error:
        console.fail(str(error))
    else:
        console.hide_progress()
        is_drawn = console.is_terminal and options.count == 1
        for puzzle in puzzles:
            console.write(f"{puzzle if is_drawn else puzzle.to_line()}\n")
