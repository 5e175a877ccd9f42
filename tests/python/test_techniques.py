"""Each technique has a board in techniques.tsv, with the exact step that a hint must hold."""

import csv
from pathlib import Path

import pytest

from sudoku_dlx import _native, hint, solve

LINES = (Path(__file__).parent / "techniques.tsv").read_text().splitlines()
CASES = {row["technique"]: row for row in csv.DictReader(LINES, delimiter="\t")}


def marks(text):
    return tuple((int(mark[1]) - 1, int(mark[3]) - 1, int(mark[5])) for mark in text.split())


def test_every_technique_has_a_board():
    assert sorted(CASES) == sorted(_native.technique_names())


@pytest.mark.parametrize("technique", CASES)
def test_the_step_is_the_one_expected_and_is_true(technique):
    case = CASES[technique]
    step, solution = hint(case["board"])[int(case["steps before"])], solve(case["board"])
    assert (step.technique, step.score) == (technique, float(case["score"]))
    assert step.placements == marks(case["placements"])
    assert step.eliminations == marks(case["eliminations"])
    assert str(step) == case["sentence"]
    assert all(solution[row, col] == digit for row, col, digit in step.placements)
    assert all(solution[row, col] != digit for row, col, digit in step.eliminations)
