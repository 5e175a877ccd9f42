"""A fast Sudoku solver, validator, generator and rater, built on dancing links.

Start with the LeetCode pair, is_valid_sudoku(board) and solve_sudoku(board). solve and solve_many
take puzzles in any form and return new grids.
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from ._batch import Batch, Status, solve_many
from ._column_jobs import canonical_many, grade_many, rate_many
from ._columns import Columns
from ._conflicts import conflicts
from ._errors import (
    BoardError,
    Conflict,
    ConflictError,
    MistakeError,
    MultipleSolutionsError,
    SudokuError,
    UnsolvableError,
)
from ._explaining import Explanation, Rating, Step, explain, rate
from ._generating import generate, generate_many
from ._native import VERSION as _VERSION
from ._native import (
    Grid,
    canonical,
    count_solutions,
    has_unique_solution,
    is_valid_sudoku,
    shuffle,
    solutions,
    solve,
    solve_sudoku,
)
from ._playing import candidates, hint, mistakes
from ._reading import read_puzzles
from ._sheet import Sheet, sheet
from ._tracing import Move, Trace, trace
from ._variant import Variant

__version__: str = _VERSION

__all__ = [
    "Batch",
    "BoardError",
    "Columns",
    "Conflict",
    "ConflictError",
    "Explanation",
    "Grid",
    "MistakeError",
    "Move",
    "MultipleSolutionsError",
    "Rating",
    "Sheet",
    "Status",
    "Step",
    "SudokuError",
    "Trace",
    "UnsolvableError",
    "Variant",
    "candidates",
    "canonical",
    "canonical_many",
    "conflicts",
    "count_solutions",
    "explain",
    "generate",
    "generate_many",
    "grade_many",
    "has_unique_solution",
    "hint",
    "is_valid_sudoku",
    "mistakes",
    "rate",
    "rate_many",
    "read_puzzles",
    "sheet",
    "shuffle",
    "solutions",
    "solve",
    "solve_many",
    "solve_sudoku",
    "trace",
]


def load_ipython_extension(shell: object) -> None:
    """Add the cell magic %%practice. IPython calls this on %load_ext sudoku_dlx."""
    from .practice._magic import register

    register(shell)


# Hidden from type checkers, which would otherwise accept any attribute.
if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the two submodules on first use, so that `import sudoku_dlx` stays quick."""
        if name not in ("exact_cover", "practice"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return import_module(f"{__name__}.{name}")
