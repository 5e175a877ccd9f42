"""What a trace is made of, and its moves in words."""

from collections.abc import Sequence
from reprlib import repr as brief
from typing import Any, NamedTuple

from sudoku_dlx._core.types import RawMove
from sudoku_dlx._core.wording import cell_name, counted, group_name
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

    def summary(self) -> str:
        totals = [counted(self.placements, "placement"), counted(self.backtracks, "backtrack")]
        if self.guesses is not None:
            totals.append(counted(self.guesses, "guess"))
        return f"{self.outcome}: {', '.join(totals)}"

    def sentence(self, move: RawMove) -> str:
        is_undo, option, item, choices, dead_item, _ = move
        if is_undo:
            action = self._action(option, "take back {}", "erase {2} from r{0}c{1}")
            if item is None:
                text = action
            elif dead_item is None:
                text = f"nothing worked after it, so {action}"
            else:
                text = f"{self.has_left(dead_item, 0)}, so {action}"
        elif item is None or choices is None:
            text = self._action(option, "", "write {2} in r{0}c{1}")
        elif choices == 1:
            text = f"{self.has_left(item, 1)}, so {self._action(option, 'take {}', 'r{}c{} is {}')}"
        else:
            action = self._action(option, "try {}", "try {2} in r{0}c{1}")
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
        return f"{group_name(kind, first)} {left('place')} for {second}"

    def _action(self, option: int, for_cover: str, for_sudoku: str) -> str:
        if self.givens is None:
            return for_cover.format(f"option {brief(self.options[option])}")
        row, col, digit = self.options[option]
        return for_sudoku.format(row + 1, col + 1, digit)
