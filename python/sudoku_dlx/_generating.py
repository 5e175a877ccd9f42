"""Making puzzles."""

from contextlib import nullcontext

from ._native import Grid, generate_grids
from ._progress import progress_bar
from ._types import Difficulty, Symmetry


def generate(
    *,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    symmetry: Symmetry | None = None,
    size: int = 9,
    timeout: float | None = None,
) -> Grid:
    """Return a new puzzle with exactly one solution.

    A seed gives the same puzzle on every machine and, with no difficulty, in every release.
    `difficulty` is "easy", "medium", "hard" or "diabolical", for 9x9 only. `symmetry` is
    "rotational", "quarter-turn", "mirror" or "diagonal". `size` is 4, 6, 8, 9, 12 or 16. Up to 9x9
    and with no symmetry, no given can be spared. Raises TimeoutError after `timeout` seconds.
    """
    return generate_grids(1, seed, (size, symmetry, difficulty), 1, timeout, None)[0]


def generate_many(
    count: int,
    *,
    seed: int | None = None,
    difficulty: Difficulty | None = None,
    symmetry: Symmetry | None = None,
    size: int = 9,
    threads: int | None = None,
    progress: bool = False,
) -> list[Grid]:
    """Return `count` puzzles as generate makes them, on every core unless `threads` says otherwise.

    With a seed, a longer list starts with the shorter one. `progress` shows a bar.
    """
    with progress_bar(count) if progress else nullcontext() as report:
        grids = generate_grids(count, seed, (size, symmetry, difficulty), threads, None, report)
        if report:
            report(count)
    return grids
