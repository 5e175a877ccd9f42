import json
import re

import pytest

from boards import CLASHING, EXAMPLE, HARD, SOLVED, TWO_SOLUTIONS, UNSOLVABLE
from pictures import pictures
from sudoku_dlx import (
    BoardError,
    ConflictError,
    Explanation,
    Grid,
    MultipleSolutionsError,
    Rating,
    UnsolvableError,
    explain,
    generate_many,
    hint,
    rate,
    solve,
)


def checked_steps(puzzle):
    """Check every step against the true solution, and that together they finish the grid."""
    puzzle, solution, steps = Grid(puzzle), solve(puzzle), explain(puzzle)
    placed = [placement for step in steps for placement in step.placements]
    blanks = [(row, col) for row in range(9) for col in range(9) if not puzzle[row, col]]
    assert sorted(placed) == [(row, col, solution[row, col]) for row, col in blanks]
    for step in steps:
        assert step.placements or step.eliminations
        assert all(solution[row, col] != digit for row, col, digit in step.eliminations)
    return steps


def test_steps_are_true_and_worded_on_generated_puzzles():
    for puzzle in [HARD, *generate_many(600, seed=3, difficulty="diabolical")]:
        steps = checked_steps(puzzle)
        hardest = max(steps, key=lambda step: step.score)
        assert rate(puzzle) == Rating(hardest.score, "diabolical", hardest.technique)
        for step in steps:
            named = {
                (int(row) - 1, int(col) - 1) for row, col in re.findall(r"r(\d)c(\d)", str(step))
            }
            assert {change[:2] for change in step.placements + step.eliminations} <= named


def test_ratings_agree_with_sukaku_explainer(data):
    records = [line.split() for line in (data / "puzzles/rated.txt").read_text().splitlines()]
    scores = [
        (max(step.score for step in checked_steps(puzzle)), float(theirs))
        for _, puzzle, theirs in records[::2]
    ]
    for low, high, share in [(0, 4.4, 0.99), (4.5, 7.0, 0.90), (7.1, 12, 0.65)]:
        exact = [ours == theirs for ours, theirs in scores if low <= theirs <= high]
        assert sum(exact) >= share * len(exact) > 0, (low, high)
    limits = (1.5, 2.5, 5)
    same_band = [all((a < limit) == (b < limit) for limit in limits) for a, b in scores]
    assert sum(same_band) >= 0.97 * len(same_band)


def test_generate_accepts_the_score_of_every_step():
    puzzles = [HARD, *generate_many(200, seed=5, difficulty="diabolical")]
    seen = {(step.technique, step.score) for puzzle in puzzles for step in explain(puzzle)}
    assert len(seen) > 50
    for technique, score in sorted(seen):
        # An impossible request raises ValueError, even for no puzzles.
        assert generate_many(0, technique=technique, score=(score, score)) == []
    with pytest.raises(ValueError, match="it scores"):
        generate_many(0, technique="x-wing", score=(3.4, 3.4))


def test_ratings():
    assert rate(EXAMPLE) == Rating(1.2, "easy", "hidden single")
    assert rate("." + SOLVED[1:]) == Rating(1.0, "easy", "last cell")
    assert rate(SOLVED) == Rating(0.0, "easy", "none")
    assert rate(HARD).technique == "contradiction"


def test_a_hint_ends_with_the_next_digit():
    (step,) = hint("." + SOLVED[1:])
    assert (step.placements, step.eliminations) == (((0, 0, 5),), ())
    assert str(step) == "Last cell: box 1 has one blank left and lacks 5, so r1c1 is 5."
    steps = hint(HARD)
    assert steps == explain(HARD)[: len(steps)]
    assert [bool(step.placements) for step in steps] == [False] * (len(steps) - 1) + [True]
    assert len(hint(SOLVED)) == len(explain(SOLVED)) == 0


@pytest.mark.parametrize("function", [rate, hint, explain])
def test_a_puzzle_needs_exactly_one_solution(function):
    for puzzle, error in [
        (TWO_SOLUTIONS, MultipleSolutionsError),
        (UNSOLVABLE, UnsolvableError),
        (CLASHING, ConflictError),
        ([0] * 16, BoardError),
    ]:
        with pytest.raises(error):
            function(puzzle)


def test_an_explanation_draws_its_steps_within_a_megabyte():
    steps = Explanation([*explain(HARD), *explain(HARD)[:60]])
    html = steps._repr_html_()
    assert html.count("<li>") == len(steps)
    assert 60 < len(pictures(steps)) < len(steps)
    assert f"only the hardest {len(pictures(steps))} steps" in html
    assert len(json.dumps([html, repr(steps)])) < 1_000_000
    assert pictures(max(steps, key=lambda step: step.score))[0] in pictures(steps)
    assert "only the hardest" not in steps[:20]._repr_html_()
