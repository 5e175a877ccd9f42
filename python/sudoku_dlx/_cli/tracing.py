"""The trace command."""

from argparse import Namespace
from pathlib import Path

from sudoku_dlx._native import Grid
from sudoku_dlx._trace.tracing import trace
from sudoku_dlx._variant.variant import Variant

from .console import Console
from .inputs import for_each_with_rules, print_answer, with_wildcards
from .outputs import PLAYER, Output, check_outputs


def run(options: Namespace, console: Console) -> None:
    """Print each puzzle's totals. `options.html` gets the first one's player."""
    pages = [Output(Path(options.html), PLAYER)] if options.html else []
    check_outputs(pages, with_wildcards(options.inputs))

    def answer(puzzle: Grid | Variant) -> str:
        recorded = trace(puzzle, limit=options.limit if pages else 0, timeout=options.timeout)
        if pages:
            try:
                pages.pop().write(recorded.to_html())
            except OSError as error:
                console.refuse(str(error))
        if recorded.outcome != "solved":
            console.fail()
        return recorded._recording.summary()

    for_each_with_rules(
        options, console, lambda item, name: print_answer(item, name, console, answer)
    )
