"""Rating puzzles, and explaining them step by step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from sudoku_dlx._core.pickling import CheckedFields, opening, parts_of, require
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Candidate, Cell, Difficulty, Puzzle
from sudoku_dlx._native import find_steps, hardest_step, unit_cells, upgrade_step
from sudoku_dlx._variant.variant import Variant

from .nudges import nudges_for
from .scene import Scene

# Format 1 was the instance's dict, with no number.
_PICKLE_VERSION = 2


@public
@dataclass(frozen=True)
class Rating(CheckedFields):
    """The score, on Sudoku Explainer's scale, and technique of the hardest step a puzzle needs."""

    score: float
    difficulty: Difficulty
    technique: str

    def __str__(self) -> str:
        return f"{self.score:.1f} {self.difficulty} {self.technique}"


@public
@dataclass(frozen=True)
class Step:
    """One deduction. str(step) is a sentence, and a notebook draws it.

    `placements` and `eliminations` hold (row, col, digit), with rows and columns from 0.
    """

    technique: str
    score: float
    placements: tuple[Candidate, ...]
    eliminations: tuple[Candidate, ...]
    _scene: Scene = field(repr=False, hash=False)

    @property
    def nudges(self) -> tuple[str, ...]:
        """Ever stronger help: where to look, which technique, and last the whole sentence."""
        return nudges_for(self._scene.step)

    def __str__(self) -> str:
        return self._scene.step["sentence"]

    def __eq__(self, other: object) -> bool:
        return _identity(self) == _identity(other) if isinstance(other, Step) else NotImplemented

    def _repr_html_(self) -> str:
        from .step_html import step_html

        return step_html(self._scene)

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, *self._scene

    def __setstate__(self, state: tuple[Any, ...] | dict[str, Any]) -> None:
        with opening("Step"):
            if isinstance(state, dict):
                stored = state["_raw"]
                state = _PICKLE_VERSION, upgrade_step(stored), stored["grid"], stored["masks"]
            raw, *board = parts_of(state, _PICKLE_VERSION)
            # These two are optional in this format.
            parts = [{"arrows": [], "units": _units_filling(raw["shaded"]), **raw}, *board]
            Scene._make(parts).check()
            vars(self).update(vars(_step(parts)))


@public
class Explanation(Sequence[Step]):
    """Steps in order. It prints as a numbered list, and a notebook pages through its pictures."""

    # A default here, since stored explanations may lack it.
    _is_hint = False

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = tuple(steps)

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Explanation": ...
    def __getitem__(self, index: int | slice) -> "Step | Explanation":
        return Explanation(self._steps[index]) if isinstance(index, slice) else self._steps[index]

    def __eq__(self, other: object) -> bool:
        return self._steps == other._steps if isinstance(other, Explanation) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._steps)

    def __setstate__(self, state: dict[str, Any]) -> None:
        with opening("Explanation"):
            require(state["_steps"], tuple[Step, ...])
            vars(self).update(state)

    def __repr__(self) -> str:
        lines = (f"{number}. {step}" for number, step in enumerate(self, start=1))
        return "\n".join(lines) or "The grid is full."

    def _repr_html_(self) -> str:
        from .step_html import explanation_html, hint_html

        return (hint_html if self._is_hint else explanation_html)([step._scene for step in self])


@public
def rate(puzzle: Puzzle | Variant) -> Rating:
    """Rate a 9x9 puzzle by the hardest of the steps that explain takes.

    Raises UnsolvableError or MultipleSolutionsError unless it has exactly one solution.
    A Variant must have no rules.
    """
    return Rating(*hardest_step(puzzle))


@public
def explain(puzzle: Puzzle | Variant) -> Explanation:
    """Return every step that solves a 9x9 puzzle, in Sukaku Explainer's order. Raises as rate."""
    return Explanation(map(_step, find_steps(puzzle)))


def as_hint(found: Iterable[Sequence[Any]]) -> Explanation:
    """Wrap the core's steps so that a notebook opens them one nudge at a time."""
    steps = Explanation(map(_step, found))
    steps._is_hint = True
    return steps


def _step(parts: Sequence[Any]) -> Step:
    scene = Scene(*parts)
    raw = scene.step
    placements, eliminations = tuple(raw["placements"]), tuple(raw["eliminations"])
    return Step(raw["technique"], raw["score"], placements, eliminations, scene)


def _units_filling(cells: Iterable[Cell]) -> list[int]:
    """The whole units among some cells, less any box that the lines before it already fill."""
    whole = {9 * row + col for row, col in cells}
    units, left = [], set(whole)
    for number, unit in enumerate(unit_cells()):
        if whole.issuperset(unit) and not left.isdisjoint(unit):
            units.append(number)
            left.difference_update(unit)
    return units


def _identity(step: Step) -> tuple[object, ...]:
    """All but the arrows and units, which a stored step may lack."""
    raw, *board = step._scene
    public = step.technique, step.score, step.placements, step.eliminations
    return *public, {**raw, "arrows": [], "units": []}, *board
