"""Sheets of puzzles to print."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sudoku_dlx._checking import only_solution
from sudoku_dlx._core.errors import SudokuError
from sudoku_dlx._core.pickling import CheckedFields
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._core.values import ordered_items
from sudoku_dlx._core.wording import counted
from sudoku_dlx._native import Grid
from sudoku_dlx._variant.variant import Variant

_MOST_PUZZLES = 100_000


@public
@dataclass(frozen=True, repr=False)
class Sheet(CheckedFields):
    """Numbered puzzles, with their solutions or with none. A notebook shows a gallery."""

    puzzles: tuple[Grid | Variant, ...]
    solutions: tuple[Grid, ...]
    title: str | None
    # A default here, since stored sheets may lack it.
    captions: tuple[str, ...] = ()

    def to_html(self) -> str:
        """Return a self-contained page that prints on A4 or Letter."""
        from .sheet_html import printable_html

        return printable_html(self._pictures(), self.solutions, self.title, self.captions)

    def __repr__(self) -> str:
        title = f" {self.title!r}" if self.title else ""
        answers = ", with solutions" if self.solutions else ""
        return f"<Sheet{title} of {counted(len(self.puzzles), 'puzzle')}{answers}>"

    def _repr_html_(self) -> str:
        from .sheet_html import gallery_html

        return gallery_html(self._pictures(), self.solutions, self.title, self.captions)

    def _check(self) -> None:
        counts = {len(self.solutions), len(self.captions)}
        if not self.puzzles or not counts <= {0, len(self.puzzles)}:
            raise ValueError("expected puzzles, and a solution and a caption for each or for none")

    def _pictures(self) -> list[Grid]:
        return [it._picture() if isinstance(it, Variant) else it for it in self.puzzles]


@public
def sheet(
    puzzles: Iterable[Puzzle | Variant],
    *,
    solutions: bool = False,
    title: str | None = None,
    captions: Iterable[str] | None = None,
) -> Sheet:
    """Lay out puzzles of any size, and variants, for printing, numbered from 1.

    With `solutions`, those follow on later pages, and each puzzle must have exactly one.
    `captions` has a text for each puzzle, in place of "Puzzle N".
    """
    if isinstance(puzzles, str | bytes | Grid | Variant):
        raise TypeError("sheet takes many puzzles; for just one, pass [puzzle]")
    if hasattr(puzzles, "columns") or isinstance(puzzles, Mapping):
        raise TypeError(f"sheet takes one column of puzzles, not a whole {type(puzzles).__name__}")
    if solutions not in (True, False):
        raise TypeError(f"solutions must be True or False, not a {type(solutions).__name__}")
    if not isinstance(title, str | None):
        raise TypeError(f"title must be a str or None, not {type(title).__name__}")
    grids, answers = [], []
    for number, puzzle in enumerate(puzzles, start=1):
        if number > _MOST_PUZZLES:
            raise ValueError(f"a sheet has a limit of {_MOST_PUZZLES:,} puzzles")
        try:
            grids.append(puzzle if isinstance(puzzle, Variant | Grid) else Grid(puzzle))
            if solutions:
                answers.append(only_solution(_with_rules(grids[-1])))
        except (SudokuError, TypeError) as error:
            # The same error goes on, so that it keeps its type and attributes.
            error.args = (f"puzzle {number} of the sheet: {error}",)
            raise
    if not grids:
        raise ValueError("a sheet needs at least one puzzle")
    texts = () if captions is None else _read_captions(captions, len(grids))
    return Sheet(tuple(grids), tuple(answers), title, texts)


def _with_rules(puzzle: Grid | Variant) -> Grid | Variant:
    """A grid that is drawn with a variant's rules is solved by them too."""
    variant = puzzle._variant if isinstance(puzzle, Grid) else None
    return variant.replace(givens=puzzle) if variant else puzzle


def _read_captions(captions: object, count: int) -> tuple[str, ...]:
    texts = ordered_items(captions)
    if texts is None:
        raise TypeError(f"captions must be a list of texts, not a {type(captions).__name__}")
    if len(texts) != count:
        counts = f"{counted(count, 'puzzle')} but {counted(len(texts), 'caption')}"
        raise ValueError(f"the sheet has {counts}; expected as many of each")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"captions[{index}] must be a str, not {type(text).__name__}")
    return tuple(map(str, texts))
