"""Making variants."""

from collections.abc import Callable

from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._native import generate_variants

from .variant import Variant


@public
def generate_variant(
    template: Variant | Puzzle | None = None,
    *,
    seed: int | None = None,
    cages: bool = False,
    timeout: float | None = None,
) -> Variant:
    """Return the template with givens added until it has one solution, and none can be spared.

    The template's own rules and givens all stay. With `cages` it becomes a killer: every cell that
    has no cage gets one, and most need no givens. A seed gives the same puzzle in every release.

    Raises UnsolvableError if the template has no solution, and TimeoutError after `timeout`
    seconds.
    """
    if cages not in (True, False):
        raise TypeError("cages must be True or False; cages of your own belong in the template")
    template = template if isinstance(template, Variant) else Variant(template)
    return make_variants(template, 1, seed, bool(cages), 1, timeout)[0]


def make_variants(
    template: Variant,
    count: int,
    seed: int | None,
    is_caged: bool,
    threads: int | None,
    timeout: float | None,
    progress: Callable[[int], object] | None = None,
) -> list[Variant]:
    """With a seed, a longer list starts with the shorter one."""
    stated = template._description
    made = generate_variants(template, count, seed, is_caged, threads, timeout, progress)
    if progress:
        progress(count)
    return [
        template._of(
            stated._replace(
                givens=givens,
                cages=(*stated.cages, *((total, tuple(cells)) for total, cells in cages)),
            )
        )
        for givens, cages in made
    ]
