"""The first wrong step, and a verdict that can be used."""

import os
import pickle
import re
from pathlib import Path

import pytest

import attempts
from attempts import AMPLE
from boards import needs_processes, run_python
from mutants import RUNGS, is_true, mutants
from sudoku_dlx import practice
from sudoku_dlx.practice import ladder

pytestmark = pytest.mark.usefixtures("no_edits")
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
    assert (failure.kind == "not-in-place") == (name == "works_on_copy")
    assert pickle.loads(pickle.dumps(report)) == report
    assert "test box" not in report._repr_html_().partition("<details")[0]


@needs_processes
@pytest.mark.usefixtures("no_advice")
def test_the_steps_of_mutants_are_true(tmp_path):
    """SUDOKU_DLX_MUTANTS=1000 tries them all, and -s prints the figures."""
    wrong, stepped, false = 0, 0, []
    for source in mutants(int(os.environ.get("SUDOKU_DLX_MUTANTS", 40)), seed=0):
        (path := tmp_path / "a.py").write_text(source)
        report = practice.check(path, up_to="half filled", timeout=1, shape="leetcode")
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


@pytest.mark.parametrize("name", RUNGS)
def test_each_rung_is_placed_on_itself(name):
    report = practice.check(getattr(ladder, name), problem=37, up_to="one blank", timeout=AMPLE)
    assert f"like ladder.{name}." in report.advice


def test_dancing_links_that_loses_its_sizes_is_not_the_top():
    report = practice.check(LEARNERS / "dancing_links_sizes_not_restored.py", up_to="one blank")
    assert "top of the ladder" not in report.advice
    assert "sizes" in report.advice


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


@needs_processes
def test_the_variables_of_a_generator_that_was_closed_are_shown():
    """CPython 3.13 keeps pointers to them once they are freed. This allocator makes that fatal."""
    code = """
from sudoku_dlx import practice
def is_valid(board):
    return all(len(set(row)) == 1 for row in board for seen in [[7, 8]])
report = practice.check(is_valid, problem=36, shape="leetcode", timeout=60)
print(*report.failures[0].variables)
"""
    names = run_python(code, env=os.environ | {"PYTHONMALLOC": "debug"}).split()
    # Older Pythons report the closing too, so there the last frame is the function's own.
    assert names in (["row", "seen"], ["board"])
