"""Placing a working solver on the ladder by counted work, which a busy machine does not change."""

from collections.abc import Callable
from typing import NamedTuple

from sudoku_dlx.practice import ladder

from .board_call import Watching
from .board_problem import BoardProblem
from .cases import EXAMPLE, HALF_DONE, NEEDING_GUESSES, SEVENTEEN_CLUES
from .shapes import Board

Rung = Callable[[Board], None]

# On LeetCode's example, filling in reading order takes 4,208 placements and any better order 51.
# The first puzzle of 17 clues takes thousands, unless a digit with one place is seen as forced.
# Dancing links does that one, and those that need guessing, in 57 to 131.
_HAS_HIDDEN_SINGLES = SEVENTEEN_CLUES[1]
_MANY_PLACEMENTS = 500
# Where the search cannot be seen, its lines grow as its placements would.
_MOST_LINES, _GROWTH = 1_000_000, 10

# Each rung, from the lowest, and what to do on reaching it.
NEXT: dict[Rung, str] = {
    ladder.backtracking: (
        "Next, keep a set of the digits in each row, column and box, so that testing a digit is "
        "three look-ups and no scan: read ladder.sets."
    ),
    ladder.sets: (
        "Next, hold each unit's digits as the bits of an int, so that a cell's candidates are one "
        "expression: read ladder.bit_masks."
    ),
    ladder.bit_masks: (
        "The next gain is in the order: always fill the cell with the fewest candidates, as "
        "ladder.fewest_candidates does."
    ),
    ladder.fewest_candidates: (
        "Next, also ask where a digit can go in each row, column and box. Exact cover treats both "
        "questions alike: read ladder.dancing_links."
    ),
    ladder.dancing_links: (
        "That is the top of the ladder. See how it does on the hardest puzzles with "
        "practice.compare, or take dancing links to other problems with exact_cover."
    ),
}
_LEANER = "Its order is good, so each move costs too much: compare it with ladder.dancing_links."


class _UnsolvedError(Exception):
    """The work that a solver did on a puzzle says nothing if it failed there."""


class _Meter(NamedTuple):
    """Counts placements or, for a solver that writes only its answer, lines."""

    solver: BoardProblem
    unit: str
    most: int

    def read(self, line: str) -> int:
        is_lines = self.unit == "lines"
        by_lines = Watching(most_lines=self.most + 1, records=False)
        watching = by_lines if is_lines else _up_to(self.most, self.solver)
        outcome = self.solver.watch(line, watching)
        seen = outcome.result
        if outcome.defect or not seen or seen.route.loop:
            raise _UnsolvedError
        if not seen.was_cut and self.solver.judge(line, seen):
            raise _UnsolvedError
        return seen.route.lines_run if is_lines else seen.search_log().placements

    def words(self, work: int) -> str:
        amount = f"over {self.most:,}" if work > self.most else f"{work:,}"
        return f"It {'ran' if self.unit == 'lines' else 'made'} {amount} {self.unit}"


def advise(solver: BoardProblem, *, is_slow: bool) -> str | None:
    """After a time-out it names only a rung that passes every tier."""
    try:
        return _advice_from_work(solver, is_slow=is_slow)
    except _UnsolvedError:
        return None


def _advice_from_work(solver: BoardProblem, *, is_slow: bool) -> str | None:
    outcome = solver.watch(EXAMPLE, _up_to(10 * _MANY_PLACEMENTS, solver))
    if outcome.defect or not (example := outcome.result):
        return None
    placements = example.search_log().placements
    if placements > _MANY_PLACEMENTS:
        if example.was_cut:
            return (
                f"It made over {placements - 1:,} placements on LeetCode's example, where plain "
                f"reading order makes 4,208. {NEXT[ladder.bit_masks]}"
            )
        return _in_reading_order(solver, f"It made {placements:,} placements", is_slow=is_slow)
    meter = _Meter(solver, "placements", _MANY_PLACEMENTS)
    if not shows_its_search(solver):
        meter = _Meter(solver, "lines", _MOST_LINES)
        lines, easier = meter.read(EXAMPLE), meter.read(HALF_DONE)
        if lines > _MOST_LINES:
            return f"{meter.words(lines)} on LeetCode's example. {NEXT[ladder.bit_masks]}"
        if lines > _GROWTH * easier:
            return _in_reading_order(solver, meter.words(lines), is_slow=is_slow)
        meter = meter._replace(most=_GROWTH * lines)
    evidence = f"{meter.words(work := meter.read(_HAS_HIDDEN_SINGLES))} on a puzzle with 17 clues"
    if work > meter.most:
        return _placed(evidence, ladder.fewest_candidates)
    if any(meter.read(line) > meter.most for line in NEEDING_GUESSES):
        return (
            f"{evidence}, but over {meter.most:,} on one that needs guessing, which is far more "
            "than ladder.dancing_links. It may be missing some forced moves. Or, if it keeps "
            "counts such as sizes, undoing a guess may not put every one back."
        )
    return _placed(evidence, ladder.dancing_links) if not is_slow else f"{evidence}. {_LEANER}"


def _up_to(placements: int, solver: BoardProblem) -> Watching:
    return Watching(most_placements=placements, is_close=solver.works_on_copy, is_quoted=False)


def _placed(evidence: str, rung: Rung) -> str:
    return f"{evidence}, like ladder.{rung.__name__}. {NEXT[rung]}"


def shows_its_search(solver: BoardProblem) -> bool:
    """One that is never seen to back up on puzzles that need guesses searches out of sight."""
    watching = _up_to(81, solver)._replace(most_lines=_MOST_LINES)
    results = (solver.watch(line, watching).result for line in NEEDING_GUESSES)
    logs = (seen.search_log() for seen in results if seen)
    # One that cannot guess is seen to stop part-way.
    return any(log.backtracks or (log.placements and "." in log.final) for log in logs)


def _in_reading_order(solver: BoardProblem, evidence: str, *, is_slow: bool) -> str:
    """These three make the same moves, and differ only in what they remember."""
    if is_slow:
        return f"{evidence} on LeetCode's example, as reading order does. {NEXT[ladder.bit_masks]}"
    rungs = {None: ladder.backtracking, "sets": ladder.sets, "bits": ladder.bit_masks}
    return _placed(f"{evidence} on LeetCode's example", rungs[solver.function.memory])
