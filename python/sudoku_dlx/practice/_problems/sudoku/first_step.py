"""The first thing that a solver provably did wrong, from a recording of its writes.

Right solvers write digits that clash and then test them, try wrong digits, and leave stale ones to
be written over. So a write is blamed only once what came after it shows that it was meant.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from sudoku_dlx._core.wording import counted
from sudoku_dlx._native import has_unique_solution, solve
from sudoku_dlx.practice._judge.problem import LOOPS
from sudoku_dlx.practice._run.results import Defect, Excerpt, Spot, WrongStep

from .board_call import Seen
from .cases import PEERS
from .playback import with_trace
from .recorder import Recording
from .wording import name, positions

_TEST_LINES = 9


class _Finding(NamedTuple):
    # The number of writes after which it is proved, and the number that the picture shows.
    proved_at: int
    shown_at: int
    spot: Spot | None
    deed: str
    cells: tuple[int, ...] = ()
    is_guess_left: bool = False


class Skipped(NamedTuple):
    """A digit that belongs in a cell, and was not written there when all else was right."""

    board: str
    cell: int
    digit: int


def first_wrong_step(
    puzzle: str, seen: Seen, answer: list[str] | None, crash: Defect | None
) -> WrongStep | None:
    """`answer` is None if the call gave none, and `crash` is what it raised."""
    replay = Replay(puzzle, seen, answer)
    findings = [*replay.findings(), *([] if crash else replay.endings())]
    first = min((it for it in findings if it.spot), key=lambda it: it.proved_at, default=None)
    if first and first.spot:
        sentence = f"Line {first.spot[1]} {first.deed}"
        board = replay.board_at(first.shown_at)
        step = WrongStep(sentence, seen.excerpts[first.spot], board, positions(first.cells))
        test = _test_before(seen, first.shown_at - 1, first.spot) if first is replay.clash else None
        step, writes = step._replace(is_guess_left=first.is_guess_left, test=test), first.shown_at
    elif crash and crash.step:
        step, writes = crash.step._replace(board=replay.log.final), len(replay.log.writes)
    else:
        return None
    outcome = "exception" if crash else "timeout" if seen.was_cut else "wrong"
    return with_trace(step, writes, puzzle, seen, outcome)


def _test_before(seen: Seen, write: int, written_at: Spot) -> Excerpt | None:
    """The lines that lead to the return of the test that came just before a write."""
    spot = seen.search().tests.get(write)
    whole = seen.definitions.get(spot) if spot and spot[0] == written_at[0] else None
    if not whole:
        return None
    lines = whole.lines[: whole.line - whole.first_line + 1][-_TEST_LINES:]
    return whole._replace(first_line=whole.line - len(lines) + 1, lines=lines)


class Replay:
    def __init__(self, puzzle: str, seen: Seen, answer: list[str] | None) -> None:
        self._puzzle, self._seen, self._answer = puzzle, seen, answer
        self.log: Recording = seen.search()
        self._writes, self._end = self.log.writes, len(self.log.writes)
        self._last = {cell: at for at, (cell, *_) in enumerate(self._writes)}
        # With several solutions, no digit is known to be right.
        solution = solve(puzzle).to_line() if has_unique_solution(puzzle) else "0" * 81
        self._solution = list(map(int, solution))
        # The number of writes after which it was last as near as it ever came to the solution.
        self._nearest = 0
        self.clash: _Finding | None = None
        self._scan()

    def board_at(self, count: int) -> str:
        cells = list(self._puzzle)
        for cell, digit, *_ in self._writes[:count]:
            cells[cell] = ".123456789"[digit]
        return "".join(cells)

    def findings(self) -> Iterator[_Finding]:
        """Of two that are proved at once, the earlier here says more."""
        yield from self._bad_values()
        yield from filter(None, [self.clash])
        yield from self._guesses_left()
        yield from self._lost_solution()

    def endings(self) -> Iterator[_Finding]:
        seen, end, path = self._seen, self._end, self._seen.path
        if not path:
            return
        blanks = tuple(cell for cell, symbol in enumerate(self.log.final) if symbol == ".")
        left = f"{counted(len(blanks), 'cell')} blank"
        begun = (re.fullmatch(self._puzzle, grid) for grid in seen.grids.values())
        gave_a_grid = self._answer != seen.cells or any(begun)
        if path.loop:
            deed = f"{LOOPS}, with {left}."
            yield _Finding(end, end, path.loop, deed, blanks)
        elif seen.was_cut:
            return
        elif seen.solved_only_a_copy(self._puzzle) and "returned" not in seen.grids:
            deed = "passed on a copy of the board. That was solved, but it never came back."
            yield _Finding(end, 0, seen.copied_at, deed)
        elif seen.cells is None:
            yield _Finding(
                end, end, path.end, "returned with the board's rows no longer nine lists."
            )
        elif gave_a_grid and not (seen.on_board and seen.on_board.placements):
            if self._answer == seen.cells:
                yield _Finding(
                    end, 0, path.end, "returned with the board that it was given unchanged."
                )
            else:
                yield _Finding(
                    end, end, path.end, "returned, and the grid that it gave is no solution."
                )
        elif blanks:
            yield _Finding(end, end, self.log.gave_up or path.end, f"returned with {left}.", blanks)
        else:
            yield _Finding(end, end, path.end, f"returned {seen.returned}, and gave no solution.")

    def skipped(self) -> Skipped | None:
        """The cell at which it gave up though every digit was right, if that can be told."""
        board, leaving = self.board_at(self._nearest), self._leaving()
        if leaving is None or "." not in board:
            return None
        after = self._writes[self._nearest : leaving]
        refusal = self._refusal(board, leaving)
        is_only = board.count(".") == 1 and self._gave_up(leaving)
        cell = (
            refusal[0]
            if refusal
            else after[0][0]
            if after
            else board.index(".")
            if is_only
            else None
        )
        if cell is None or board[cell] != ".":
            return None
        digit = self._solution[cell]
        if any(write[:2] == (cell, digit) for write in after):
            return None
        return Skipped(board, cell, digit)

    def nearest(self) -> tuple[str, list[tuple[int, int]]] | None:
        """The fullest right board, and the cells and digits written before it gave that up."""
        leaving = self._leaving()
        tried = [write[:2] for write in self._writes[:leaving]]
        return None if leaving is None else (self.board_at(self._nearest), tried)

    def first_right_digit(self) -> tuple[int, int] | None:
        """The first that it added to the puzzle while no wrong one stood."""
        added: dict[int, int] = {}
        for cell, digit, *_ in self._writes:
            added[cell] = digit
            if digit and all(it in (0, self._solution[at]) for at, it in added.items()):
                return cell, digit
        return None

    def backed_up_past_a_guess(self) -> bool:
        """Whether a wrong digit stayed though the search went back to a cell filled before it."""
        return any(it.proved_at < self._end for it in self._guesses_left())

    def _scan(self) -> None:
        digits = [0 if symbol == "." else int(symbol) for symbol in self._puzzle]
        right = wrong = most = 0
        for at, (cell, digit, spot, _) in enumerate(self._writes):
            old, digits[cell], truth = digits[cell], digit, self._solution[cell]
            right, wrong = right - (0 < old == truth), wrong - (0 < old != truth)
            rivals = (
                [it for it in PEERS[cell] if digits[it[1]] == digit]
                if digit and not self.clash
                else []
            )
            for unit, rival in rivals:
                if (not wrong and truth and self._goes_on(at)) or (
                    self._stays(at) and self._last.get(rival, -1) < at
                ):
                    deed = f"wrote {digit} at {name(cell)}, but its {unit} already has {_a(digit)}."
                    self.clash = self.clash or _Finding(at + 1, at + 1, spot, deed, (cell, rival))
            right, wrong = right + (0 < digit == truth), wrong + (0 < digit != truth)
            if digit and not wrong and right >= most:
                most, self._nearest = right, at + 1

    def _goes_on(self, at: int) -> bool:
        """Whether its next write, by a later line, fills another cell."""
        following = self._writes[at + 1 : at + 2]
        return any(cell != self._writes[at][0] and digit for cell, digit, *_ in following)

    def _stays(self, at: int) -> bool:
        cell, digit, *_ = self._writes[at]
        return self._last[cell] == at and bool(self._answer and self._answer[cell] == str(digit))

    def _bad_values(self) -> Iterator[_Finding]:
        """The last write to a cell that ended with no digit or blank, or without its given."""
        seen = self._seen
        if not self._answer or self._answer is not seen.cells or self.log is not seen.on_board:
            return
        for cell, at in self._last.items():
            value, given, spot = self._answer[cell], self._puzzle[cell], self._writes[at][2]
            if given not in (".", value):
                deed = f"changed {name(cell)}, where {given} is given."
            elif cell in seen.mistyped:
                deed = f"wrote {value} at {name(cell)}, which is not of the board's own type."
            elif value not in {*".123456789"}:
                deed = f"wrote {value!r:.40} at {name(cell)}, which is neither a digit nor a blank."
            else:
                continue
            yield _Finding(at + 1, at + 1, spot, deed, (cell,))

    def _guesses_left(self) -> Iterator[_Finding]:
        """A wrong digit that stays is proved when the search goes back past it, or ends."""
        for cell, at in self._last.items():
            digit, truth = self._writes[at][1], self._solution[cell]
            if 0 < truth != digit and self._stays(at):
                board, later = self.board_at(at), range(at + 1, self._end)
                back = next((it for it in later if board[self._writes[it][0]] != "."), self._end)
                wrote = f"wrote {digit} at {name(cell)}, where {truth} belongs"
                deed = f"{wrote}, and it was never taken back."
                yield _Finding(back, at + 1, self._writes[at][2], deed, (cell,), True)

    def _lost_solution(self) -> Iterator[_Finding]:
        leaving, shown = self._leaving(), self._nearest
        if leaving is None:
            return
        if skipped := self.skipped():
            board, cell, digit = skipped
            though = f"though every digit so far was right and {digit} belongs there."
            if refusal := self._refusal(board, leaving):
                deed = f"returned False for {digit} at {name(cell)}, {though}"
                yield _Finding(leaving, shown, refusal[1], deed, (cell,))
            deed = f"backed up from {name(cell)} without trying {digit}, {though}"
            yield _Finding(leaving, shown, self._gave_up(leaving), deed, (cell,))
        if leaving < self._end:
            (cell, _, spot, _), board = self._writes[leaving], self.board_at(shown)
            though = (
                "it was right, as was every digit before it"
                if "." in board
                else "the board was solved"
            )
            deed = f"took back the {board[cell]} at {name(cell)}, though {though}."
            yield _Finding(leaving, shown, spot, deed, (cell,))

    def _leaving(self) -> int | None:
        """The write that first undid any of the nearest board, or the end if the call returned."""
        board = self.board_at(self._nearest)
        if not self._solution[0]:
            return None
        # A call that never ended may have been about to put back the last digit that it hid.
        for at in range(self._nearest, self._end - (self._answer is None)):
            cell = self._writes[at][0]
            if board[cell] != "." == self._puzzle[cell]:
                return at
        return self._end if self._answer and not self._seen.was_cut else None

    def _gave_up(self, leaving: int) -> Spot | None:
        return self._writes[leaving][3] if leaving < self._end else self.log.gave_up

    def _refusal(self, board: str, leaving: int) -> tuple[int, Spot] | None:
        """The last time on that very board that a test said no to a right digit."""
        asked: dict[tuple[int, ...], tuple[int, int]] = {}
        for cell, digit in product(range(81), range(1, 10)):
            if board[cell] == ".":
                asked |= dict.fromkeys(
                    [(*divmod(cell, 9), digit), (digit, *divmod(cell, 9))], (cell, digit)
                )
        boards = cache(self.board_at)
        refused = [
            (*asked[numbers], test, spot)
            for count, numbers, test, spot in self.log.refusals
            if self._nearest <= count <= leaving and numbers in asked and boards(count) == board
        ]
        # To a test such as is_used, False means yes. One that says it of a plain clash means no.
        saying_no = {
            test
            for cell, digit, test, _ in refused
            if len({unit for unit, peer in PEERS[cell] if board[peer] == str(digit)}) == 3
        }
        right = [
            (cell, spot)
            for cell, digit, test, spot in refused
            if digit == self._solution[cell] and test in saying_no
        ]
        return right[-1] if right else None


def _a(digit: int) -> str:
    return f"{'an' if digit == 8 else 'a'} {digit}"
