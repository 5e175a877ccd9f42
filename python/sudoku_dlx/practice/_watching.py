"""Recording what someone's solver writes to the board."""

import operator
from dataclasses import replace
from typing import cast

from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._native import MOST_MOVES, solve
from sudoku_dlx._trace.tracing import Trace

from ._judge.choosing import choose
from ._judge.explaining import Explainer
from ._judge.findings import OWN
from ._judge.trial import Trial
from ._planning import checked_request
from ._problems.sudoku.advice import shows_its_search
from ._problems.sudoku.board_call import Seen, Watching
from ._problems.sudoku.cases import EXAMPLE, classic_line
from ._problems.sudoku.playback import trace_of
from ._problems.sudoku.solver import Solver
from ._run.placement import runner_for
from ._run.results import Defect
from ._run.tracer import LOOPS

# Following every line slows a solver down by about this much, which is not held against it.
_FOLLOWING_COST = 5

_ONLY_AT_END = (
    "It seems to work on a copy and to write to the board only at the end, "
    "so this is all that could be seen."
)
_NOTHING = "It wrote nothing to the board. If it works on a copy, that cannot be seen."


@public
def watch(
    solution: object,
    puzzle: Puzzle | None = None,
    *,
    limit: int = 100_000,
    timeout: float = 2.0,
    shape: str | None = None,
    function: str | None = None,
) -> Trace:
    """Record what a solver writes to its board, on LeetCode's example unless `puzzle` is given.

    `solution`, `shape` and `function` are as in check. A solver that raises or outlasts `timeout`
    still gives its trace, which keeps the first `limit` moves. The puzzle must have a solution.
    """
    request = checked_request(37, function, shape, timeout)
    if operator.index(limit) < 0:
        raise ValueError(f"limit must be 0 or more, not {limit}")
    line = classic_line(EXAMPLE if puzzle is None else puzzle)
    # Raises if there is none.
    solve(line)
    limit, seen = min(limit, MOST_MOVES), Seen(None)
    notes: list[str | None] = []
    with runner_for(solution) as runner:
        choice = choose(runner, [Solver], request)
        defect = choice.defect
        for solver in cast(list[Solver], choice.problems):
            defect, seen = record(solver, line, limit, timeout)
            if defect and defect.kind == "wrong-answer" and seen.search_log().placements:
                defect = replace(defect, cause=_cause(solver, line))
            notes = [*solver.habits(), _visibility(solver, seen, defect)]
    outcome = "wrong" if defect else "solved"
    if defect:
        outcome = defect.kind if defect.kind in ("timeout", "exception") else outcome
        notes = [defect.message, defect.cause, *notes]
    return trace_of(line, seen, outcome, limit, " ".join(filter(None, notes)))


def record(solver: Solver, line: str, limit: int, timeout: float) -> tuple[Defect | None, Seen]:
    """Return what was wrong with one call, and what was seen, with its first `limit` writes."""
    is_close = solver.works_on_copy or solver.board_shape.form != "rows"
    watching = Watching(limit, is_close=is_close)
    outcome = solver.call(line, watching, timeout * (_FOLLOWING_COST if is_close else 1))
    attempt, seen = solver.judged(line, outcome), outcome.result or Seen(None)
    loop = seen.route.loop
    stuck = loop and Defect("timeout", None, f"never ends: line {loop[1]} {LOOPS}.")
    return attempt.defect or stuck, seen


def _cause(solver: Solver, line: str) -> str | None:
    """As check finds it, since some mistakes show plainly only once the board is shrunk."""
    trial = Trial(solver)
    list(trial.run_tiers({OWN: [line]}))
    return next((failure.cause for failure in Explainer(trial).failures()), None)


def _visibility(solver: Solver, seen: Seen, defect: Defect | None) -> str | None:
    """An easy board needs no backtracking, so it takes a hard one to show a search hidden."""
    log = seen.search_log()
    if not log.placements:
        return _NOTHING if defect else None
    is_plain = log.backtracks or "." in log.final or defect or shows_its_search(solver)
    return None if is_plain else _ONLY_AT_END
