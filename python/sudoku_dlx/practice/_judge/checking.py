"""Judging a solution."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sudoku_dlx._core.errors import SudokuError
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._core.wording import listed
from sudoku_dlx._native import Grid, count_solutions
from sudoku_dlx.practice._report.findings import OWN, Tier
from sudoku_dlx.practice._report.report import Failure, Report
from sudoku_dlx.practice._run.running import check_timeout, running

from . import cases
from .board_problem import BoardProblem
from .choosing import check_shape, choose, other_shape
from .problem import Problem
from .trial import Trial, failure

_MOST_BOARDS = 100_000


def check(
    solution: object,
    *,
    problem: int | None = None,
    seed: int = 0,
    timeout: float = 2.0,
    boards: Iterable[Puzzle] = (),
    shape: str | None = None,
    up_to: str | None = None,
) -> Report:
    """Judge a solution to LeetCode 36 or 37, and return a Report that draws itself in a notebook.

    `solution` is a class, an instance, a function, or the path of a file or notebook. `problem` is
    36 or 37, and `shape` is how the code wants its board: "leetcode", "zeros", "minus-ones",
    "nones", "array" or "line". Left out, both come from its names and from trying easy boards.

    `seed` picks the boards, `timeout` is the seconds allowed for each, and `boards` adds your own.
    `up_to` names the last tier to run.

    Endless loops, runaway recursion, sys.exit and floods of prints are contained, and a file runs
    in a process of its own. It is not a sandbox, though.
    """
    if problem not in (None, 36, 37):
        raise ValueError(f"problem must be 36, 37 or None, not {problem!r}")
    check_timeout(timeout)
    check_shape(shape)
    own = _own_lines(boards)
    with running(solution) as runner:
        choice = choose(runner, problem, shape, timeout)
        if choice.defect:
            board = BoardProblem.shown(cases.EXAMPLE)
            unloaded = failure(problem, board, choice.defect, choice.printed, [])
            return Report([unloaded], [], _notes=choice.notes)
        problems, notes = choice.problems, list(choice.notes)
        planned = cut_at(up_to, [problem.tiers(seed) for problem in problems])
        failures: list[Failure] = []
        tiers: list[Tier] = []
        for one, generated in zip(problems, planned, strict=True):
            trial = Trial(one)
            tiers += trial.run_tiers(
                {**generated, **_own_tier(one, own, is_alone=len(problems) == 1)}
            )
            failures += trial.failures()
            notes += _notes_on(one, tiers, is_shape_given=bool(shape))
        # The last problem is the furthest along.
        last = problems[-1]
        is_right = Report([it for it in failures if it.problem == last.key], []).correct
        advice = last.advice(failures) if is_right and not last.entry.delegates else None
    return Report(
        failures,
        tiers,
        tuple(problem.entry.label for problem in problems),
        advice,
        choice.left_out,
        shape=last.shape.name if isinstance(last, BoardProblem) else "leetcode",
        _notes=tuple(dict.fromkeys(notes)),
        _delegates=any(problem.entry.delegates for problem in problems),
    )


def cut_at(up_to: str | None, problems: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Drop the tiers after the one named, from whichever problem has it."""
    names = [name for tiers in problems for name in tiers]
    if up_to not in (None, OWN, *names):
        raise ValueError(f"up_to must be one of {listed(map(repr, names))}, not {up_to!r}")
    ends = ([*tiers].index(up_to) + 1 if up_to and up_to in tiers else None for tiers in problems)
    return [dict([*tiers.items()][:end]) for tiers, end in zip(problems, ends, strict=True)]


def _notes_on(problem: Problem[Any], tiers: Sequence[Tier], *, is_shape_given: bool) -> list[str]:
    label, notes = problem.entry.label, []
    if problem.entry.delegates:
        notes.append(
            f"{label} hands the work to sudoku_dlx, so this says nothing of your own code."
        )
    first = next(tier for tier in tiers if tier.problem == problem.key)
    was_held = isinstance(problem, BoardProblem) and not problem.earlier and not is_shape_given
    if (
        isinstance(problem, BoardProblem)
        and was_held
        and first.failed > first._timeouts
        and (shape := other_shape(problem))
    ):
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


def _own_tier(problem: Problem[Any], own: list[str], *, is_alone: bool) -> cases.Tiers:
    """A board with no solution is fair for a validator only."""
    usable = [line for line in own if problem.key == 36 or count_solutions(line, limit=1)]
    if is_alone and len(usable) < len(own):
        index = next(index for index, line in enumerate(own) if line not in usable)
        raise ValueError(f"boards[{index}] has no solution, and problem 37 promises one")
    return {OWN: usable} if usable else {}
