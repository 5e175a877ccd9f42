"""A fast Sudoku solver, validator, generator and rater, built on dancing links.

Start with the LeetCode pair, is_valid_sudoku(board) and solve_sudoku(board). solve and solve_many
take puzzles in any form and return new grids.
"""

from ._lazy import on_first_use as _on_first_use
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

# Type checkers take this name for true. Importing it from typing would double the time to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._batch.columns import Columns
    from ._batch.jobs import canonical_many, grade_many, rate_many
    from ._batch.solving import Batch, Status, solve_many
    from ._checking import conflicts
    from ._core.errors import (
        BoardError,
        Conflict,
        ConflictError,
        MistakeError,
        MultipleSolutionsError,
        SudokuError,
        UnsolvableError,
    )
    from ._generating import generate, generate_many
    from ._play.explaining import Explanation, Rating, Step, explain, rate
    from ._play.hints import candidates, hint, mistakes
    from ._play.sheet import Sheet, sheet
    from ._reading.puzzles import read_puzzles
    from ._trace.tracing import Move, Trace, trace
    from ._variant.making import generate_variant
    from ._variant.text import read_variants
    from ._variant.variant import Variant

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
    "generate_variant",
    "grade_many",
    "has_unique_solution",
    "hint",
    "is_valid_sudoku",
    "mistakes",
    "rate",
    "rate_many",
    "read_puzzles",
    "read_variants",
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


# These names are imported on first use, so that the two functions start quickly.
_on_first_use(
    __name__,
    {
        "_batch.columns": "Columns",
        "_batch.jobs": "canonical_many grade_many rate_many",
        "_batch.solving": "Batch Status solve_many",
        "_checking": "conflicts",
        "_core.errors": "BoardError Conflict ConflictError MistakeError "
        "MultipleSolutionsError SudokuError UnsolvableError",
        "_generating": "generate generate_many",
        "_play.explaining": "Explanation Rating Step explain rate",
        "_play.hints": "candidates hint mistakes",
        "_play.sheet": "Sheet sheet",
        "_reading.puzzles": "read_puzzles",
        "_trace.tracing": "Move Trace trace",
        "_variant.making": "generate_variant",
        "_variant.text": "read_variants",
        "_variant.variant": "Variant",
        "exact_cover": "",
        "practice": "",
    },
)
del TYPE_CHECKING
