from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias, final

from typing_extensions import Self, disjoint_base

from sudoku_dlx._core.errors import BoardError, RawConflict, SudokuError
from sudoku_dlx._core.types import (
    ArrayLike,
    Candidate,
    Difficulty,
    Engine,
    Puzzle,
    RawRecording,
    RawStep,
)
from sudoku_dlx._variant.description import Description
from sudoku_dlx._variant.variant import Variant

__all__ = [
    "MOST_MOVES",
    "VERSION",
    "Cover",
    "CoverSolutions",
    "Grid",
    "LeftOut",
    "PuzzleReader",
    "Solutions",
    "SolvedRows",
    "VariantCore",
    "VariantReader",
    "batch_effort",
    "canonical",
    "canonical_rows",
    "clue_figures",
    "count_solutions",
    "effort",
    "empty_grid",
    "filled_grid",
    "find_candidates",
    "find_conflicts",
    "find_hint",
    "find_steps",
    "generate_grids",
    "generate_variants",
    "givens_grid",
    "grade_rows",
    "hardest_step",
    "has_unique_solution",
    "is_valid_sudoku",
    "rate_rows",
    "refuse_variant",
    "rule_groups",
    "rule_names",
    "shuffle",
    "simd_level",
    "solutions",
    "solve",
    "solve_for_hint",
    "solve_rows",
    "solve_sudoku",
    "solved_from",
    "starts_variant",
    "stated_marks",
    "stated_variant",
    "technique_names",
    "trace_puzzle",
    "unit_cells",
    "upgrade_step",
]

MOST_MOVES: int
VERSION: str

def is_valid_sudoku(board: Puzzle) -> bool:
    """Return whether no digit repeats in a row, column or box (LeetCode 36)."""

def solve_sudoku(board: Sequence[Any] | ArrayLike, *, engine: Engine = "dlx") -> None:
    """Fill the blanks of a 9x9 board in place (LeetCode 37)."""

@final
class Grid:
    """A Sudoku grid: immutable, hashable, and compared by its cells and box shape."""

    def __new__(cls, puzzle: Puzzle, *, box: tuple[int, int] | None = None) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def box(self) -> tuple[int, int]: ...
    @property
    def givens(self) -> Grid: ...
    @property
    def _variant(self) -> Variant | None: ...
    def _repr_html_(self) -> str: ...
    def __getitem__(self, row_col: tuple[int, int], /) -> int: ...
    def to_line(self) -> str: ...
    def to_board(self) -> list[list[str]]: ...
    def to_svg(self, *, candidates: bool = False) -> str: ...
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def solve(
    puzzle: Puzzle | Variant, *, engine: Engine = "auto", timeout: float | None = None
) -> Grid:
    """Return a solution as a new Grid."""

def solutions(puzzle: Puzzle | Variant, *, engine: Engine = "auto") -> Iterator[Grid]:
    """Return an iterator that finds each solution when it is asked for."""

def count_solutions(
    puzzle: Puzzle | Variant,
    *,
    limit: int | None = None,
    engine: Engine = "auto",
    timeout: float | None = None,
) -> int:
    """Return the number of solutions, or `limit` if there are that many."""

def has_unique_solution(puzzle: Puzzle | Variant, *, timeout: float | None = None) -> bool:
    """Return whether the puzzle has exactly one solution."""

def shuffle(puzzle: Puzzle, *, seed: int | None = None) -> Grid:
    """Return an equivalent puzzle."""

def canonical(puzzle: Puzzle) -> Grid:
    """Return the least line that any rearrangement and renaming of a 9x9 board gives."""

# The rest is private to the package.

@disjoint_base
class VariantCore:
    def __new__(cls, box: tuple[int, int], line: str, description: Description) -> Self: ...

@final
class Solutions:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Grid: ...

@final
class SolvedRows:
    def __new__(cls, bytes: bytes, reasons: Sequence[str]) -> Self: ...
    @property
    def reasons(self) -> list[str]: ...
    def to_bytes(self) -> bytes: ...
    def __len__(self) -> int: ...
    def solution(self, index: int) -> Grid | None: ...
    def error(self, index: int) -> SudokuError | None: ...
    def statuses(self) -> bytearray: ...
    def digits(self) -> bytearray: ...
    def lines(self) -> list[str | None]: ...
    def report(self, words: Sequence[str | None]) -> bytes: ...

@final
class PuzzleReader:
    def __new__(
        cls,
        read: Callable[[int], str | bytes],
        column: str | int | None,
        box: tuple[int, int] | None,
        for_shell: bool,
        rules: Sequence[str],
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Grid | BoardError: ...
    def next_position(self) -> Grid | list[str] | BoardError | None: ...
    def solve(self, count: int, unique: bool, threads: int | None) -> SolvedRows: ...

@final
class VariantReader:
    def __new__(
        cls,
        read: Callable[[int], str | bytes],
        column: str | int | None,
        partial: bool,
        for_shell: bool,
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Grid | tuple[str, _Stated] | BoardError: ...

@final
class LeftOut:
    def check(self, variant: VariantCore) -> None: ...

_Stated: TypeAlias = tuple[dict[str, Any], LeftOut | None]

def stated_marks(text: bytes) -> list[Any] | None: ...
def stated_variant(text: bytes, partial: bool) -> _Stated: ...
def starts_variant(text: str) -> bool: ...

_Reporter: TypeAlias = Callable[[int], object] | None
_Sectors: TypeAlias = list[list[tuple[int, int, int] | tuple[int, bool]]]
_Quotas: TypeAlias = list[tuple[int, int]] | None

@final
class Cover:
    def __new__(
        cls,
        primary: int,
        secondary: int,
        ends: Sequence[int],
        items: Sequence[int],
        colors: Sequence[int],
        sectors: _Sectors,
        quotas: _Quotas,
    ) -> Self: ...
    def arguments(self) -> tuple[int, int, list[int], list[int], list[int], _Sectors, _Quotas]: ...
    def quotas(self) -> _Quotas: ...
    def cheapest(
        self, costs: Sequence[float], exact: Sequence[int] | None, timeout: float | None
    ) -> list[int] | None: ...
    def sizes(self) -> tuple[int, int, int]: ...
    def solutions(self) -> CoverSolutions: ...
    def solve(self, timeout: float | None) -> list[int] | None: ...
    def count(self, limit: int | None, threads: int | None, timeout: float | None) -> int: ...
    def trace(self, limit: int, timeout: float | None) -> RawRecording: ...
    def split(self, parts: int) -> list[Cover]: ...

@final
class CoverSolutions:
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[int]: ...

def solve_rows(
    puzzles: object, unique: bool, threads: int | None, progress: _Reporter
) -> SolvedRows: ...
def rate_rows(puzzles: object, threads: int | None, progress: _Reporter) -> list[list[Any]]: ...
def canonical_rows(
    puzzles: object, threads: int | None, progress: _Reporter
) -> list[list[Any]]: ...
def grade_rows(
    puzzles: object, answers: object, threads: int | None, progress: _Reporter
) -> list[list[Any]]: ...
def generate_variants(
    template: VariantCore,
    count: int,
    seed: int | None,
    is_caged: bool,
    threads: int | None,
    timeout: float | None,
    progress: Callable[[int], object] | None,
) -> list[tuple[Grid, list[tuple[int, list[int]]]]]: ...
def generate_grids(
    count: int,
    seed: int | None,
    request: object,
    threads: int | None,
    timeout: float | None,
    progress: Callable[[tuple[int, int]], object] | None,
) -> list[Grid]: ...
def find_steps(puzzle: Puzzle | VariantCore) -> list[tuple[RawStep, Grid, list[int]]]: ...
def solve_for_hint(puzzle: Puzzle | VariantCore) -> Grid: ...
def find_hint(
    givens: Grid, solution: Grid, filled: Grid, masks: Sequence[int]
) -> list[tuple[RawStep, Grid, list[int]]]: ...
def upgrade_step(stored: dict[str, Any]) -> RawStep: ...
def hardest_step(puzzle: Puzzle | VariantCore) -> tuple[float, Difficulty, str]: ...
def technique_names() -> list[str]: ...
def trace_puzzle(
    puzzle: Puzzle | Variant, limit: int, timeout: float | None
) -> tuple[RawRecording, Grid, list[Candidate], list[tuple[str, int, int]], int]: ...
def solved_from(givens: Grid, grid: Grid, variant: Variant | None = None) -> Grid: ...
def empty_grid(box: tuple[int, int] | None) -> Grid: ...
def givens_grid(puzzle: Puzzle, box: tuple[int, int] | None) -> Grid: ...
def filled_grid(filled: Puzzle, givens: Grid) -> Grid: ...
def refuse_variant(value: object, function: str) -> None: ...
def clue_figures(
    variant: VariantCore,
) -> tuple[list[tuple[bool, str, list[tuple[float, float]], float, str]], list[str]]: ...
def rule_names() -> list[str]: ...
def rule_groups(name: str, box: tuple[int, int]) -> list[list[int]]: ...
def find_conflicts(puzzle: Puzzle | VariantCore) -> list[RawConflict]: ...
def find_candidates(puzzle: Puzzle | VariantCore) -> list[int]: ...
def unit_cells() -> list[list[int]]: ...
def effort(puzzle: Puzzle | Variant, engine: Engine) -> tuple[int, int, int]: ...
def batch_effort(puzzle: Puzzle, unique: bool) -> tuple[int, int]: ...
def simd_level() -> str: ...
