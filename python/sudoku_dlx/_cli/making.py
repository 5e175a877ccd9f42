"""The rate, canonical, explain and generate commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext

from sudoku_dlx._batch.jobs import canonical_many, rate_many
from sudoku_dlx._core.errors import UnsolvableError
from sudoku_dlx._core.progress import progress_bar
from sudoku_dlx._core.wording import listed
from sudoku_dlx._generating import generate_many
from sudoku_dlx._native import Grid, canonical
from sudoku_dlx._play.explaining import explain, rate
from sudoku_dlx._variant.making import make_variants
from sudoku_dlx._variant.per_cell import SIZES, squarest_box
from sudoku_dlx._variant.variant import Variant

from .console import Console
from .inputs import for_each_batch, for_each_input, for_each_puzzle

# Fewer are ready before a bar could be read.
_MANY = 5000
_PLAIN_ONLY = ("difficulty", "symmetry", "clues", "score", "technique")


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
    try:
        lines = _variants(options) if options.rules or options.killer else _plain(options, console)
    except UnsolvableError:
        console.refuse(f"no {options.size}x{options.size} grid obeys {listed(options.rules)}")
    except ValueError as error:
        console.refuse(str(error))
    except TimeoutError as error:
        console.fail(str(error))
    else:
        console.hide_progress()
        for line in lines:
            console.write(f"{line}\n")


def _plain(options: Namespace, console: Console) -> Iterator[str]:
    kind = {name: getattr(options, name) for name in ("seed", "size", "timeout", *_PLAIN_ONLY)}
    progress = options.count > 1 and options.progress
    progress |= sys.stderr.isatty() and options.count >= _MANY
    puzzles = generate_many(options.count, threads=options.threads, progress=progress, **kind)
    return map(str if console.is_terminal and options.count == 1 else Grid.to_line, puzzles)


def _variants(options: Namespace) -> Iterator[str]:
    if asked := [f"--{name}" for name in _PLAIN_ONLY if getattr(options, name) is not None]:
        raise ValueError(f"{listed(asked)} cannot go with --rules or --killer")
    if options.size not in SIZES or (box := squarest_box(options.size))[0] == 1:
        raise ValueError(f"size must be from 4 to 25, and not prime, so not {options.size}")
    template = Variant(rules=options.rules, box=box)
    with progress_bar(options.count) if options.progress else nullcontext() as bar:
        made = options.count, options.seed, options.killer
        variants = make_variants(template, *made, options.threads, options.timeout, bar)
    return map(Variant.to_json, variants)
