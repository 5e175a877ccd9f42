"""Running one case, and saying what is wrong with the result."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from reprlib import repr as brief
from types import FrameType
from typing import Any

from sudoku_dlx._checking import conflicts
from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import has_unique_solution, solve

from .loading import Subject
from .results import Board, Defect


@dataclass
class Run:
    """What one call left behind."""

    board: Any
    returned: Any = None
    # The values of the function's own variables when it returned.
    kept: Iterable[Any] = ()


def run_validator(subject: Subject, board: list[Any]) -> Run:
    return Run(board, subject.prepare()(board))


def run_solver(subject: Subject, board: list[Any]) -> Run:
    function = subject.prepare()
    frames: list[FrameType] = []

    def keep_first_frame(frame: FrameType, event: str, _: object) -> None:
        sys.setprofile(None)
        if event == "call":
            frames.append(frame)

    # Only the function's variables can show that it solved a copy.
    sys.setprofile(keep_first_frame)
    returned = function(board)
    attributes = getattr(getattr(function, "__self__", None), "__dict__", {})
    variables = [value for frame in frames for value in frame.f_locals.values()]
    return Run(board, returned, [*variables, *attributes.values()])


def judge_validator(line: str, run: Run) -> Defect | None:
    fault = _validator_fault(line, run)
    got = bool(run.returned) if _is_bool(run.returned) else None
    return fault and replace(
        fault, message=printable(fault.message), got=got, expected=not conflicts(line)
    )


def judge_solver(line: str, run: Run) -> Defect | None:
    solution, cells = solve(line).to_line(), _cells_of(run.board)
    fault = _solver_fault(line, solution, run)
    got = cells and _as_board([cell if isinstance(cell, str) else brief(cell) for cell in cells])
    return fault and replace(
        fault, message=printable(fault.message), got=got, expected=_as_board(solution)
    )


def _validator_fault(line: str, run: Run) -> Defect | None:
    cells = _cells_of(run.board)
    if cells is None:
        return Defect(
            "changed-input", None, "It changed the board's shape; a validator only looks."
        )
    altered = [at for at in range(81) if not isinstance(cells[at], str) or cells[at] != line[at]]
    if altered:
        message = f"It changed {_change(altered[0], line, cells)}; a validator only looks."
        return Defect("changed-input", None, message, _positions(altered))
    if not _is_bool(run.returned):
        message = f"It returned {brief(run.returned)}, expected True or False."
        return Defect("wrong-type", type(run.returned).__name__, message)
    clashes = conflicts(line)
    if bool(run.returned) != bool(clashes):
        return None
    if not clashes:
        message = "It returned False, but no digit repeats in any row, column or box."
        return Defect("wrong-answer", "alarm", message)
    first = clashes[0]
    places = " and ".join(f"board[{row}][{col}]" for row, col in first.cells)
    message = f"It returned True, but {first.digit} repeats in a {first.unit}, at {places}."
    offending = tuple(sorted({cell for clash in clashes for cell in clash.cells}))
    return Defect("wrong-answer", frozenset(clash.unit for clash in clashes), message, offending)


def _solver_fault(line: str, solution: str, run: Run) -> Defect | None:
    cells = _cells_of(run.board)
    if cells is None:
        message = "The board is no longer nine lists of nine cells."
        return Defect("wrong-type", "shape", message)
    mistyped = [at for at, cell in enumerate(cells) if not isinstance(cell, str)]
    if mistyped:
        at = mistyped[0]
        message = f"It left {brief(cells[at])} in {_name(at)}; cells must be strings, such as '5'."
        return Defect("wrong-type", "cell", message, _positions(mistyped))
    wrong = [at for at in range(81) if cells[at] != solution[at]]
    if not wrong:
        return None
    givens = [at for at in wrong if line[at] != "."]
    if givens:
        message = f"It changed the given {_change(givens[0], line, cells)}."
        return Defect("changed-input", None, message, _positions(givens))
    if _completion_fault(cells) is None:
        return None
    advice = "write into the board you were given, for instance with board[:] = solved"
    if _completes(run.returned, line):
        message = f"It returned the solution instead of filling the board in place; {advice}."
        return Defect("not-in-place", "returned", message)
    if any(_completes(value, line) for value in run.kept):
        message = f"It solved a copy, or rebound the name of the board; {advice}."
        return Defect("not-in-place", "rebound", message)
    if not has_unique_solution(line):
        return _completion_fault(cells)
    filled = [at for at in wrong if cells[at] != "."]
    if filled:
        at = filled[0]
        message = f"It put {brief(cells[at])} in {_name(at)}, which must be {solution[at]!r}."
        return Defect("wrong-answer", "digit", message, _positions(filled))
    message = f"It left {_name(wrong[0])} blank, which must be {solution[wrong[0]]!r}."
    return Defect("wrong-answer", "blank", message, _positions(wrong))


def _completion_fault(cells: list[str]) -> Defect | None:
    """Where there are several solutions, any full board with no clash is right."""
    unfilled = [at for at in range(81) if cells[at] not in set("123456789")]
    if unfilled:
        message = f"It left {brief(cells[unfilled[0]])} in {_name(unfilled[0])}, expected a digit."
        return Defect("wrong-answer", "blank", message, _positions(unfilled))
    for clash in conflicts("".join(cells)):
        message = f"It filled the board, but {clash.digit} repeats in a {clash.unit}."
        return Defect("wrong-answer", "digit", message, clash.cells)
    return None


def _is_bool(value: object) -> bool:
    # NumPy's booleans go by these names too.
    return type(value).__name__ in ("bool", "bool_")


def _as_board(cells: Iterable[str]) -> Board:
    symbols = [printable(str(cell)) for cell in cells]
    return [symbols[at : at + 9] for at in range(0, 81, 9)]


def _cells_of(board: Any) -> list[Any] | None:
    if not isinstance(board, list) or len(board) != 9:
        return None
    if not all(isinstance(row, list) and len(row) == 9 for row in board):
        return None
    return [cell for row in board for cell in row]


def _completes(value: Any, line: str) -> bool:
    """Whether a value is a solution as text, cells or rows, of strings or ints."""
    if type(value).__name__ == "ndarray":
        value = value.tolist() if value.size == 81 else None
    if not isinstance(value, str | list | tuple) or len(value) not in (9, 81):
        return False
    rows = [row if isinstance(row, list | tuple) else [row] for row in value]
    cells = [cell for row in rows for cell in row[:9]]
    is_plain = (
        isinstance(cell, str) or (isinstance(cell, int) and 0 < cell < 10) for cell in cells
    )
    digits = list("".join(map(str, cells))) if all(is_plain) else []
    keeps_givens = all(given in (".", digit) for given, digit in zip(line, digits, strict=False))
    return len(digits) == 81 and keeps_givens and _completion_fault(digits) is None


def _name(cell: int) -> str:
    return f"board[{cell // 9}][{cell % 9}]"


def _change(cell: int, line: str, cells: list[Any]) -> str:
    return f"{_name(cell)} from {line[cell]!r} to {brief(cells[cell])}"


def _positions(cells: Iterable[int]) -> tuple[Cell, ...]:
    return tuple(divmod(cell, 9) for cell in cells)
