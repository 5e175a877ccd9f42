"""The LeetCode pair, one call at a time from Python."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from harness import (
    Trial,
    alternate,
    as_array,
    micros,
    peer_solving,
    print_table,
    puzzle_set,
    ratio,
    seconds,
    timed,
)
from sudoku_dlx import (
    Grid,
    candidates,
    has_unique_solution,
    is_valid_sudoku,
    solutions,
    solve,
    solve_sudoku,
)

Board = list[list[str]]

EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SETS = {"17_clue": 10_000, "top1465": 1465, "hardest": 1000}
WRITABLE_FORMS: dict[str, Callable[[Grid], Any]] = {
    "Lists of strings": Grid.to_board,
    "Lists of ints": lambda grid: np.asarray(grid).tolist(),
    "One flat list": lambda grid: np.asarray(grid).ravel().tolist(),
    "NumPy array": lambda grid: np.array(grid, dtype=int),
}
FORMS = WRITABLE_FORMS | {"A line": Grid.to_line, "Boxed text": str}


def plain_validator(board: Board) -> bool:
    rows: list[set[str]] = [set() for _ in range(9)]
    cols: list[set[str]] = [set() for _ in range(9)]
    boxes: list[set[str]] = [set() for _ in range(9)]
    for row in range(9):
        for col in range(9):
            digit = board[row][col]
            if digit == ".":
                continue
            box = row // 3 * 3 + col // 3
            if digit in rows[row] or digit in cols[col] or digit in boxes[box]:
                return False
            rows[row].add(digit)
            cols[col].add(digit)
            boxes[box].add(digit)
    return True


def validating(validator: Callable[[Board], bool], calls: int) -> Trial:
    boards = [Grid(EXAMPLE).to_board()] * calls

    def validate() -> None:
        for board in boards:
            validator(board)

    return timed(validate)


def solving(puzzles: Sequence[Grid], solver: Callable[..., None], *, auto: bool) -> Trial:
    def solve_all(boards: list[Board]) -> None:
        if auto:
            for board in boards:
                solver(board, engine="auto")
        else:
            for board in boards:
                solver(board)

    def trial() -> float:
        boards = [puzzle.to_board() for puzzle in puzzles]
        return seconds(lambda: solve_all(boards))

    return trial


def on_boards(call: Callable[[Any], object], puzzles: Sequence[Grid], form: str) -> Trial:
    """Each round gets fresh boards, since a call may fill them."""

    def trial() -> float:
        boards = list(map(FORMS[form], puzzles))
        return seconds(lambda: deque(map(call, boards), maxlen=0))

    return trial


def solver_rows() -> Iterator[Sequence[object]]:
    for name, count in SETS.items():
        puzzles = puzzle_set(name, count)
        peer, default, auto = alternate(
            peer_solving(as_array(puzzles)),
            solving(puzzles, solve_sudoku, auto=False),
            solving(puzzles, solve_sudoku, auto=True),
        )
        yield (
            *(name, micros(peer, count)),
            *(micros(default, count), ratio(peer, default)),
            *(micros(auto, count), ratio(peer, auto)),
        )


def form_rows() -> Iterator[Sequence[object]]:
    easy = puzzle_set("kaggle", 200)
    for call in is_valid_sudoku, solve_sudoku, solve, candidates:
        forms = WRITABLE_FORMS if call is solve_sudoku else FORMS
        times = alternate(*(on_boards(call, easy, form) for form in forms))
        cells = dict(zip(forms, (micros(it, len(easy)) for it in times), strict=True))
        yield f"`{call.__name__}`", *(cells.get(form, "") for form in FORMS)


def related_rows() -> Iterator[Sequence[object]]:
    count = 20_000
    plain, ours = alternate(validating(plain_validator, count), validating(is_valid_sudoku, count))
    yield "`is_valid_sudoku`: ratio to plain Python with sets", ratio(plain, ours)
    hardest = puzzle_set("hardest", 1000)
    unique, filling = alternate(
        on_boards(has_unique_solution, hardest, "A line"),
        timed(lambda: deque(islice(solutions("." * 81), count), maxlen=0)),
    )
    yield "`has_unique_solution` on the hardest set", f"{micros(unique, len(hardest))} µs"
    yield "`solutions`: each solution of the empty board", f"{micros(filling, count)} µs"


def main() -> None:
    header = ("Set", "Peer µs", "Default µs", "Ratio", '`engine="auto"` µs', "Ratio")
    print_table("solve_sudoku", header, solver_rows())
    print_table("Microseconds on a very easy board", ("Call", *FORMS), form_rows())
    print_table("Related calls", ("Measure", "Result"), related_rows())
