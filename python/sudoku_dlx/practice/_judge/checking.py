"""Judging a solution."""

from collections.abc import Iterable

from sudoku_dlx._core.errors import SudokuError
from sudoku_dlx._core.types import Puzzle
from sudoku_dlx._native import Grid, count_solutions
from sudoku_dlx.practice._report.findings import OWN, Tier
from sudoku_dlx.practice._report.report import Failure, Report
from sudoku_dlx.practice._run.running import check_timeout, running

from . import cases
from .advice import advise
from .trial import Trial, failure

_MOST_BOARDS = 100_000
_TIERS = {36: cases.validator_tiers, 37: cases.solver_tiers}


def check(
    solution: object,
    *,
    problem: int | None = None,
    seed: int = 0,
    timeout: float = 2.0,
    boards: Iterable[Puzzle] = (),
) -> Report:
    """Judge a solution to LeetCode 36 or 37, and return a Report that draws itself in a notebook.

    `solution` is a class or instance with isValidSudoku or solveSudoku or both, a function, or the
    path of a file or notebook. `problem` is 36 or 37; left out, it comes from the names. `seed`
    picks the boards, `timeout` is the seconds allowed for each, and `boards` adds your own.

    Endless loops, runaway recursion, sys.exit and floods of prints are contained, and a file runs
    in a process of its own. It is not a sandbox, though.
    """
    if problem not in (None, *_TIERS):
        raise ValueError(f"problem must be 36, 37 or None, not {problem!r}")
    check_timeout(timeout)
    own = _own_lines(boards)
    with running(solution, problem) as runner:
        loaded = runner.load(timeout)
        if loaded.fault:
            return Report([failure(problem, cases.EXAMPLE, loaded.fault, loaded.printed, [])], [])
        lines = {
            number: _cases_for(number, seed, own, is_alone=len(loaded.judged) == 1)
            for number in loaded.judged
        }
        failures: list[Failure] = []
        tiers: list[Tier] = []
        for number in loaded.judged:
            trial = Trial(number, runner, timeout, loaded.divides)
            tiers += trial.run_tiers(lines[number])
            failures += trial.failures()
        advice = advise(runner, list(loaded.judged), failures, timeout)
    return Report(failures, tiers, tuple(loaded.judged.values()), advice, loaded.left_out)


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


def _cases_for(problem: int, seed: int, own: list[str], *, is_alone: bool) -> cases.Tiers:
    """A board with no solution is fair for a validator only."""
    usable = [line for line in own if problem == 36 or count_solutions(line, limit=1)]
    if is_alone and len(usable) < len(own):
        index = next(index for index, line in enumerate(own) if line not in usable)
        raise ValueError(f"boards[{index}] has no solution, and problem 37 promises one")
    return {**_TIERS[problem](seed), **({OWN: usable} if usable else {})}
