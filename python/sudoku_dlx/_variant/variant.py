"""Sudoku with more rules."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.pickling import opening, parts_of
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Cell, Puzzle
from sudoku_dlx._core.wording import cell_name, counted
from sudoku_dlx._native import Grid, LeftOut, VariantCore, solved_from, stated_variant

from .arguments import describe
from .description import Clue, Description

if TYPE_CHECKING:
    from typing_extensions import Self

    from sudoku_dlx._display.overlay import Overlay

_PICKLE_VERSION = 1


@public
class Variant(VariantCore):
    """A Sudoku with more rules: a killer, a jigsaw, thermometers, or any mixture. It is immutable.

    `givens` is a puzzle in any form. Cells are (row, col), from 0.
    `rules` holds any of "diagonal", "windoku", "disjoint-groups", "anti-knight", "anti-king",
    "nonconsecutive", "no-other-ratio" and "no-other-xv".
    `regions` has a label for each cell, flat or in rows. They replace the boxes.
    `extra_regions` holds collections of cells in which no digit repeats.
    `cages` holds (total, cells) pairs, in which no digit repeats. They may overlap or leave gaps.
    `clues` holds (kind, cells) or (kind, cells, value), such as ("sum", [(0, 0), (0, 1)], 10).
    `candidates` has the digits allowed in each cell, flat or in rows, as collections or strings.
    `box` is (rows, cols), for a size other than 9x9 that no other argument shows.

    A wrong description raises BoardError, which names the place.
    """

    __slots__ = ("_description",)
    _description: Description

    def __new__(
        cls,
        givens: Puzzle | None = None,
        *,
        rules: Iterable[str] = (),
        regions: Iterable[Hashable] | Iterable[Iterable[Hashable]] | None = None,
        extra_regions: Iterable[Iterable[Cell]] = (),
        cages: Iterable[tuple[int, Iterable[Cell]]] = (),
        candidates: Iterable[Any] | None = None,
        box: tuple[int, int] | None = None,
        clues: Iterable[Sequence[Any]] = (),
    ) -> "Self":
        if isinstance(givens, Variant):
            raise TypeError(
                "givens must be a plain puzzle; to change a Variant, call its replace()"
            )
        return cls._of(
            describe(givens, rules, regions, extra_regions, cages, candidates, box, clues)
        )

    @classmethod
    def from_text(cls, text: str | bytes, *, partial: bool = False) -> "Self":
        """Read one variant: JSON, an f-puzzles link, a killer, a jigsaw or pencil marks.

        A killer is a "3x3::k:" line, a cage to a line, or a map of cages with their totals. A
        jigsaw is its givens and its layout. read_variants reads a file of them.
        `partial=True` reads what it can of a link that has rules which cannot be read.
        """
        if not isinstance(text, str | bytes | bytearray):
            raise TypeError(f"from_text takes text, not {type(text).__name__}")
        data = text.encode(errors="replace") if isinstance(text, str) else bytes(text)
        return cls._of_text(*stated_variant(data, partial))

    @property
    def givens(self) -> Grid:
        """The digits known from the start, with no rules."""
        return self._description.givens

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of its rules."""
        return self._description.rules

    @property
    def clues(self) -> tuple[Clue, ...]:
        """Each is (kind, cells) or (kind, cells, value), as it was stated."""
        return self._description.stated_clues()

    def replace(self, **changes: Any) -> "Self":
        """Return a copy with some of the constructor's arguments changed.

        conflicts(variant.replace(givens=filled)) checks a player's board.
        """
        return type(self)(**self._description.arguments() | changes)

    def to_json(self) -> str:
        """Return one line of JSON: an object with the constructor's argument names."""
        import json

        return json.dumps(self._description.arguments(), separators=(",", ":"))

    def to_svg(self, solution: Puzzle | None = None) -> str:
        """Return a picture as SVG, with the digits of `solution`, which may have blanks."""
        return self._picture(solution).to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        return self._picture()._repr_html_()

    def __repr__(self) -> str:
        givens, rules, regions, extra_regions, cages, clues, candidates = self._description
        counts = {
            "given": sum(symbol != "." for symbol in givens.to_line()),
            "extra region": len(extra_regions),
            "cage": len(cages),
            **Counter(f"{kind} clue" for kind, *_ in clues),
        }
        parts = [
            *(["jigsaw"] if regions else []),
            *rules,
            *(["pencil marks"] if candidates else []),
            *(counted(count, noun) for noun, count in counts.items() if count),
        ]
        return f"<Variant, {givens.size}x{givens.size}: {', '.join(parts) or 'empty'}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        return self._description.unordered() == other._description.unordered()

    def __hash__(self) -> int:
        return hash(self._description.unordered())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a Variant is immutable, so {name} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a Variant is immutable, so {name} cannot be deleted")

    def __reduce__(self) -> tuple[Any, ...]:
        return self._unpickle, (_PICKLE_VERSION, self.to_json())

    # Stored pickles name this method.
    @classmethod
    def _unpickle(cls, *state: Any) -> "Self":
        import json

        with opening("Variant"):
            return cls._of_text(json.loads(*parts_of(state, _PICKLE_VERSION)))

    @classmethod
    def _of(cls, description: Description) -> "Self":
        givens = description.givens
        variant = super().__new__(cls, givens.box, givens.to_line(), description)
        object.__setattr__(variant, "_description", description)
        return variant

    def _overlay(self) -> "Overlay":
        from .overlay import overlay_of

        return overlay_of(self._description)

    @classmethod
    def _of_text(cls, arguments: dict[str, Any], left_out: LeftOut | None = None) -> "Self":
        """Check what was found in a text."""
        try:
            variant = cls._of(describe(**arguments))
        except (TypeError, ValueError) as error:
            # Whatever is wrong in a text, the text is malformed.
            raise BoardError(str(error)) from None
        if left_out:
            left_out.check(variant)
        return variant

    def _picture(self, solution: Puzzle | None = None) -> Grid:
        """A grid that draws itself with these rules."""
        givens = self.givens
        if solution is None:
            return solved_from(givens, givens, self)
        symbols = list(Grid(solution, box=givens.box).to_line())
        for cell, given in enumerate(givens.to_line()):
            if given != ".":
                if symbols[cell] not in (".", given):
                    place = cell_name(*divmod(cell, givens.size))
                    raise BoardError(
                        f"the solution has {symbols[cell]} at {place}, where {given} is given"
                    )
                symbols[cell] = given
        return solved_from(givens, Grid(symbols, box=givens.box), self)
