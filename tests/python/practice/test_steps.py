"""The first wrong step, and a verdict that can be used."""

import os
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE
from boards import needs_processes, needs_speed
from mutants import RUNGS, is_true, mutants
from sudoku_dlx import practice
from sudoku_dlx.practice import ladder

LEARNERS = Path(__file__).parents[1] / "learners"


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("box_origin", 29, "returned False for 2 at board[3][2], though every digit so far"),
        ("never_tries_nine", 15, "backed up from board[1][0] without trying 9"),
        ("return_false_too_deep", 15, "without trying 7"),
        ("set_not_restored", 33, "backed up from board[8][0] without trying 2"),
        ("works_on_copy", 3, "passed on a copy of the board"),
        ("valid_box_index", 11, "returned False, but no digit repeats"),
        ("valid_early_true", 13, "returned True, but"),
        ("valid_set_not_reset", 12, "returned False, but no digit repeats"),
    ],
)
def test_each_slip_is_shown_on_its_line(name, line, words):
    path, up_to = LEARNERS / f"slip_{name}.py", "pairs of cells" if "valid" in name else "example"
    report = practice.check(path, timeout=AMPLE, up_to=up_to)
    failure = report.failures[0]
    assert (bool(report), report.correct, failure.line) == (False, False, line)
    assert failure.step.startswith(f"Line {line} ")
    assert words in failure.step
    assert str(report).splitlines()[2] == failure.step
    assert re.search(rf"^> +{line}  ", str(report), re.MULTILINE)
    assert path.read_text().splitlines()[line - 1].strip() in str(report)
    assert ("half undone" in str(failure.cause)) == (name == "set_not_restored")
    assert (failure.kind == "not-in-place") == (name == "works_on_copy")
    assert pickle.loads(pickle.dumps(report)) == report
    assert "test box" not in report._repr_html_().partition("<details")[0]


@needs_processes
def test_the_steps_of_mutants_are_true(tmp_path):
    """SUDOKU_DLX_MUTANTS=1000 tries them all, and -s prints the figures."""
    wrong, stepped, false = 0, 0, []
    for source in mutants(int(os.environ.get("SUDOKU_DLX_MUTANTS", 40)), seed=0):
        (path := tmp_path / "a.py").write_text(source)
        report = practice.check(path, up_to="half filled", timeout=1)
        if not report.correct:
            wrong, stepped = wrong + 1, stepped + bool(report.failures[0].step)
        false += [
            (it.step, source) for it in report.failures if it.step and not is_true(source, it)
        ]
    print(f"{stepped} of {wrong} wrong mutants got a step")
    assert false == []
    assert stepped >= 0.9 * wrong > 20


def test_writing_first_and_testing_after_is_not_blamed():
    def solve(board):
        for r, c in attempts.CELLS:
            if board[r][c] == ".":
                for digit in "12345678":
                    board[r][c] = digit
                    if attempts.distinct(attempts.units(board)) and solve(board):
                        return True
                board[r][c] = "."
                return False
        return True

    (failure,) = practice.check(solve, up_to="one blank", timeout=AMPLE).failures
    assert "without trying 9" in failure.step


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("in_row.add(digit); in_box.add(digit)", "avoids the givens, but not its own guesses"),
        ("[unit.add(digit) for unit in units]; in_column.clear()", "Columns are never checked"),
    ],
)
def test_a_column_that_forgets_its_guesses_is_still_checked(slip, cause, tmp_path):
    source = Path(ladder.__file__).read_text().partition("def sets")[2].partition("\ndef ")[0]
    source = source.replace("for unit in units:\n                    unit.add(digit)", slip)
    (path := tmp_path / "a.py").write_text("def solve" + source.replace(".remove(", ".discard("))
    (failure,) = practice.check(path, up_to="half filled", timeout=AMPLE).failures
    assert cause in failure.cause
    assert "but its column already has" in failure.step


@pytest.mark.parametrize("name", RUNGS)
def test_each_rung_is_placed_on_itself(name):
    report = practice.check(getattr(ladder, name), problem=37, up_to="one blank", timeout=AMPLE)
    assert f"like ladder.{name}." in report.advice


def test_dancing_links_that_loses_its_sizes_is_not_the_top():
    report = practice.check(LEARNERS / "dancing_links_sizes_not_restored.py", up_to="one blank")
    assert "top of the ladder" not in report.advice
    assert "sizes" in report.advice


@needs_processes
def test_a_busy_machine_changes_neither_advice_nor_verdict():
    def judge():
        report = practice.check(LEARNERS / "ints_zero_blank.py", up_to="example", timeout=0.6)
        return report.correct, report.advice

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


def test_a_test_whose_false_means_yes_is_not_blamed():
    def is_used(board, r, c, digit):
        return digit not in attempts.options(board, r, c)

    def solve(board):
        for r, c in attempts.CELLS:
            if board[r][c] == ".":
                for digit in "123456789":
                    if not is_used(board, r, c, digit) and digit != "9":
                        board[r][c] = digit
                        return solve(board)
                return False

    assert "without trying 9" in practice.check(solve, up_to="one blank").failures[0].step


def test_a_loop_that_picks_cells_at_random_is_stuck_too():
    def solve(board):
        while any("." in row for row in board):
            r, c = chance.choice(attempts.CELLS)
            if board[r][c] == "." and len(digits := attempts.options(board, r, c)) == 1:
                board[r][c] = digits[0]

    chance = random.Random(0)
    report = practice.check(solve, timeout=0.3, shape="leetcode")
    assert (report.correct, report.advice) == (False, None)
    assert "starts a loop" in report.failures[0].step


def test_a_brute_force_gets_no_advice():
    def solve(board):
        sum(1 for _ in range(10**9))

    assert practice.check(solve, timeout=0.05, shape="leetcode").advice is None
