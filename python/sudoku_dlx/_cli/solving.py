"""The solve and check commands."""

from argparse import Namespace

from sudoku_dlx._batch.solving import Status
from sudoku_dlx._checking import only_solution
from sudoku_dlx._native import Grid, solve
from sudoku_dlx._variant.variant import Variant

from . import inputs
from .console import Console
from .inputs import Input

# Enough puzzles to keep every core busy, and few enough to keep memory flat and output flowing.
_PUZZLES_AT_ONCE = 32768


def run(options: Namespace, console: Console) -> None:
    """Print each puzzle's solution, or `options.success` in its place if that is set."""

    def answer(puzzle: Grid | Variant) -> str:
        solution = only_solution(puzzle) if options.unique else solve(puzzle)
        return options.success or (str(solution) if console.is_terminal else solution.to_line())

    def work(source: Input) -> None:
        if source.is_typed:
            inputs.for_each_puzzle(source, console, answer)
        else:
            _solve_in_batches(source, options, console)

    if options.box in (None, (3, 3)) and not (options.rules or options.variants or options.partial):
        inputs.for_each_input(options, console, work)
    else:
        inputs.for_each_with_rules(
            options, console, lambda item, name: inputs.print_answer(item, name, console, answer)
        )


def _solve_in_batches(source: Input, options: Namespace, console: Console) -> None:
    words = [options.success, *(status.name.lower() for status in tuple(Status)[1:])]
    may_be_alone = console.is_terminal and len(inputs.with_wildcards(options.inputs)) <= 1
    while rows := source.reader.solve(_PUZZLES_AT_ONCE, options.unique, options.threads):
        is_alone, may_be_alone = may_be_alone and len(rows) == 1, False
        error = rows.error(0) if is_alone else None
        if is_alone and not error and not options.success:
            console.write(f"{rows.solution(0)}\n")
        else:
            console.write(rows.report(words), len(rows))
        for reason in [error] if error else rows.reasons:
            console.fail(source.word(reason))
        if rows.statuses().count(Status.SOLVED) < len(rows):
            console.fail()
