"""Type aliases that the stub and the Python modules share."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypedDict


class ArrayLike(Protocol):
    """A NumPy array, a Grid, or anything else that NumPy can convert."""

    def __array__(self) -> Any: ...


Puzzle: TypeAlias = str | bytes | Sequence[Any] | ArrayLike
# Rows of cells, each with the digits that a player has pencilled in.
PencilMarks: TypeAlias = Iterable[Iterable[Iterable[int] | str | None]]
Engine: TypeAlias = Literal["auto", "dlx", "links"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "diabolical"]
Symmetry: TypeAlias = Literal["rotational", "quarter-turn", "mirror", "diagonal"]

# A row and a column from 0; a candidate adds a digit from 1.
Cell: TypeAlias = tuple[int, int]
Candidate: TypeAlias = tuple[int, int, int]
# From some candidates to others, and whether it makes one of those true or makes them false.
Arrow: TypeAlias = tuple[list[Candidate], list[Candidate], bool]


class RawStep(TypedDict):
    """A step as the core gives it. src/convert/steps.rs describes the fields."""

    technique: str
    score: float
    placements: list[Candidate]
    eliminations: list[Candidate]
    sentence: str
    units: list[int]
    shaded: list[Cell]
    pattern: list[Candidate]
    arrows: list[Arrow]


# Whether it is an undo, the numbers of its option and item, that item's choices, the item of the
# dead end that caused an undo, and the options that a placement hid.
RawMove: TypeAlias = tuple[bool, int, int | None, int | None, int | None, Sequence[int]]


class RawRecording(TypedDict):
    """A search as the core gives it. src/api/tracing.rs describes the fields."""

    moves: list[RawMove]
    placements: int
    backtracks: int
    guesses: int
    is_solved: bool | None
    dead_item: int | None
    matrix: list[list[tuple[int, int]]] | None
