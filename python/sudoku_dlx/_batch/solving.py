"""Solving many puzzles at once."""

import operator
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import Any, overload

from sudoku_dlx._core.arrays import array_of
from sudoku_dlx._core.errors import SudokuError
from sudoku_dlx._core.pickling import opening, parts_of
from sudoku_dlx._core.public import public
from sudoku_dlx._native import Grid, SolvedRows, solve_rows

from .columns import Columns
from .rows import Puzzles, as_rows, reporting

_PICKLE_VERSION = 1


@public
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


@public
class Batch:
    """What solve_many returns, in the order of its input.

    batch[i] is a solution, or None where there is none. np.asarray(batch) has shape (n, 9, 9), with
    zeros where there is none. For a data frame, write df.assign(**batch.to_columns()).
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

    def to_columns(self) -> Columns:
        """Return each row's solution as a line or None, and its status as a lower-case name."""
        names = [status.name.lower() for status in Status]
        return Columns(
            solution=self.to_lines(), status=[names[code] for code in self._rows.statuses()]
        )

    # Not __array__, from which pandas would take three dimensions for a column. This way NumPy
    # gets the array, and pandas a column of grids.
    @property
    def __array_interface__(self) -> dict[str, Any]:
        shape = len(self), 9, 9
        return {"version": 3, "shape": shape, "typestr": "|u1", "data": self._rows.digits()}

    def __repr__(self) -> str:
        counts = [f"{count:,} {name}" for name, count in self._counts().items()]
        return f"<Batch of {len(self):,}{': ' if counts else ''}{', '.join(counts)}>"

    def _repr_html_(self) -> str:
        from sudoku_dlx._display.html import batch_html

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


@public
def solve_many(
    puzzles: Puzzles,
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
    run = partial(solve_rows, as_rows(puzzles, "solve_many", "solve"), bool(unique), threads)
    return Batch(reporting(puzzles, progress, run, len))
