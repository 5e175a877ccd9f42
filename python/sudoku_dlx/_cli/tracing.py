"""The trace command."""

from argparse import Namespace
from pathlib import Path

from sudoku_dlx._native import Grid
from sudoku_dlx._trace.tracing import Trace, trace
from sudoku_dlx._variant.variant import Variant

from .console import Console
from .inputs import for_each_with_rules, print_answer
from .streams import reason


def run(options: Namespace, console: Console) -> None:
    """Print each puzzle's totals. `options.html` gets the first one's player."""
    pages = [options.html] if options.html else []

    def answer(puzzle: Grid | Variant) -> str:
        recorded = trace(puzzle, limit=options.limit if pages else 0, timeout=options.timeout)
        if pages:
            write_player(recorded, pages.pop(), console)
        if recorded.outcome != "solved":
            console.fail()
        return recorded._recording.summary()

    for_each_with_rules(
        options, console, lambda item, name: print_answer(item, name, console, answer)
    )


def write_player(recorded: Trace, path: str, console: Console) -> None:
    try:
        Path(path).write_text(recorded.to_html(), "utf-8")
    except OSError as error:
        console.refuse(f"{path}: {reason(error)}")
