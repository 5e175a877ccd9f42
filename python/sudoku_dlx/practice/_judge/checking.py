"""Judging a solution."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Any

from sudoku_dlx._core.errors import SudokuError
from sudoku_dlx._core.public import public
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._core.wording import listed
from sudoku_dlx._native import Grid, count_solutions
from sudoku_dlx.practice._report.findings import ON_MATRICES, OWN, Tier
from sudoku_dlx.practice._report.report import Failure, Report
from sudoku_dlx.practice._run.running import check_timeout, running

from . import cases
from .board_problem import BoardProblem
from .choosing import Choice, check_shape, choose, other_shape
from .problem import Problem
from .problems import Key, problem_for
from .trial import Trial, failure

_MOST_BOARDS = 100_000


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
) -> Report:
    """Judge a solution, and return a Report that draws itself in a notebook.

    `solution` is a class, an instance, a function, or the path of a file or notebook. `problem` is
    36, 37, "links" or "exact-cover". `shape` is how the code wants its board: "leetcode", "zeros",
    "minus-ones", "nones", "array" or "line". Left out, both come from its names and from trials.

    `seed` picks the boards, `timeout` is the seconds allowed for each, and `boards` adds your own.
    `up_to` names the last tier to run.

    Endless loops, runaway recursion, sys.exit and floods of prints are contained, and a file runs
    in a process of its own. It is not a sandbox, though.
    """
    check_arguments(problem, timeout, seed)
    check_shape(shape)
    own = _own_lines(boards)
    with running(solution) as runner:
        choice = choose(runner, problem, shape, timeout)
        if choice.problems:
            check_tier(up_to, [it.key for it in choice.problems], seed)
        return judge(choice, problem, seed, up_to, own)[0]


def check_arguments(problem: Key | None, timeout: float, seed: int) -> None:
    if problem is not None:
        problem_for(problem)
    check_timeout(timeout)
    operator.index(seed)


def check_tier(up_to: str | None, problems: Iterable[Key], seed: int) -> None:
    if up_to not in (None, OWN):
        names = dict.fromkeys(name for key in problems for name in tiers_of(key, seed, None))
        if up_to not in names:
            raise ValueError(f"up_to must be one of {listed(map(repr, names))}, not {up_to!r}")


@lru_cache(maxsize=8)
def tiers_of(problem: Key, seed: int, up_to: str | None) -> Mapping[str, Sequence[Any]]:
    """Those after `up_to` are dropped, if this problem has it."""
    if up_to is None:
        return problem_for(problem).tiers(seed)
    tiers = tiers_of(problem, seed, None)
    return dict([*tiers.items()][: [*tiers, up_to].index(up_to) + 1])


def judge(
    choice: Choice,
    asked: Key | None,
    seed: int,
    up_to: str | None,
    own: Sequence[str] = (),
    *,
    is_hurried: bool = False,
) -> tuple[Report, float]:
    """Return the report, and a score from 0 to 1."""
    if choice.defect:
        board = (0, []) if asked in ON_MATRICES else BoardProblem.shown(cases.EXAMPLE)
        unloaded = failure(asked, board, choice.defect, choice.printed, [])
        return Report([unloaded], [], _notes=(*choice.runner.refusals, *choice.notes)), 0.0
    problems, notes, scores = choice.problems, list(choice.notes), []
    failures: list[Failure] = []
    tiers: list[Tier] = []
    for problem in problems:
        planned = {
            **tiers_of(problem.key, seed, up_to),
            **_own_tier(problem, own, is_alone=len(problems) == 1),
        }
        trial = Trial(problem, is_hurried=is_hurried)
        tiers += trial.run_tiers(planned)
        failures += trial.failures()
        scores.append(trial.score(planned))
        notes += _notes_on(problem, tiers)
    # The last problem is the furthest along.
    last = problems[-1]
    is_right = Report(
        [it for it in failures if it.problem == last.key],
        [it for it in tiers if it.problem == last.key],
    ).correct
    report = Report(
        failures,
        tiers,
        tuple(problem.label for problem in problems),
        last.advice() if is_right and not last.entry.delegates else None,
        choice.left_out,
        shape=last.shape.name if isinstance(last, BoardProblem) else "leetcode",
        _notes=(*choice.runner.refusals, *dict.fromkeys(notes)),
    )
    return report, fmean(scores)


def _notes_on(problem: Problem[Any], tiers: Sequence[Tier]) -> list[str]:
    label, notes = problem.label, []
    if problem.entry.delegates:
        notes.append(
            f"{label} hands the work to sudoku_dlx, so this says nothing of your own code."
        )
    first = next(tier for tier in tiers if tier.problem == problem.key)
    if not isinstance(problem, BoardProblem) or not problem.is_held:
        return notes
    if first.failed > first._timeouts and (shape := other_shape(problem)):
        notes.append(
            f"{label} has LeetCode's name, so it was given LeetCode's boards. It does work on "
            f'{shape.words}: to judge that, pass shape="{shape.name}" (or --shape {shape.name}).'
        )
    return notes


def _own_lines(boards: Iterable[Puzzle]) -> list[str]:
    if isinstance(boards, str | bytes | Grid):
        raise TypeError("boards must be a collection of boards; put a single one in a list")
    lines = []
    for index, board in enumerate(boards):
        if index == _MOST_BOARDS:
            raise ValueError(f"boards has a limit of {_MOST_BOARDS:,}")
        try:
            lines.append(cases.classic_line(board))
        except SudokuError as error:
            raise type(error)(f"boards[{index}]: {error}") from None
    return lines


def _own_tier(problem: Problem[Any], own: Sequence[str], *, is_alone: bool) -> cases.Tiers:
    """A board with no solution is fair for a validator only."""
    if own and not isinstance(problem, BoardProblem):
        raise ValueError(f"boards is for problems 36 and 37, not {problem.key!r}")
    usable = [line for line in own if problem.key == 36 or count_solutions(line, limit=1)]
    if is_alone and len(usable) < len(own):
        index = next(index for index, line in enumerate(own) if line not in usable)
        raise ValueError(f"boards[{index}] has no solution, and problem 37 promises one")
    return {OWN: usable} if usable else {}
