"""Making puzzles."""

from typing import NamedTuple

from sudoku_dlx._core.progress import progress_bar, tries_line
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Difficulty, Symmetry

from ._native import Grid, generate_grids

Clues = int | tuple[int, int]
Scores = float | tuple[float, float]


class _Request(NamedTuple):
    size: int
    symmetry: Symmetry | None
    difficulty: Difficulty | None
    clues: Clues | None
    score: Scores | None
    technique: str | None


@public
def generate(
    *,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    symmetry: Symmetry | None = None,
    size: int = 9,
    timeout: float | None = None,
    clues: Clues | None = None,
    score: Scores | None = None,
    technique: str | None = None,
) -> Grid:
    """Return a new puzzle with exactly one solution.

    `symmetry` is "rotational", "quarter-turn", "mirror" or "diagonal". `size` is 4, 6, 8, 9, 12 or
    16. `clues` is a number or (low, high). Up to 9x9 and with neither, no given can be spared.

    For 9x9 only, `difficulty` is "easy", "medium", "hard" or "diabolical", `score` is (low, high),
    and `technique` names the hardest step. Bounds are inclusive. Without these three, a seed gives
    the same puzzle in every release.

    An impossible request raises ValueError. A rare one shows its tries on standard error, and
    raises TimeoutError after `timeout` seconds.
    """
    request = _Request(size, symmetry, difficulty, clues, score, technique)
    return _make(1, seed, request, 1, timeout, progress=False)[0]


@public
def generate_many(
    count: int,
    *,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    symmetry: Symmetry | None = None,
    size: int = 9,
    threads: int | None = None,
    progress: bool = False,
    timeout: float | None = None,
    clues: Clues | None = None,
    score: Scores | None = None,
    technique: str | None = None,
) -> list[Grid]:
    """Return `count` puzzles as generate makes them, on every core unless `threads` says otherwise.

    With a seed, a longer list starts with the shorter one. `progress` shows a bar.
    """
    request = _Request(size, symmetry, difficulty, clues, score, technique)
    return _make(count, seed, request, threads, timeout, progress)


def _make(
    count: int,
    seed: int | None,
    request: _Request,
    threads: int | None,
    timeout: float | None,
    progress: bool,
) -> list[Grid]:
    if progress:
        with progress_bar(count) as bar:
            grids = generate_grids(
                count, seed, request, threads, timeout, lambda so_far: bar(so_far[0])
            )
            bar(count)
        return grids
    if request.clues is None and request.score is None and request.technique is None:
        return generate_grids(count, seed, request, threads, timeout, None)
    with tries_line(count) as report:
        return generate_grids(count, seed, request, threads, timeout, report)
