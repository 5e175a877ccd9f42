"""Watching a search."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, overload

from sudoku_dlx._checking import conflicts
from sudoku_dlx._core.pickling import CheckedFields, opening, parts_of
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle, RawRecording
from sudoku_dlx._core.wording import counted
from sudoku_dlx._native import Grid, solved_from, trace_puzzle
from sudoku_dlx._variant.variant import Variant

from .recording import Recording

_PICKLE_VERSION = 1


@public
@dataclass(frozen=True)
class Move(CheckedFields):
    """One step of a search. str(move) is a sentence.

    `kind` is "place" or "undo". `option` is (row, col, digit), or an exact-cover option's index or
    label. `item` is what the search had to cover, such as ("cell", row, col) or ("row", index,
    digit), and `choices` is how many options that had left. Both are None from practice.watch,
    which alone gives `line`: the line of your code that wrote the cell.
    """

    kind: str
    option: Any
    item: Any
    choices: int | None
    _sentence: str = field(default="", repr=False, compare=False)
    line: int | None = None

    def __str__(self) -> str:
        return self._sentence or repr(self)


@public
class Trace(Sequence[Move]):
    """The first moves of a search, with totals over all of it. In a notebook it is a player."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    @property
    def placements(self) -> int:
        """The digits written, or options chosen."""
        return self._recording.placements

    @property
    def backtracks(self) -> int:
        """The placements taken back."""
        return self._recording.backtracks

    @property
    def guesses(self) -> int | None:
        """The placements that had a rival; None from practice.watch, which cannot tell."""
        return self._recording.guesses

    @property
    def outcome(self) -> str:
        """Either "solved", "unsolvable" or "timeout"; from watch also "wrong" or "exception"."""
        return self._recording.outcome

    @property
    def truncated(self) -> bool:
        """Whether the search made more moves than are kept."""
        return len(self) < self.placements + self.backtracks

    def __len__(self) -> int:
        return len(self._recording.moves)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return list(map(self._move, range(len(self))[index]))
        return self._move(index)

    def grid_at(self, moves: int) -> Grid:
        """Return the board after that many moves, from 0 to len(trace). It is for Sudoku only."""
        givens, count = self._recording.givens, operator.index(moves)
        if givens is None:
            raise TypeError("this trace is of an exact-cover problem, which has no grid")
        if not 0 <= count <= len(self):
            raise IndexError(f"moves must be from 0 to the {len(self):,} kept, not {count}")
        cells = [[givens[row, col] for col in range(givens.size)] for row in range(givens.size)]
        for is_undo, option, *_ in self._recording.moves[:count]:
            row, col, digit = self._recording.options[option]
            cells[row][col] = 0 if is_undo else digit
        return solved_from(givens, Grid(cells, box=givens.box), givens._variant)

    def to_html(self) -> str:
        """Return the player as a whole page, which needs no network."""
        from .player import player_page

        return player_page(self._recording, self._final())

    def _repr_html_(self) -> str:
        from .player import NOTEBOOK_BYTES

        return self._player_within(NOTEBOOK_BYTES)

    def __repr__(self) -> str:
        kept = f"; the first {counted(len(self), 'move')} kept" if self.truncated else ""
        note = f" {self._recording.note}" if self._recording.note else ""
        return f"<Trace, {self._recording.summary()}{kept}{'.' if note else ''}{note}>"

    def __eq__(self, other: object) -> bool:
        return self._recording == other._recording if isinstance(other, Trace) else NotImplemented

    def __getstate__(self) -> tuple[Any, ...]:
        return _PICKLE_VERSION, *self._recording

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        with opening("Trace"):
            recording = Recording(*parts_of(state, _PICKLE_VERSION))
            recording.check()
        self._recording = recording

    def _player_within(self, room: int) -> str:
        from .player import player_within

        return player_within(self._recording, self._final(), room)

    def _final(self) -> Grid | None:
        return self._recording.givens and self.grid_at(len(self))

    def _move(self, index: int) -> Move:
        recording, raw = self._recording, self._recording.moves[index]
        (is_undo, option, item, choices, *_), lines = raw, recording.lines
        covered = None if item is None else recording.items[item]
        kind = "undo" if is_undo else "place"
        return Move(
            kind,
            recording.options[option],
            covered,
            choices,
            recording.sentence(raw),
            lines[index] if lines else None,
        )


@public
def trace(puzzle: Puzzle | Variant, *, limit: int = 100_000, timeout: float | None = None) -> Trace:
    """Record plain dancing links, engine="links", as far as the first solution.

    The trace keeps the first `limit` moves. One that outlasts `timeout` seconds is returned too.
    """
    raw, givens, options, items, primary = trace_puzzle(puzzle, limit, timeout)
    if isinstance(puzzle, Variant):
        givens = puzzle._picture()
    if clashes := conflicts(puzzle if isinstance(puzzle, Variant) else givens):
        note = f"The givens clash: {clashes[0]}."
        return Trace(Recording([], 0, 0, 0, "unsolvable", (), givens=givens, note=note))
    return recorded(raw, options, items=items, primary=primary, givens=givens)


def recorded(raw: RawRecording, options: Sequence[Any], **fields: Any) -> Trace:
    """`fields` are those of a Recording that the core does not know."""
    outcome = {True: "solved", False: "unsolvable", None: "timeout"}[raw["is_solved"]]
    totals = raw["placements"], raw["backtracks"], raw["guesses"]
    recording = Recording(raw["moves"], *totals, outcome, options, matrix=raw["matrix"], **fields)
    if outcome == "unsolvable" and raw["dead_item"] is not None:
        note = f"From the start, {recording.has_left(raw['dead_item'], 0)}."
        recording = recording._replace(note=note)
    return Trace(recording if raw["matrix"] else recording._replace(colors=()))
