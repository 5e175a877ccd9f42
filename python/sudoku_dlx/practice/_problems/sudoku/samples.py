"""A program's own boards, however they are written, and ours in their likeness."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sudoku_dlx.practice._run.program import Program
from sudoku_dlx.practice._run.runner import Job

from .shapes import cells_in, digit_of, line_of, shapes_of

_FEWEST_GIVENS = 10
_LONGEST_TEXT = 1000
_INPUTS = ("input", "stdin", "fileinput", "argv")


def line_in(value: Any) -> str | None:
    """Return the puzzle that a value is, in lists, an array or text. It has digits and blanks."""
    cells = _cells(value)
    if cells is None or any(not isinstance(it, int | str | None) for it in cells):
        return None
    line = line_of(cells)
    blanks = {cell for cell in cells if not digit_of(cell)}
    rows = [row.replace(".", "") for row in re.findall(".{9}", line)]
    # A table of numbers, such as each cell's box, is no puzzle. A puzzle may have a slip, though.
    is_table = sum(len({*row}) < len(row) for row in rows) > 2
    is_puzzle = len(blanks) == 1 and len("".join(rows)) >= _FEWEST_GIVENS and not is_table
    return line if is_puzzle else None


def like(sample: Any, line: str) -> Any:
    """Return a board that is written as a sample is."""
    cells = _cells(sample) or []
    blank = next(cell for cell in cells if not digit_of(cell))
    kind = type(next(filter(digit_of, cells)))
    ours: Iterator[Any] = (blank if symbol == "." else kind(symbol) for symbol in line)
    is_text = cells_in(sample) is None

    def rebuilt(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return type(part)(map(rebuilt, part))
        if not isinstance(part, str) or (len(part) <= 1 and not is_text):
            return next(ours)
        return "".join(next(ours) if it == blank or digit_of(it) else it for it in part)

    return rebuilt(sample)


def _cells(value: Any) -> list[Any] | None:
    """In text, a blank is whichever symbol brings the cells to 81."""
    if cells := cells_in(value):
        return cells
    parts = value if isinstance(value, list | tuple) and len(value) < 20 else [value]
    if not all(isinstance(it, str) and len(it) < _LONGEST_TEXT for it in parts):
        return None
    text = "".join(parts)
    blanks = 81 - sum(map(text.count, "123456789"))
    blank = next((it for it in "0._-*x" if text.count(it) == blanks), None)
    return None if blank is None else [it for it in text if it == blank or digit_of(it)]


@dataclass
class Samples(Job["Samples"]):
    """Finds a program's own boards."""

    # Each global that is a puzzle, with its line and the names of the shapes that it may have.
    puzzles: dict[str, tuple[str, set[str]]] = field(default_factory=dict)
    # The globals that could be waiting for one, and all those that there are.
    vacant: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    # The puzzles that are written out in a file.
    written: list[Any] = field(default_factory=list)
    reads_input: bool = False
    has_numpy: bool = False

    def run(self, program: Program) -> None:
        for name, value in list(program.namespace.items()):
            self.names.add(name)
            cells = cells_in(value) or []
            if line := line_in(value):
                self.puzzles[name] = line, shapes_of(value)
            elif value is None or (type(value) is list and not value) or _is_blank(cells):
                self.vacant.append(name)
        self.written = program.script.cases if program.script else []
        nodes = (node for statement in program.statements for node in ast.walk(statement))
        names = {getattr(node, part, None) for node in nodes for part in ("id", "attr")}
        self.reads_input, self.has_numpy = not names.isdisjoint(_INPUTS), "numpy" in sys.modules

    def result(self) -> "Samples":
        return self


def _is_blank(cells: list[Any]) -> bool:
    return bool(cells) and all(type(it) in (int, str) and it == cells[0] for it in cells)
