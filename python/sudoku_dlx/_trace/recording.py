"""What a trace is made of, and its moves in words."""

from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any, NamedTuple

from sudoku_dlx._core.pickling import require
from sudoku_dlx._core.types import Candidate, Cell, RawMove
from sudoku_dlx._core.wording import SYMBOLS, cell_name, counted, group_name
from sudoku_dlx._native import Grid


class Recording(NamedTuple):
    """Stored pickles hold these fields in this order, so new ones go last, with a default."""

    moves: list[RawMove]
    placements: int
    backtracks: int
    guesses: int | None
    outcome: str
    # What the numbers in the moves stand for.
    options: Sequence[Any]
    items: Sequence[Any] = ()
    # The puzzle, if this is a Sudoku.
    givens: Grid | None = None
    # Each option's items and colours, if the problem is small. The primary items come first.
    matrix: list[list[tuple[int, int]]] | None = None
    primary: int = 0
    note: str = ""
    # The most times that each primary item may be held, unless that is always once.
    most: Sequence[int] = ()
    # The line of someone's code that made each move, if that was watched.
    lines: Sequence[int | None] = ()
    # That code, as numbered lines under headings with no number; and each move's place in it.
    code: Sequence[tuple[int | None, str]] = ()
    code_rows: Sequence[int | None] = ()
    # The judge's first wrong step: the moves before it, its sentence, its place in the code, and
    # its cells.
    fault: tuple[int, str, int | None, Sequence[Cell]] | None = None
    # For the matrix's picture: the fewest times of each item in `most`, and what the colours are.
    least: Sequence[int] = ()
    colors: Sequence[Any] = ()

    @property
    def numbered_from(self) -> int:
        """Someone's watched code has its cells named as the code and the judge name them."""
        return int(self.guesses is not None)

    def check(self) -> None:
        """Raise unless each number in an unpickled recording stands for something."""
        # Searches repeat themselves, so this leaves few moves to look at.
        moves: list[Any] = list({(*move[:-1], tuple(move[-1])) for move in self.moves})
        lines, rows = list({*self.lines}), list({*self.code_rows})
        require(self._replace(moves=moves, lines=lines, code_rows=rows), Recording)
        require(self.moves, list)
        options = {option for move in moves for option in (move[1], *move[5])}
        items = {item for move in moves for item in (move[2], move[4])} - {None}
        items |= {item for row in self.matrix or () for item, _ in row}
        if not (
            self.outcome in ("solved", "unsolvable", "timeout", "wrong", "exception")
            and all(option in range(len(self.options)) for option in options)
            and all(item in range(len(self.items)) for item in items)
            and len(self.least) <= len(self.items)
            and len(self.lines) in (0, len(self.moves))
            and len(self.matrix or self.options) == len(self.options)
        ):
            raise ValueError("a move names no option or item")
        at, _, row, cells = self.fault or (0, "", None, ())
        if not (
            len(self.code_rows) in (0, len(self.moves))
            and all(it is None or it in range(len(self.code)) for it in (*rows, row))
            and at in range(len(self.moves) + 1)
        ):
            raise ValueError("a line or a step is out of range")
        if self.givens:
            require((self.options, self.items), tuple[list[Candidate], list[tuple[str, int, int]]])
            numbers = {
                number for row, col, digit in self.options for number in (row, col, digit - 1)
            }
            numbers |= {digit - 1 for kind, _, digit in self.items if kind != "cell"}
            if not numbers.union(*cells) <= set(range(self.givens.size)):
                raise ValueError("an option is off the board")

    def summary(self) -> str:
        totals = [counted(self.placements, "placement"), counted(self.backtracks, "backtrack")]
        if self.guesses is not None:
            totals.append(counted(self.guesses, "guess"))
        return f"{self.outcome}: {', '.join(totals)}"

    def sentence(self, move: RawMove) -> str:
        is_undo, option, item, choices, dead_item, _ = move
        if is_undo:
            action = self._action(option, "take back {}", "erase {1} from {0}")
            if item is None:
                text = action
            elif dead_item is None:
                text = f"nothing worked after it, so {action}"
            else:
                text = f"{self.has_left(dead_item, 0)}, so {action}"
        elif item is None or choices is None:
            text = self._action(option, "", "write {1} in {0}")
        elif choices == 1:
            text = f"{self.has_left(item, 1)}, so {self._action(option, 'take {}', '{} is {}')}"
        else:
            action = self._action(option, "try {}", "try {1} in {0}")
            text = f"{self.has_left(item, choices)}, so {action}"
        # A cell's name keeps its small r.
        return f"{text if text[1].isdigit() else text[0].upper() + text[1:]}."

    def has_left(self, item: int, choices: int) -> str:
        """Such as "row 3 has one place left for 7"."""

        def left(noun: str) -> str:
            few = {0: f"no {noun}", 1: f"one {noun}"}
            return f"has {few.get(choices) or counted(choices, noun)} left"

        if self.givens is None:
            return f"item {brief(self.items[item])} {left('choice' if self.most else 'option')}"
        kind, first, second = self.items[item]
        if kind == "cell":
            return f"{cell_name(first, second)} {left('digit')}"
        return f"{group_name(kind, first)} {left('place')} for {SYMBOLS[second]}"

    def _action(self, option: int, for_cover: str, for_sudoku: str) -> str:
        if self.givens is None:
            return for_cover.format(f"option {brief(self.options[option])}")
        row, col, digit = self.options[option]
        cell = cell_name(row, col) if self.numbered_from else f"board[{row}][{col}]"
        return for_sudoku.format(cell, SYMBOLS[digit])
