"""The first thing that a solver provably did wrong, from a recording of its writes.

Right solvers write digits that clash and then test them, try wrong digits, and leave stale ones to
be written over. So a write is blamed only once what came after it shows that it was meant.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, product
from typing import NamedTuple

from sudoku_dlx._core.wording import counted
from sudoku_dlx._native import has_unique_solution, solve
from sudoku_dlx.practice._run.results import Defect, Spot, WrongStep
from sudoku_dlx.practice._run.tracer import LOOPS

from .board_call import Seen
from .cases import PEERS
from .evidence import with_test_of_digit
from .playback import with_trace
from .reading import Question, Reading
from .recorder import WriteLog
from .wording import a_digit, name, positions

_NEVER_UNDONE = (
    "A wrong guess is never undone. When a digit leads nowhere, make its cell blank again before "
    "you return."
)
_GOES_ON = (
    "The search goes on after success. Return True once the board is full, and pass that up before "
    "undoing anything."
)


class _Finding(NamedTuple):
    # The number of writes after which it is proved, and the number that the picture shows.
    proved_at: int
    shown_at: int
    spot: Spot | None
    deed: str
    cells: tuple[int, ...] = ()
    # The digit that it took or refused, in the first of the cells.
    digit: int = 0
    cause: str | None = None


def first_wrong_step(
    puzzle: str,
    seen: Seen,
    answer: list[str] | None,
    crash: Defect | None,
    look_into: Callable[[Question], Reading],
) -> WrongStep | None:
    """`answer` is None if the call gave none, and `crash` is what it raised."""
    replay = _Replay(puzzle, seen, answer)
    findings = [*replay.findings(), *([] if crash else replay.endings())]
    first = min((it for it in findings if it.spot), key=lambda it: it.proved_at, default=None)
    if first and first.spot:
        route, writes = seen.route, first.shown_at
        move = (first.cells[0], first.digit) if first.digit else None
        is_write = bool(writes) and replay.log.writes[writes - 1][2] == first.spot
        last = writes - (not move) if is_write else first.proved_at
        reading = look_into(Question(first.spot, writes - is_write, last, move))
        step = route.step(
            first.spot,
            first.deed,
            board=replay.board_at(writes),
            cells=positions(first.cells),
            cause=next((it.cause for it in findings if it.cause), None),
            variables=route.variables if route.loop == first.spot else reading.variables,
        )
        step = with_test_of_digit(step, reading, *move) if move else step
    elif crash and crash.step:
        step, writes = crash.step._replace(board=replay.log.final), len(replay.log.writes)
    else:
        return None
    outcome = "exception" if crash else "timeout" if seen.was_cut else "wrong"
    return with_trace(step, writes, puzzle, seen, outcome)


class _Replay:
    def __init__(self, puzzle: str, seen: Seen, answer: list[str] | None) -> None:
        self._puzzle, self._seen, self._answer = puzzle, seen, answer
        self.log: WriteLog = seen.search_log()
        self._writes, self._end = self.log.writes, len(self.log.writes)
        self._last = {cell: at for at, (cell, *_) in enumerate(self._writes)}
        # With several solutions, no digit is known to be right.
        solution = solve(puzzle).to_line() if has_unique_solution(puzzle) else "0" * 81
        self._solution = list(map(int, solution))
        # The number of writes after which it was last as near as it ever came to the solution.
        self._nearest = 0
        self._clash: _Finding | None = None
        self._scan()

    def board_at(self, writes: int) -> str:
        cells = list(self._puzzle)
        for cell, digit, *_ in self._writes[:writes]:
            cells[cell] = ".123456789"[digit]
        return "".join(cells)

    def findings(self) -> Iterator[_Finding]:
        """Of two that are proved at once, the earlier here says more."""
        yield from self._bad_values()
        yield from filter(None, [self._clash])
        yield from self._guesses_left()
        yield from self._lost_solution()

    def endings(self) -> Iterator[_Finding]:
        seen, end, route = self._seen, self._end, self._seen.route
        blanks = tuple(cell for cell, symbol in enumerate(self.log.final) if symbol == ".")
        left = f"{counted(len(blanks), 'cell')} blank"
        begun = (re.fullmatch(self._puzzle, grid) for grid in seen.grids.values())
        gave_a_grid = self._answer != seen.cells or any(begun)
        if route.loop:
            deed = f"{LOOPS}, with {left}."
            yield _Finding(end, end, route.loop, deed, blanks)
        elif seen.was_cut:
            return
        elif seen.solved_only_a_copy(self._puzzle) and "returned" not in seen.grids:
            deed = "passed on a copy of the board. That was solved, but it never came back."
            yield _Finding(end, 0, seen.copied_at, deed)
        elif seen.cells is None:
            deed = "returned with the board's rows no longer nine lists."
            yield _Finding(end, end, route.end, deed)
        elif gave_a_grid and not (seen.on_board and seen.on_board.placements):
            if self._answer == seen.cells:
                deed = "returned with the board that it was given unchanged."
                yield _Finding(end, 0, route.end, deed)
            else:
                deed = "returned, and the grid that it gave is no solution."
                yield _Finding(end, end, route.end, deed)
        elif blanks:
            yield _Finding(
                end, end, self.log.gave_up or route.end, f"returned with {left}.", blanks
            )
        else:
            yield _Finding(end, end, route.end, f"returned {seen.returned}, and gave no solution.")

    def _skipped(self, board: str, leaving: int) -> Iterator[_Finding]:
        """The cell at which it gave up though every digit was right, if that can be told."""
        after, refusal = self._writes[self._nearest : leaving], self._refusal(board, leaving)
        gave_up = self._writes[leaving][3] if leaving < self._end else self.log.gave_up
        if refusal or after:
            cell = (refusal or after[0])[0]
        elif board.count(".") == 1 and gave_up:
            cell = board.index(".")
        else:
            return
        digit, shown = self._solution[cell], self._nearest
        if board[cell] != "." or any(write[:2] == (cell, digit) for write in after):
            return
        though = f"though every digit so far was right and {digit} belongs there."
        if refusal:
            deed = f"returned False for {digit} at {name(cell)}, {though}"
            yield _Finding(leaving, shown, refusal[1], deed, (cell,), digit)
        deed = f"backed up from {name(cell)} without trying {digit}, {though}"
        yield _Finding(leaving, shown, gave_up, deed, (cell,), digit)

    def _scan(self) -> None:
        digits = [0 if symbol == "." else int(symbol) for symbol in self._puzzle]
        right = wrong = most = 0
        for at, (cell, digit, spot, _) in enumerate(self._writes):
            old, digits[cell], truth = digits[cell], digit, self._solution[cell]
            right, wrong = right - (0 < old == truth), wrong - (0 < old != truth)
            peers = PEERS[cell] if digit and not self._clash else []
            for unit, rival in [it for it in peers if digits[it[1]] == digit]:
                goes_on = not wrong and truth and self._goes_on(at)
                if goes_on or (self._stays(at) and self._last.get(rival, -1) < at):
                    has = f"its {unit} already has {a_digit(digit)}"
                    deed, cells = f"wrote {digit} at {name(cell)}, but {has}.", (cell, rival)
                    self._clash = self._clash or _Finding(at + 1, at + 1, spot, deed, cells, digit)
            right, wrong = right + (0 < digit == truth), wrong + (0 < digit != truth)
            if digit and not wrong and right >= most:
                most, self._nearest = right, at + 1

    def _goes_on(self, at: int) -> bool:
        """Whether its next write, but for those of a test, fills another cell."""
        after = next(it for it in count(at + 1) if it not in self.log.in_tests)
        following = self._writes[after : after + 1]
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
                # It has had the chance to undo if it went back, or a deeper call gave up.
                has_given_up = back < self._end or (self.log.gave_up and "." in self.log.final)
                is_proved = has_given_up and not self.log.erasures and not self.log.in_bulk
                cause = _NEVER_UNDONE if is_proved else None
                yield _Finding(back, at + 1, self._writes[at][2], deed, (cell,), cause=cause)

    def _lost_solution(self) -> Iterator[_Finding]:
        board = self.board_at(self._nearest)
        if (leaving := self._leaving(board)) is not None:
            yield from self._skipped(board, leaving)
            if leaving < self._end:
                yield self._taking_back(board, leaving)

    def _taking_back(self, board: str, leaving: int) -> _Finding:
        (cell, _, spot, gave_up), shown = self._writes[leaving], self._nearest
        digit, is_solved = int(board[cell]), "." not in board
        was_right = "it was right, as was every digit before it"
        though = "the board was solved" if is_solved else was_right
        place = f"the {digit} at {name(cell)}"
        if test := self.log.in_tests.get(leaving):
            deed = f"returned {test[0]} for {place}, which its test had hidden, though {though}."
            return _Finding(leaving + 1, shown, test[1], deed, (cell,), digit)
        deed = f"took back {place}, though {though}."
        if not gave_up:
            # No deeper call has come back, so it was a test that refused the digit.
            return _Finding(leaving, shown, spot, deed, (cell,), digit)
        cause = _GOES_ON if is_solved and not self.log.in_bulk else None
        return _Finding(leaving, shown, spot, deed, (cell,), cause=cause)

    def _leaving(self, board: str) -> int | None:
        """The write that first undid any of the nearest board, or the end if the call returned."""
        if not self._solution[0]:
            return None
        # A call that never ended may have been about to put back the last digit that it hid.
        for at in range(self._nearest, self._end - (self._answer is None)):
            cell = self._writes[at][0]
            if board[cell] != "." == self._puzzle[cell]:
                return at
        return self._end if self._answer and not self._seen.was_cut else None

    def _refusal(self, board: str, leaving: int) -> tuple[int, Spot] | None:
        """The last time on that very board that a test said no to a right digit."""
        asked: dict[tuple[int, ...], tuple[int, int]] = {}
        for cell, digit in product(range(81), range(1, 10)):
            if board[cell] == ".":
                row, col = divmod(cell, 9)
                asked[row, col, digit] = asked[digit, row, col] = cell, digit
        boards = cache(self.board_at)
        refused = [
            (*asked[numbers], test, spot)
            for made, numbers, test, spot in self.log.refusals
            if self._nearest <= made <= leaving and numbers in asked and boards(made) == board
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
