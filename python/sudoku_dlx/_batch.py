"""Solving many puzzles at once."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from enum import IntEnum
from itertools import chain
from typing import Any, overload

from ._arrays import array_of
from ._errors import SudokuError
from ._native import Grid, SolvedRows, solve_rows
from ._pickling import opening, parts_of
from ._progress import progress_bar
from ._public import exported_from
from ._types import ArrayLike, Puzzle

_PICKLE_VERSION = 1
# Columns become Python strings this many at a time, so that memory stays flat.
_COLUMN_SLICE = 16384


@exported_from("sudoku_dlx")
class Status(IntEnum):
    """How one puzzle of a batch came out. MULTIPLE needs unique=True."""

    SOLVED = 0
    MULTIPLE = 1
    UNSOLVABLE = 2
    CONFLICT = 3
    MALFORMED = 4


class Statuses(Sequence[Status]):
    """The Status of each puzzle of a batch, in a byte each."""

    def __init__(self, codes: bytearray) -> None:
        self._codes = codes

    def __len__(self) -> int:
        return len(self._codes)

    @overload
    def __getitem__(self, index: int) -> Status: ...
    @overload
    def __getitem__(self, index: slice) -> "Statuses": ...
    def __getitem__(self, index: int | slice) -> "Status | Statuses":
        codes = self._codes[index]
        return Status(codes) if isinstance(codes, int) else Statuses(codes)

    def __iter__(self) -> Iterator[Status]:
        return map(tuple(Status).__getitem__, self._codes)

    def count(self, value: Any) -> int:
        return self._codes.count(int(value)) if value in tuple(Status) else 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Statuses | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return array_of(self._codes.copy(), (len(self),), dtype, copy)

    def __reduce__(self) -> tuple[Any, ...]:
        # As a list, so that no stored pickle names this private class.
        return list, (list(self),)

    def __repr__(self) -> str:
        names = [status.name for status in self[:10]]
        return f"[{', '.join(names)}{', ...' if len(self) > 10 else ''}]"


@exported_from("sudoku_dlx")
class Batch:
    """What solve_many returns, in the order of its input.

    batch[i] is a solution, or None where there is none. np.asarray(batch) has shape (n, 9, 9), with
    zeros where there is none.
    """

    def __init__(self, rows: SolvedRows) -> None:
        self._rows = rows
        self._statuses: Statuses | None = None

    @property
    def status(self) -> Sequence[Status]:
        """The Status of each puzzle. np.asarray works on it."""
        if self._statuses is None:
            self._statuses = Statuses(self._rows.statuses())
        return self._statuses

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Grid | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[Grid | None]: ...
    def __getitem__(self, index: int | slice) -> Grid | list[Grid | None] | None:
        if isinstance(index, slice):
            return [self._rows.solution(row) for row in range(len(self))[index]]
        return self._rows.solution(self._position(index))

    def __iter__(self) -> Iterator[Grid | None]:
        for row in range(len(self)):
            yield self._rows.solution(row)

    def error(self, index: int) -> SudokuError | None:
        """Return why a row is not SOLVED, or None if it is."""
        return self._rows.error(self._position(index))

    def to_lines(self) -> list[str | None]:
        """Return each solution as 81 digits, and None where there is none."""
        return self._rows.lines()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return array_of(self._rows.digits(), (len(self), 9, 9), dtype, copy)

    def __repr__(self) -> str:
        counts = [f"{count:,} {name}" for name, count in self._counts().items()]
        return f"<Batch of {len(self):,}{': ' if counts else ''}{', '.join(counts)}>"

    def _repr_html_(self) -> str:
        from ._display.html import batch_html

        first_rows: list[tuple[int, str]] = []
        codes = self._rows.statuses()
        for status in tuple(Status)[1:]:
            if (row := codes.find(status)) >= 0:
                first_rows.append((row, str(self.error(row))))
        return batch_html(self._counts(), first_rows)

    def __getstate__(self) -> tuple[int, bytes, list[str]]:
        return _PICKLE_VERSION, self._rows.to_bytes(), self._rows.reasons

    def __setstate__(self, state: tuple[int, bytes, list[str]]) -> None:
        with opening("Batch"):
            self._rows, self._statuses = SolvedRows(*parts_of(state, _PICKLE_VERSION)), None

    def _counts(self) -> dict[str, int]:
        counts = {status.name.lower(): self.status.count(status) for status in Status}
        return {name: count for name, count in counts.items() if count}

    def _position(self, index: int) -> int:
        position = operator.index(index)
        if not -len(self) <= position < len(self):
            raise IndexError(f"index {position} is outside a batch of {len(self)}")
        return position % len(self)


def solve_many(
    puzzles: Iterable[Puzzle | None] | ArrayLike,
    *,
    unique: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> Batch:
    """Solve many 9x9 puzzles, on every core unless `threads` says otherwise.

    `puzzles` is any iterable of puzzles, a pandas, polars or Arrow column, a table of 81 cell
    columns, or a numeric array of shape (n, 81) or (n, 9, 9). A bad row gets its Status and does
    not stop the rest. With `unique`, each puzzle is checked for a second solution. `progress` shows
    a bar.
    """
    source = _as_rows(puzzles)
    if not progress:
        return Batch(solve_rows(source, bool(unique), threads, None))
    with progress_bar(len(puzzles) if isinstance(puzzles, Sized) else None) as report:
        rows = solve_rows(source, bool(unique), threads, report)
        report(len(rows))
    return Batch(rows)


def _as_rows(puzzles: Any) -> Any:
    """Return an array or an iterable that the core reads quickly, and reads as it was meant."""
    if isinstance(puzzles, str | bytes | bytearray | Grid):
        raise TypeError(
            "solve_many takes a collection of puzzles; use solve for one, "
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
