"""The hint and sheet commands."""

from argparse import Namespace

from sudoku_dlx._core.errors import BoardError, SudokuError
from sudoku_dlx._native import Grid
from sudoku_dlx._play.hints import hint
from sudoku_dlx._play.sheet import sheet

from .console import Console
from .inputs import Input, for_each_input, for_each_puzzle


def run_hint(options: Namespace, console: Console) -> None:
    def answer(puzzle: Grid) -> str:
        steps = hint(puzzle, options.filled)
        return str(steps) if console.is_terminal or not steps else " ".join(map(str, steps))

    for_each_input(options, console, lambda source: for_each_puzzle(source, console, answer))


def run_sheet(options: Namespace, console: Console) -> None:
    """Print one page for all the inputs. A damaged puzzle is reported and left out."""
    puzzles: list[Grid] = []

    def collect(source: Input) -> None:
        for item in source.reader:
            if isinstance(item, BoardError):
                console.fail(source.word(item))
            else:
                puzzles.append(item)

    for_each_input(options, console, collect)
    try:
        page = sheet(puzzles, solutions=options.solutions, title=options.title).to_html()
    except (SudokuError, ValueError) as error:
        console.fail(str(error))
    else:
        # The page says that it is UTF-8, whatever the terminal uses.
        console.write(page.encode(errors="replace") + b"\n")
