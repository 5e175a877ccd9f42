"""A watched call as a trace, with the code that made each move."""

from collections.abc import Iterable, Iterator
from itertools import islice

from sudoku_dlx._core.types import RawMove
from sudoku_dlx._native import Grid
from sudoku_dlx._trace.recording import Recording
from sudoku_dlx._trace.tracing import Trace
from sudoku_dlx.practice._run.results import Excerpt, Spot, WrongStep

from .board_call import Seen
from .recorder import Write
from .shapes import digit_of

# An option's number is 9 * cell + digit - 1.
_OPTIONS = tuple(
    (row, col, digit) for row in range(9) for col in range(9) for digit in range(1, 10)
)
# Shared, so that a long trace costs a pointer a move.
_PLACES: list[RawMove] = [(False, option, None, None, None, ()) for option in range(729)]
_UNDOS: list[RawMove] = [(True, option, None, None, None, ()) for option in range(729)]
_MOVES_AFTER_STEP = 2000


def trace_of(puzzle: str, seen: Seen, outcome: str, limit: int, note: str) -> Trace:
    return Trace(_recording(puzzle, seen, outcome, limit, _Listing(seen))._replace(note=note))


def with_trace(step: WrongStep, writes: int, puzzle: str, seen: Seen, outcome: str) -> WrongStep:
    """Add a trace that opens at the step, which came after that many writes."""
    at = sum(1 for _ in _moves(puzzle, seen.search_log().writes[:writes]))
    listing = _Listing(seen)
    fault = at, step.sentence, listing.row_of(step.excerpt), step.cells
    recording = _recording(puzzle, seen, outcome, at + _MOVES_AFTER_STEP, listing)
    return step._replace(trace=Trace(recording._replace(fault=fault)))


class _Listing:
    """The definitions that a call was seen in, one below another."""

    def __init__(self, seen: Seen) -> None:
        self.code: list[tuple[int | None, str]] = []
        self._rows: dict[tuple[str, int, str], int] = {}
        parts = filter(None, seen.definitions.values())
        for part in sorted(parts, key=lambda it: (it.title, it.first_line, it.lines)):
            self.row_of(part)
        self.rows = {spot: self.row_of(part) for spot, part in seen.definitions.items()}

    def row_of(self, part: Excerpt | None) -> int | None:
        """Where its line is. If that is not yet listed, the whole excerpt is added."""
        lines = dict(enumerate(part.lines, part.first_line)) if part else {}
        if not part or part.line not in lines:
            return None
        key = part.title, part.line, lines[part.line]
        if key not in self._rows:
            self.code += [(None, part.title)] if self.code or part.title else []
            for number, text in lines.items():
                self._rows[part.title, number, text] = len(self.code)
                self.code.append((number, text))
        return self._rows[key]


def _recording(puzzle: str, seen: Seen, outcome: str, limit: int, listing: _Listing) -> Recording:
    log = seen.search_log()
    moves = list(islice(_moves(puzzle, log.writes), limit))
    return Recording(
        [move for move, _ in moves],
        log.placements,
        log.backtracks,
        None,
        outcome,
        _OPTIONS,
        givens=Grid(puzzle),
        lines=[spot[1] if spot else None for _, spot in moves],
        code=listing.code,
        code_rows=[listing.rows.get(spot) for _, spot in moves],
    )


def _moves(puzzle: str, writes: Iterable[Write]) -> Iterator[tuple[RawMove, Spot | None]]:
    """One digit written over another is an undo and a placement."""
    digits = list(map(digit_of, puzzle))
    for cell, digit, spot, _ in writes:
        old, digits[cell] = digits[cell], digit
        for moves, written in ((_UNDOS, old), (_PLACES, digit)):
            if written:
                yield moves[9 * cell + written - 1], spot
