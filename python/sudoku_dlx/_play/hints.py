"""Helping a player who is part-way through a puzzle."""

from itertools import product
from math import isqrt

from sudoku_dlx._checking import only_solution
from sudoku_dlx._core.errors import (
    BoardError,
    ConflictError,
    MistakeError,
    MultipleSolutionsError,
    UnsolvableError,
)
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Cell, PencilMarks, Puzzle
from sudoku_dlx._core.wording import cell_name, listed
from sudoku_dlx._native import Grid, find_candidates, find_hint, refuse_variant, solve_for_hint
from sudoku_dlx._variant.variant import Variant

from .explaining import Explanation, as_hint
from .position import ANY_DIGIT, lone_marks, pasted_marks, placed_digits, read_filled, read_marks

_AS_SET = "pass the puzzle as it was set, and this text as marks="


class _DigitSets(dict[int, frozenset[int]]):
    """The digits of each mask. Only a 9x9 grid's are few enough to keep."""

    def __missing__(self, mask: int) -> frozenset[int]:
        digits = frozenset(bit + 1 for bit in range(mask.bit_length()) if mask >> bit & 1)
        return self.setdefault(mask, digits) if mask <= ANY_DIGIT else digits


_DIGIT_SETS = _DigitSets()


@public
def candidates(puzzle: Puzzle | Variant) -> list[list[frozenset[int]]]:
    """Return, in rows, the digits that no peer of each cell holds. A filled cell has none.

    In a Variant, every rule adds peers and its own candidates count. Totals are not worked out.
    """
    masks = find_candidates(puzzle)
    size = isqrt(len(masks))
    cells = list(map(_DIGIT_SETS.__getitem__, masks))
    return [cells[start : start + size] for start in range(0, len(cells), size)]


@public
def mistakes(puzzle: Puzzle, filled: Puzzle) -> list[tuple[int, int]]:
    """Return the (row, col) of each wrong digit and changed given in a player's board.

    Raises UnsolvableError or MultipleSolutionsError unless the puzzle has exactly one solution.
    """
    refuse_variant(puzzle, "mistakes")
    solution = only_solution(puzzle)
    return _wrong_cells(solution, read_filled(solution.givens, filled))


@public
def hint(
    puzzle: Puzzle | Variant, filled: Puzzle | None = None, *, marks: PencilMarks | None = None
) -> Explanation:
    """Return the steps up to the next placed digit of a 9x9 puzzle; none if the grid is full.

    They go on from `filled`, the player's board, and from `marks`, their pencil marks in the form
    that candidates() gives. A blank with no marks may hold any digit that its peers allow.
    A wrong digit, a changed given or marks that lack the right digit raise MistakeError.
    Otherwise it raises as rate. Pencil marks as text may be `marks`, or stand for the puzzle.
    """
    if pasted := pasted_marks(puzzle):
        if filled is not None or marks is not None:
            raise BoardError(f"the puzzle is pencil marks, which are a whole position; {_AS_SET}")
        return _hint_from_marks(pasted)
    try:
        solution = solve_for_hint(puzzle)
    except UnsolvableError as error:
        if filled is not None:
            raise
        raise _blaming_no_cell(error) from None
    givens = solution.givens
    board = givens if filled is None else read_filled(givens, filled)
    masks = [ANY_DIGIT] * 81 if marks is None else read_marks(marks)
    if filled is not None or marks is not None:
        _check(solution, board, masks)
    return as_hint(find_hint(givens, solution, board, masks))


def _hint_from_marks(masks: list[int]) -> Explanation:
    known = lone_marks(masks)
    try:
        solution = solve_for_hint(known)
    except (UnsolvableError, MultipleSolutionsError) as error:
        is_open = isinstance(error, MultipleSolutionsError)
        refusal = MultipleSolutionsError if is_open else UnsolvableError
        count = "several solutions" if is_open else "no solution"
        raise refusal(f"the cells with one mark make a board with {count}; {_AS_SET}") from None
    _check(solution, known, masks)
    board = placed_digits(masks)
    return as_hint(find_hint(board, solution, board, masks))


def _blaming_no_cell(error: UnsolvableError) -> UnsolvableError:
    """The board may be half played, and the cell that runs out of digits is seldom the culprit."""
    advice = (
        "if some of its digits are your own, call hint(puzzle, filled) with the puzzle as it was "
        "set and your board as filled, to learn which are wrong"
    )
    if not isinstance(error, ConflictError):
        return UnsolvableError(f"the board has no solution; {advice}")
    first = error.conflicts[0]
    clash = f"the givens clash: {first.digit} repeats in {first.unit} {first.index + 1}"
    return ConflictError(f"{clash}, so the board has no solution; {advice}", error.conflicts)


def _wrong_cells(solution: Grid, board: Grid) -> list[Cell]:
    cells = zip(board.to_line(), solution.to_line(), solution.givens.to_line(), strict=True)
    wrong = [at for at, (digit, right, given) in enumerate(cells) if right != digit != given]
    return [divmod(at, board.size) for at in wrong]


def _check(solution: Grid, board: Grid, masks: list[int]) -> None:
    givens, wrong = solution.givens, _wrong_cells(solution, board)
    # A mark erased because of a wrong digit nearby is not a second mistake, and naming its cell
    # would tell where that digit belongs.
    erased = (free & ~kept for free, kept in zip(find_candidates(board), masks, strict=True))
    lost = [
        cell
        for cell, mask in zip(product(range(9), range(9)), erased, strict=True)
        if mask >> (solution[cell] - 1) & 1 and not givens[cell]
    ]
    faults = {
        "a given was changed or erased": [cell for cell in wrong if givens[cell]],
        "the digit is wrong": [cell for cell in wrong if not givens[cell]],
        "the marks lack the right digit": lost,
    }
    if wrong or lost:
        clauses = (
            f"{fault} at {listed(cell_name(*cell) for cell in cells)}"
            for fault, cells in faults.items()
            if cells
        )
        raise MistakeError("; ".join(clauses), sorted(wrong + lost))
