"""Judging a solution on every case, or running it on one."""

from collections.abc import Iterable
from typing import Any

from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle

from ._judge.choosing import choose
from ._judge.findings import EXAMPLE, OWN
from ._judge.judging import judge
from ._judge.problem import Problem
from ._planning import Planner, checked_request
from ._problems.sudoku.cases import classic_line
from ._problems.table import KINDS
from ._report.report import Report
from ._run.placement import runner_for


@public
def check(
    solution: object,
    *,
    problem: int | str | None = None,
    seed: int = 0,
    timeout: float = 2.0,
    boards: Iterable[Puzzle] = (),
    shape: str | None = None,
    up_to: str | None = None,
    function: str | None = None,
) -> Report:
    """Judge a solution, and return a Report that draws itself in a notebook.

    `solution` is a class, an instance, a function, or the path of a file or notebook. `problem` is
    36, 37, "links" or "exact-cover". `function` is what to call, such as "solve" or "Board.solve".
    `shape` is how the code wants its board, such as "leetcode", "zeros" or "array". Left out, these
    come from trials. Code that no trial shows how to call raises TypeError.

    `seed` picks the boards, `timeout` is the seconds allowed for each, and `boards` adds your own.
    `up_to` names the last tier to run.

    Endless loops, runaway recursion, sys.exit and floods of prints are contained, and a file runs
    in a process of its own. It is not a sandbox, though.
    """
    request = checked_request(problem, function, shape, timeout)
    planner = Planner(problem, seed, up_to, boards)
    with runner_for(solution) as runner:
        choice = choose(runner, KINDS, request)
        planner.check_tier([it.key for it in choice.problems])
        return Report.of(judge(choice, planner.plan_for(choice), tries_edits=True)[0])


@public
def run(
    solution: object,
    puzzle: Puzzle | None = None,
    *,
    problem: int | str | None = None,
    timeout: float = 2.0,
    shape: str | None = None,
    function: str | None = None,
) -> Report:
    """Run a solution on one board, as LeetCode's Run does: its example, unless `puzzle` is given.

    Right or wrong, the report shows what the code printed, and what it returned or left on the
    board. The other arguments are as in check.
    """
    request = checked_request(problem, function, shape, timeout)
    own = [] if puzzle is None else [classic_line(puzzle)]
    with runner_for(solution) as runner:
        choice = choose(runner, KINDS, request)

        def plan(it: Problem[Any]) -> dict[str, list[Any]]:
            is_alone = len(choice.problems) == 1
            return {OWN: it.own_cases(own, is_alone=is_alone)} if own else {EXAMPLE: [it.example]}

        return Report.of(judge(choice, plan, is_one_case=True)[0])
