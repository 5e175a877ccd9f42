"""The hint and sheet commands."""

from argparse import Namespace

from sudoku_dlx._core.errors import BoardError, SudokuError
from sudoku_dlx._native import Grid
from sudoku_dlx._play.hints import hint
from sudoku_dlx._play.sheet import sheet
from sudoku_dlx._variant.variant import Variant

from .console import Console
from .inputs import Input, for_each_input, for_each_with_rules, print_answer


def run_hint(options: Namespace, console: Console) -> None:
    def answer(position: Grid | list[str]) -> str:
        steps = hint(position if isinstance(position, Grid) else " ".join(position), options.filled)
        return str(steps) if console.is_terminal or not steps else " ".join(map(str, steps))

    def work(source: Input) -> None:
        while (item := source.reader.next_position()) is not None:
            print_answer(item, source.name, console, answer)

    for_each_input(options, console, work)


def run_sheet(options: Namespace, console: Console) -> None:
    """Print one page for all the inputs. A damaged puzzle is reported and left out."""
    puzzles: list[Grid | Variant] = []

    def collect(item: Grid | Variant | BoardError, name: str) -> None:
        if isinstance(item, BoardError):
            console.fail(f"{name}: {item}")
        else:
            puzzles.append(item)

    for_each_with_rules(options, console, collect)
    try:
        page = sheet(puzzles, solutions=options.solutions, title=options.title).to_html()
    except (SudokuError, ValueError) as error:
        console.fail(str(error))
    else:
        # The page says that it is UTF-8, whatever the terminal uses.
        console.write(page.encode(errors="replace") + b"\n")
