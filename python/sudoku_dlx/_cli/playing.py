"""The hint and sheet commands."""

from argparse import Namespace
from typing import BinaryIO

from sudoku_dlx._core.errors import BoardError, SudokuError
from sudoku_dlx._native import Grid
from sudoku_dlx._play.hints import hint
from sudoku_dlx._play.position import pasted_marks
from sudoku_dlx._play.sheet import sheet
from sudoku_dlx._variant.variant import Variant

from .console import Console
from .inputs import Input, for_each_input, for_each_puzzle, for_each_with_rules, print_answer
from .streams import can_rewind

_LONGEST_MARKS = 1 << 16


def run_hint(options: Namespace, console: Console) -> None:
    def answer(puzzle: Grid | bytes) -> str:
        steps = hint(puzzle, options.filled)
        return str(steps) if console.is_terminal or not steps else " ".join(map(str, steps))

    def work(source: Input) -> None:
        if marks := _pencil_marks_in(source.file):
            print_answer(marks, source.name, console, answer)
        else:
            for_each_puzzle(source, console, answer)

    for_each_input(options, console, work)


def _pencil_marks_in(file: BinaryIO) -> bytes | None:
    """The whole of a file that is one grid of pencil marks. Any other is left unread."""
    if not can_rewind(file):
        return None
    start = file.tell()
    text = file.read(_LONGEST_MARKS)
    file.seek(start)
    try:
        return text if len(text) < _LONGEST_MARKS and pasted_marks(text) else None
    except BoardError:
        # The reader reports each damaged puzzle in its place.
        return None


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
