"""The LeetCode pair, one call at a time from Python."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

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
from sudoku_dlx import Grid, _native, is_valid_sudoku, solve_sudoku

Board = list[list[str]]

EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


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
    def solve(boards: list[Board]) -> None:
        if auto:
            for board in boards:
                solver(board, engine="auto")
        else:
            for board in boards:
                solver(board)

    def trial() -> float:
        boards = [puzzle.to_board() for puzzle in puzzles]
        return seconds(lambda: solve(boards))

    return trial


def solver_rows() -> Iterator[Sequence[object]]:
    for name, count in (("17_clue", 10000), ("top1465", 1465), ("hardest", 1000)):
        puzzles = puzzle_set(name, count)
        peer, links, auto = alternate(
            peer_solving(as_array(puzzles)),
            solving(puzzles, solve_sudoku, auto=False),
            solving(puzzles, solve_sudoku, auto=True),
        )
        nodes = fmean(_native.effort(puzzle, "dlx")[2] for puzzle in puzzles)
        efforts = [_native.effort(puzzle, "auto") for puzzle in puzzles]
        sweeps, guesses, _ = map(fmean, zip(*efforts, strict=True))
        yield (
            *(name, micros(peer, count)),
            *(micros(links, count), ratio(peer, links), f"{nodes:.0f}"),
            *(micros(auto, count), ratio(peer, auto), f"{sweeps:.0f}", f"{guesses:.1f}"),
        )


def main() -> None:
    header = ("Set", "Peer µs", "dlx µs", "Ratio", "Nodes", "auto µs", "Ratio", "Sweeps", "Guesses")
    print_table("solve_sudoku", header, solver_rows())
    calls = 20000
    plain, ours = alternate(validating(plain_validator, calls), validating(is_valid_sudoku, calls))
    row = ("example", micros(plain, calls), micros(ours, calls), ratio(plain, ours))
    print_table("is_valid_sudoku", ("Board", "Plain Python µs", "Ours µs", "Ratio"), [row])
