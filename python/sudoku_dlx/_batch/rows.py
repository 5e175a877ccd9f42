"""Handing a collection of puzzles to the core's batch driver."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sized
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from sudoku_dlx._core.progress import Reporter, progress_bar
from sudoku_dlx._core.types import ArrayLike, Puzzle
from sudoku_dlx._native import Grid, refuse_variant

Puzzles: TypeAlias = Iterable[Puzzle | None] | ArrayLike
Result = TypeVar("Result")

# Columns become Python strings this many at a time, so that memory stays flat.
_COLUMN_SLICE = 16384


def reporting(
    puzzles: object,
    progress: bool,
    run: Callable[[Reporter | None], Result],
    length: Callable[[Result], int],
) -> Result:
    """Call `run` with what moves a progress bar, if one is wanted."""
    if not progress:
        return run(None)
    with progress_bar(len(puzzles) if isinstance(puzzles, Sized) else None) as report:
        result = run(report)
        report(length(result))
    return result


def as_rows(puzzles: Any, function: str, for_one: str) -> Any:
    """Return an array or an iterable that the core reads quickly, and reads as it was meant."""
    refuse_variant(puzzles, function)
    if isinstance(puzzles, str | bytes | bytearray | Grid):
        raise TypeError(
            f"{function} takes a collection of puzzles; use {for_one} for one, "
            "or read_puzzles for a file"
        )
    # An Arrow table has only the second of these.
    to_array = getattr(puzzles, "to_numpy", None) or getattr(puzzles, "__array__", None)
    if to_array and hasattr(puzzles, "columns"):
        if len(puzzles.columns) != 81:
            raise TypeError("pass the table's puzzle column, or a table of 81 cell columns")
        return to_array()
    if hasattr(puzzles, "mask") and hasattr(puzzles, "filled") and puzzles.ndim > 1:
        # The buffer would show the values behind the mask.
        return puzzles.filled(0)
    for method in ("to_list", "to_pylist"):
        if hasattr(puzzles, method):
            return _in_slices(puzzles, operator.methodcaller(method))
    if not isinstance(puzzles, Iterable) and hasattr(puzzles, "__array__"):
        return puzzles.__array__()
    return puzzles


def _in_slices(column: Any, to_list: Callable[[Any], list[Any]]) -> Iterator[Any]:
    by_position = getattr(column, "iloc", column)
    starts = range(0, len(column), _COLUMN_SLICE)
    return chain.from_iterable(to_list(by_position[at : at + _COLUMN_SLICE]) for at in starts)
