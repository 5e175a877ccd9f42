"""Each technique has a board in techniques.tsv, with the exact step that a hint must hold.

The rarest patterns are planted, by rubbing out the false pencil marks listed under "erased".
"""

import csv
from pathlib import Path

import pytest

from pictures import pictures
from sudoku_dlx import _native, candidates, hint, solve
from sudoku_dlx._play.marking import marks_for

LINES = (Path(__file__).parent / "techniques.tsv").read_text().splitlines()
CASES = {row["technique"]: row for row in csv.DictReader(LINES, delimiter="\t", restval="")}


def marks(text):
    return tuple((int(mark[1]) - 1, int(mark[3]) - 1, int(mark[5])) for mark in text.split())


def step_of(case):
    kept = [[set(cell) for cell in row] for row in candidates(case["board"])]
    for row, col, digit in marks(case["erased"]):
        kept[row][col].remove(digit)
    return hint(case["board"], marks=kept if case["erased"] else None)[int(case["steps before"])]


def test_every_technique_has_a_board():
    # No board is known where an x-cycle comes before a link fish. Its board is in chains.rs.
    assert sorted([*CASES, "x-cycle"]) == sorted(_native.technique_names())


@pytest.mark.parametrize("technique", CASES)
def test_the_step_is_the_one_expected_and_is_true(technique):
    case = CASES[technique]
    step, solution = step_of(case), solve(case["board"])
    assert (step.technique, step.score) == (technique, float(case["score"]))
    assert step.placements == marks(case["placements"])
    assert step.eliminations == marks(case["eliminations"])
    assert str(step) == case["sentence"]
    assert all(solution[row, col] == digit for row, col, digit in step.placements)
    assert all(solution[row, col] != digit for row, col, digit in step.eliminations)


def groups(row, col, digit):
    """The sets of candidates, of which exactly one is true, that this one is in."""
    return {
        ("cell", row, col),
        ("row", row, digit),
        ("col", col, digit),
        ("box", row // 3, col // 3, digit),
    }


@pytest.mark.parametrize("technique", CASES)
def test_chains_have_arrows_that_hold_in_the_solution(technique):
    case = CASES[technique]
    step, solution = step_of(case), solve(case["board"])
    arrows = step._scene.step["arrows"]
    is_chain = "suppose" in str(step) or " is not in " in str(step) or "cycle" in technique
    assert bool(arrows) == ('class="arrows"' in pictures(step)[0]) == is_chain

    def is_true(end):
        return any(solution[row, col] == digit for row, col, digit in end)

    for tails, tips, is_strong in arrows:
        assert set.intersection(*(groups(*mark) for mark in tails + tips))
        if is_strong:
            causes = [mark for end, to, strong in arrows if strong and to == tips for mark in end]
            assert is_true(causes + tips)
        else:
            assert not (is_true(tails) and is_true(tips))
    # Each arrow starts where the argument has already been.
    reached = [arrows[0][0]] if arrows else []
    for tails, tips, _ in arrows:
        assert tails in reached or "every case" in str(step)
        reached.append(tips)


def test_an_aligned_exclusion_draws_its_base_apart_from_the_cells_that_see_it():
    drawn = marks_for(step_of(CASES["aligned triple exclusion"])._scene)
    assert {*drawn.shaded} == {(3, 3), (3, 4), (3, 5)}
    assert {mark[:2] for mark in drawn.pattern} == {(3, 8), (4, 4), (5, 5)}
