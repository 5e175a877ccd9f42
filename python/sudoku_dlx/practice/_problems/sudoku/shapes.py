"""The forms in which code takes a board and gives one back. Elsewhere a board is a line."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from types import ModuleType
from typing import Any, Literal, NamedTuple

_DIGITS = {symbol: digit for digit in range(1, 10) for symbol in (digit, str(digit))}
_MOST_PARTS = 30
_ZERO = "with 0 for a blank"


Board = list[list[str]]
_A1 = [row + col for row in "ABCDEFGHI" for col in "123456789"]


class BoardShape(NamedTuple):
    name: str
    words: str
    # A script finds its board "typed" on standard input, as an "argument", or as its "own".
    form: Literal[
        "rows", "flat", "array", "text", "texts", "dict", "a1", "typed", "argument", "own"
    ]
    digit: type
    blank: object
    # In text, what comes before the cells, between two in a row, and between two rows.
    joints: tuple[str, str, str] = ("", "", "")

    def make(self, line: str) -> Any:
        """Return a fresh board."""
        cells: list[Any] = list(line)
        if self.blank != "." or self.digit is not str:
            cells = [self.blank if symbol == "." else self.digit(symbol) for symbol in line]
        rows = [cells[at : at + 9] for at in range(0, 81, 9)]
        match self.form:
            case "rows" | "own":
                return rows
            case "flat":
                return cells
            case "texts":
                return list(map("".join, rows))
            case "dict":
                return {divmod(cell, 9): value for cell, value in enumerate(cells)}
            case "a1":
                return dict(zip(_A1, cells, strict=True))
            case "array":
                import numpy as np

                return np.array(rows)
        start, between, after = self.joints
        return start + after.join(map(between.join, rows)) + "\n" * (self.form == "typed")

    def symbol(self, value: Any) -> str | None:
        """Return a cell as LeetCode would hold it, or None if it is of the wrong type."""
        if value is None or isinstance(value, str):
            return "." if value == self.blank else value if self.digit is str else None
        if self.digit is str or not hasattr(value, "__index__"):
            return None
        return "." if value == self.blank else str(int(value))[:20]


LEETCODE = BoardShape("leetcode", 'lists of strings with "." for a blank', "rows", str, ".")
ZEROS = BoardShape("zeros", f"lists of ints {_ZERO}", "rows", int, 0)
# In the order in which they are tried. Those of one name differ in ways that a trial settles.
SHAPES = (
    LEETCODE,
    ZEROS,
    BoardShape("minus-ones", "lists of ints with -1 for a blank", "rows", int, -1),
    BoardShape("nones", "lists of ints with None for a blank", "rows", int, None),
    BoardShape("line", f"a string of 81 characters {_ZERO}", "text", str, "0"),
    BoardShape("line", 'a string of 81 characters with "." for a blank', "text", str, "."),
    BoardShape("array", f"a NumPy array {_ZERO}", "array", int, 0),
    BoardShape("zeros", f"one list of 81 ints {_ZERO}", "flat", int, 0),
    BoardShape("zeros", 'lists of strings with "0" for a blank', "rows", str, "0"),
    BoardShape("zeros", f"a dict from (row, col) to an int, {_ZERO}", "dict", int, 0),
    BoardShape("line", 'one list of 81 strings with "." for a blank', "flat", str, "."),
    BoardShape("line", f"nine strings {_ZERO}", "texts", str, "0"),
    BoardShape("line", 'nine strings with "." for a blank', "texts", str, "."),
    BoardShape(
        "a1", 'a dict from "A1" to the digits that the cell may hold', "a1", str, "123456789"
    ),
    BoardShape("a1", f'a dict from "A1" to an int, {_ZERO}', "a1", int, 0),
    BoardShape("a1", 'a dict from "A1" to a string, with "." for a blank', "a1", str, "."),
)
OWN_BOARD = BoardShape("script", "the file's own is written, and in its place", "own", int, 0)
_JOINTS = {
    "nine lines of spaced digits": ("", " ", "\n"),
    "nine lines": ("", "", "\n"),
    "one line": ("", "", ""),
    "a line with 1 and nine of spaced digits": ("1\n", " ", "\n"),
    "a line with 1 and nine more": ("1\n", "", "\n"),
    "nine lines of digits and commas": ("", ",", "\n"),
    "a line for each cell": ("", "\n", "\n"),
}
_TYPED_WORDS = "{} on standard input, with {} for a blank"
TYPED = (
    *(
        BoardShape("stdin", _TYPED_WORDS.format(words, blank), "typed", str, blank, joints)
        for words, joints in _JOINTS.items()
        for blank in "0."
    ),
    BoardShape("stdin", f"an argument of 81 characters {_ZERO}", "argument", str, "0"),
)
SHAPE_NAMES = tuple(dict.fromkeys(shape.name for shape in (*SHAPES, OWN_BOARD, *TYPED)))


def digit_of(value: Any) -> int:
    """Return the digit that a cell shows, whatever its type, or 0."""
    if type(value) in (str, int):
        return _DIGITS.get(value, 0)
    # NumPy's ints and strings are digits too.
    is_scalar = isinstance(value, str) or (hasattr(value, "__index__") and not _is_array(value))
    return _DIGITS.get(str(value), 0) if is_scalar else 0


def cells_in(value: Any) -> list[Any] | None:
    """Return the 81 cells of a board of any shape, or None if it is no board."""
    if _is_array(value):
        return list(value.ravel().tolist()) if value.size == 81 else None
    if not isinstance(value, str | list | tuple | dict) or len(value) not in (9, 81):
        return None
    parts: list[Any] = list(value)
    if isinstance(value, dict):
        # A solver may take a cell's key out and put it back.
        with suppress(TypeError):
            parts.sort()
        parts = [value[key] for key in parts]
    if len(parts) == 81:
        return parts
    rows = [row.tolist() if _is_array(row) else row for row in parts]
    is_square = all(isinstance(row, str | list | tuple) and len(row) == 9 for row in rows)
    return [cell for row in rows for cell in row] if is_square else None


def line_of(cells: list[Any]) -> str:
    return "".join([".123456789"[digit_of(cell)] for cell in cells])


def grids_in(value: Any, depth: int = 2) -> Iterator[str]:
    """Yield the boards that a value is or holds, as (True, board), a list or an object does."""
    if cells := cells_in(value):
        yield line_of([getattr(cell, "value", cell) for cell in cells])
    elif isinstance(value, str):
        yield from PrintedGrids().hear(value[:10_000] + "\n")
    elif depth and not callable(value) and not isinstance(value, ModuleType):
        parts = [*value[:3], *value[3:][-1:]] if isinstance(value, list | tuple) else ()
        held = value if type(value) is dict else getattr(value, "__dict__", {})
        for part in (*parts, *islice(held.values(), _MOST_PARTS)):
            yield from grids_in(part, depth - 1)


def shapes_of(value: Any) -> set[str]:
    """Return the names of the shapes that a sample board may have."""
    cells = cells_in(value) or []
    if not 0 < sum(map(bool, map(digit_of, cells))) < 81:
        return set()
    line = line_of(cells)
    if _is_array(value):
        return {"array"}
    plain = (shape for shape in SHAPES if shape.form != "array")
    return {shape.name for shape in plain if repr(shape.make(line)) == repr(value)}


class PrintedGrids:
    """Finds full grids in text: nine lines of nine digits, or 81 digits on one."""

    def __init__(self) -> None:
        self.latest: str | None = None
        # Whether there has been any grid, even one with blanks.
        self.has_heard_any = False
        self._rows: deque[str] = deque(maxlen=9)
        self._unfinished = ""

    def hear(self, text: str) -> list[str]:
        """Return those that this text ends."""
        *lines, rest = (self._unfinished + text).split("\n")
        self._unfinished, grids = rest[-2000:], []
        for line in lines:
            # A -1 is a blank, unless its sign is part of a rule or stands between two cells.
            cells = re.sub(r"(?<![-\d])-1(?![-\d])", "0", line[-2000:])
            # Colours, the name of NumPy's ints, and a label such as "Row 3:" hold no cells.
            digits = re.sub(r"\x1b\[[\d;]*m|int\d\d|^.*:|[^0-9]", "", cells)
            # A tenth digit is the row's number.
            if len(digits) in (9, 10):
                self._rows.append(digits[-9:])
                digits = "".join(self._rows)
            elif digits:
                self._rows.clear()
            self.has_heard_any |= len(digits) == 81
            if len(digits) == 81 and "0" not in digits:
                grids.append(digits)
                self.latest = digits
        return grids


def _is_array(value: Any) -> bool:
    return type(value).__module__ == "numpy" and bool(getattr(value, "ndim", 0))
