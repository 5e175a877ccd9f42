"""Turning arguments into streams of puzzles."""

import glob
import io
import os
import re
import select
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import BinaryIO, TypeVar

from sudoku_dlx._batch.solving import Status
from sudoku_dlx._core.errors import (
    BoardError,
    ConflictError,
    MistakeError,
    MultipleSolutionsError,
    SudokuError,
)
from sudoku_dlx._native import Grid, PuzzleReader, starts_variant
from sudoku_dlx._reading.puzzles import open_reader
from sudoku_dlx._variant.text import variants_in
from sudoku_dlx._variant.variant import Variant

from .console import Console
from .streams import can_rewind, closed, reason

# Enough to keep every core busy, and few enough to keep output flowing.
_PUZZLES_AT_ONCE = 1024
_Puzzle = TypeVar("_Puzzle")


@dataclass(frozen=True)
class Input:
    name: str
    reader: PuzzleReader
    is_typed: bool
    file: BinaryIO

    def may_wait(self) -> bool:
        """Whether the next read might wait for whoever writes the input."""
        try:
            descriptor = self.file.fileno()
        except (OSError, ValueError):
            return False
        try:
            return not select.select([descriptor], [], [], 0)[0]
        except (OSError, ValueError):
            # Windows can ask this only of a socket.
            return not can_rewind(self.file)

    def word(self, error: object) -> str:
        return f"{self.name}: {error}"


def for_each_input(options: Namespace, console: Console, work: Callable[[Input], None]) -> None:
    """As for_each_file, with a reader of puzzles on each."""

    def read(name: str, file: BinaryIO) -> None:
        reader = open_reader(file, options.column, options.box, for_shell=True)
        work(Input(name, reader, file.isatty(), file))

    for_each_file(options, console, read)


def for_each_with_rules(
    options: Namespace, console: Console, work: Callable[[Grid | Variant | BoardError, str], None]
) -> None:
    """Call `work` on each puzzle that --variants and --rules give, with the name of its input."""

    def with_rules(item: Grid | Variant | BoardError) -> Grid | Variant | BoardError:
        if isinstance(item, BoardError) or not options.rules:
            return item
        variant = item if isinstance(item, Variant) else Variant(item)
        try:
            return variant.replace(rules=[*variant.rules, *options.rules])
        except BoardError as error:
            return error

    def read(name: str, file: BinaryIO) -> None:
        items: Iterable[Grid | Variant | BoardError] = (
            variants_in(file, options.column, options.partial, for_shell=True)
            if options.variants
            else open_reader(file, options.column, options.box, for_shell=True, rules=options.rules)
        )
        for item in items:
            work(with_rules(item), name)

    if options.variants and options.box:
        console.refuse("--variants takes no --box, since each variant states its own")
    elif options.partial and not options.variants:
        console.refuse("--partial is for links, and so needs --variants")
    else:
        for_each_file(options, console, read)


def for_each_file(
    options: Namespace, console: Console, work: Callable[[str, BinaryIO], None]
) -> None:
    """Call `work` on each input. One that cannot be read is reported, and the rest go on."""
    for argument in with_wildcards(options.inputs) or ["-"]:
        name, open_file = _locate(argument)
        try:
            with open_file() as file:
                if file.isatty():
                    console.hide_progress()
                work(name, file)
        except BoardError as error:
            console.refuse(f"{name}: {error}")
        except OSError as error:
            console.refuse(f"{name}: {reason(error)}")


def for_each_puzzle(source: Input, console: Console, answer: Callable[[Grid], str]) -> None:
    """Print `answer` for each puzzle, or a status word for one that is damaged or refused."""
    for item in source.reader:
        print_answer(item, source.name, console, answer)


def for_each_batch(
    source: Input,
    console: Console,
    answers: Callable[[list[Grid | None]], Iterable[str | None]],
    answer: Callable[[Grid], object],
) -> None:
    """As for_each_puzzle, many at a time. Where `answers` has None, `answer` raises the reason."""
    batch: list[Grid | BoardError] = []

    def flush() -> None:
        items, batch[:] = batch.copy(), []
        texts = answers([item if isinstance(item, Grid) else None for item in items])
        for item, text in zip(items, texts, strict=True):
            if text is None:
                print_answer(item, source.name, console, lambda puzzle: str(answer(puzzle)))
            else:
                console.write(text + "\n")

    try:
        for item in source.reader:
            batch.append(item)
            if len(batch) == _PUZZLES_AT_ONCE or source.is_typed or source.may_wait():
                flush()
    finally:
        # However the reading ends, the puzzles already read get their answers.
        flush()


def print_answer(
    item: _Puzzle | BoardError, name: str, console: Console, answer: Callable[[_Puzzle], str]
) -> None:
    try:
        if isinstance(item, BoardError):
            raise item
        text = answer(item)
    except SudokuError as error:
        is_explained = isinstance(error, BoardError | MistakeError) or console.is_terminal
        console.fail(f"{name}: {error}" if is_explained else None)
        text = "mistake" if isinstance(error, MistakeError) else _status_of(error).name.lower()
    console.write(text + "\n")


def with_wildcards(arguments: Iterable[str]) -> list[str]:
    """Expand * and ?, as Windows's shells do not. What matches nothing is left as it is."""
    expanded = []
    for argument in arguments:
        is_pattern = re.search("[*?]", argument) and not os.path.lexists(argument)
        # Those two may also be a puzzle's blanks.
        if is_pattern and sum(map(argument.count, "*?")) < 16:
            expanded += sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]
        else:
            expanded.append(argument)
    return expanded


def _status_of(error: SudokuError) -> Status:
    statuses = {
        BoardError: Status.MALFORMED,
        ConflictError: Status.CONFLICT,
        MultipleSolutionsError: Status.MULTIPLE,
    }
    return statuses.get(type(error), Status.UNSOLVABLE)


def _locate(argument: str) -> tuple[str, Callable[[], AbstractContextManager[BinaryIO]]]:
    """Return what messages call an input, and a function that opens it."""
    if argument == "-":
        return "standard input", _standard_input
    cells = sum(character.isdigit() or character in ".·_" for character in argument)
    is_text = cells >= 16 and 3 * cells > sum(map(str.isalpha, argument))
    is_text = is_text or starts_variant(argument)
    is_path_like = re.fullmatch(r"\S*\w\.[a-z]{2,10}", argument)
    # Windows takes a row of dots for this folder.
    is_file = os.path.lexists(argument) and not os.path.isdir(argument)
    if is_text and not is_path_like and not is_file:
        return "argument", lambda: io.BytesIO(argument.encode(errors="surrogateescape"))
    return argument, lambda: open(argument, "rb")


def _standard_input() -> AbstractContextManager[BinaryIO]:
    if sys.stdin is None:
        raise closed()
    return nullcontext(sys.stdin.buffer)
