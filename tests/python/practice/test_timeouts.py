"""Telling slow from stuck, and what a call that never finished may be taken to show."""

import gc
import random
import subprocess
import sys
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE
from boards import needs_processes, needs_speed
from sudoku_dlx import practice
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._problems import matrices
from sudoku_dlx.practice._problems.sudoku import cases
from sudoku_dlx.practice._problems.sudoku.board_problem import BoardProblem

pytestmark = pytest.mark.usefixtures("no_edits")
LEARNERS = Path(__file__).parents[1] / "learners"


@pytest.fixture
def impatient_on(monkeypatch):
    """On these boards a watched call runs out of seconds before lines, as on a slow machine."""
    lines, watch = set(), BoardProblem.watch

    def brief_watch(self, line, watching):
        return self.call(line, watching, 0.01) if line in lines else watch(self, line, watching)

    monkeypatch.setattr(BoardProblem, "watch", brief_watch)
    return lines


@needs_processes
def test_a_busy_machine_changes_no_advice_verdict_or_mark():
    def judge():
        report = practice.check(LEARNERS / "ints_zero_blank.py", up_to="example", timeout=0.6)
        marks = practice.grade([LEARNERS / "slow_and_wrong.py"], up_to="empty and full")
        return report.correct, report.advice, marks["score"]

    quiet = judge()
    command = [
        sys.executable,
        "-c",
        "import time\nend = time.time() + 120\nwhile time.time() < end: 0",
    ]
    rivals = [subprocess.Popen(command) for _ in range(8)]
    try:
        assert judge() == quiet
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert quiet[0]


@needs_speed
def test_slow_is_correct_and_stuck_is_not():
    slow = practice.check(attempts.naive, problem=37, timeout=0.5)
    assert (bool(slow), slow.correct, slow.failures[0].step) == (False, True, None)
    stuck = practice.check(LEARNERS / "singles_only.py", timeout=0.2)
    assert (stuck.correct, stuck.failures[0].line) == (False, 3)


@pytest.mark.parametrize("is_machine_slow", [False, True])
@pytest.mark.usefixtures("brief_replays")
def test_a_loop_that_picks_cells_at_random_is_stuck_too(is_machine_slow, impatient_on):
    def solve(board):
        while any("." in row for row in board):
            r, c = chance.choice(attempts.CELLS)
            if board[r][c] == "." and len(digits := attempts.options(board, r, c)) == 1:
                board[r][c] = digits[0]

    chance = random.Random(0)
    if is_machine_slow:
        impatient_on.add(cases.NEEDS_A_GUESS)
    report = practice.check(solve, timeout=0.3, shape="leetcode")
    assert (report.correct, report.advice) == (False, None)
    assert "starts a loop" in report.failures[0].step


def test_a_slow_board_does_not_hide_a_stuck_one():
    def solve(board):
        if board[0] == ["."] * 9:
            sum(1 for _ in range(10**9))
        attempts.singles_for_ever(board)

    report = practice.check(solve, timeout=0.4, shape="leetcode", up_to="half filled")
    (failure,) = report.failures
    assert (report.correct, report.advice) == (False, None)
    assert "that needs one guess" in failure.message


def test_a_slow_matrix_does_not_hide_a_stuck_one():
    slow = matrices.langford(3)

    def exact_cover(items, options):
        if len(options) == len(slow.options) and items == slow.items:
            sum(1 for _ in range(10**9))
        while items > 50:
            pass
        return ladder.exact_cover(items, options)

    report = practice.check(exact_cover, problem="exact-cover", timeout=0.4)
    failure, slow_one = report.failures
    assert "Langford pairs" in slow_one.tiers
    assert not report.correct
    assert "starts a loop" in failure.step


@pytest.mark.parametrize("solve", [attempts.singles_only, attempts.singles_for_ever])
def test_few_placements_on_an_unfinished_puzzle_earn_no_advice(solve, impatient_on):
    impatient_on.update(cases.SEVENTEEN_CLUES[1:2] * (solve is attempts.singles_for_ever))
    report = practice.check(solve, problem=37, timeout=AMPLE, up_to="example")
    assert (report.correct, report.advice) == (True, None)


def test_judged_code_is_not_kept_waiting_while_the_callers_objects_are_collected():
    def validate(board):
        is_collected.append(any(it is callers for it in gc.get_objects()))
        return True

    callers, is_collected = [[]], []
    practice.check(validate, problem=36, shape="leetcode", timeout=AMPLE, up_to="examples")
    assert set(is_collected) == {False}
    assert any(it is callers for it in gc.get_objects())


@pytest.mark.usefixtures("brief_replays")
def test_a_brute_force_gets_no_advice():
    def solve(board):
        sum(1 for _ in range(10**9))

    assert practice.check(solve, timeout=0.05, shape="leetcode").advice is None
