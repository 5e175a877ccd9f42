"""Rating, grading and canonical forms for whole columns of puzzles."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import partial
from math import isqrt, prod
from typing import Any

from sudoku_dlx._core.progress import Reporter
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import ArrayLike
from sudoku_dlx._native import Grid, VariantCore, canonical_rows, grade_rows, rate_rows
from sudoku_dlx._variant.per_cell import SIZES

from .columns import Columns
from .rows import Puzzles, as_rows, reporting


@public
def rate_many(puzzles: Puzzles, *, threads: int | None = None, progress: bool = False) -> Columns:
    """Rate many 9x9 puzzles. It takes what solve_many takes, and keeps a row for each.

    The columns are score, difficulty, technique and status. The first three are None unless the
    status is "solved", which means exactly one solution.
    """
    run = partial(rate_rows, _rows(puzzles, "rate_many", "rate"), threads)
    return _columns(("score", "difficulty", "technique", "status"), puzzles, progress, run)


@public
def canonical_many(
    puzzles: Puzzles, *, threads: int | None = None, progress: bool = False
) -> Columns:
    """Find the canonical form of many boards. It takes what solve_many takes, and 4x4 or 6x6.

    The one column, canonical, holds a line, or None if a board is malformed or its givens clash.
    A board of any other size raises BoardError.
    """
    run = partial(
        canonical_rows, _of_any_size(_rows(puzzles, "canonical_many", "canonical")), threads
    )
    return _columns(("canonical",), puzzles, progress, run)


@public
def grade_many(
    puzzles: Puzzles,
    answers: Iterable[Any] | ArrayLike,
    *,
    threads: int | None = None,
    progress: bool = False,
) -> Columns:
    """Grade an answer to each puzzle, of any size. A Variant's rules count.

    An answer may be free text. What <answer> tags or \\boxed{} mark counts, or else its last full
    grid that keeps the givens, or else its last grid.

    verdict is the first that applies of "bad-puzzle", "no-answer", "changed-givens", "incomplete",
    "wrong" and "correct". accuracy is the share of blanks filled as in the solution; it is None
    with no answer, or unless there is exactly one solution.
    """
    if isinstance(puzzles, VariantCore):
        raise TypeError("grade_many takes a collection of puzzles; use a list for one")
    is_table = hasattr(answers, "columns") and len(answers.columns) != 81
    if is_table or isinstance(answers, str | bytes | Grid):
        kind = type(answers).__name__
        raise TypeError(f"answers must be a column or a list, one for each puzzle, not a {kind}")
    sources = [_of_any_size(_rows(column, "grade_many", "a list")) for column in (puzzles, answers)]
    if isinstance(puzzles, Sized) and isinstance(answers, Sized) and len(puzzles) != len(answers):
        counts = f"puzzles and answers have {len(puzzles):,} and {len(answers):,} rows"
        raise ValueError(f"{counts}; expected as many of each")
    run = partial(grade_rows, sources[0], sources[1], threads)
    return _columns(("verdict", "accuracy"), puzzles, progress, run)


def _rows(column: object, function: str, for_one: str) -> Any:
    if isinstance(column, Mapping):
        raise TypeError(f"{function} would read only a mapping's keys; pass its values or a column")
    return as_rows(column, function, for_one)


def _of_any_size(rows: Any) -> Any:
    """The core takes a whole array only if it is of 9x9 grids. Others go a row at a time."""
    shape = getattr(rows, "shape", ())[1:]
    size = isqrt(prod(shape))
    is_other_size = size in SIZES and size != 9 and shape in ((size, size), (size * size,))
    return iter(rows) if is_other_size else rows


def _columns(
    names: Sequence[str],
    puzzles: object,
    progress: bool,
    run: Callable[[Reporter | None], list[list[Any]]],
) -> Columns:
    return Columns(
        zip(names, reporting(puzzles, progress, run, lambda lists: len(lists[0])), strict=True)
    )
