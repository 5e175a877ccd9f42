"""generate's clues, score and technique."""

import re

import numpy as np
import pytest

from sudoku_dlx import generate, generate_many, has_unique_solution, rate
from sudoku_dlx._core import progress


def clues_of(puzzle):
    return np.count_nonzero(np.asarray(puzzle))


@pytest.mark.parametrize("clues", range(22, 82))
def test_every_clue_count(clues):
    puzzle = generate(seed=clues, clues=clues)
    assert clues_of(puzzle) == clues
    assert has_unique_solution(puzzle)


def test_a_range_of_clues_is_covered_from_end_to_end():
    puzzles = generate_many(200, seed=1, clues=(30, 36))
    assert {clues_of(puzzle) for puzzle in puzzles} == set(range(30, 37))
    assert puzzles[0] == generate(seed=1, clues=[30, 36])


@pytest.mark.parametrize(("size", "clues"), [(4, 5), (6, 14), (8, 30), (12, 80), (16, 150)])
def test_clues_at_other_sizes(size, clues):
    puzzle = generate(seed=0, size=size, clues=clues)
    assert clues_of(puzzle) == clues
    assert has_unique_solution(puzzle)


@pytest.mark.parametrize("clues", [32, 33])
@pytest.mark.parametrize(
    ("symmetry", "move"),
    [("quarter-turn", np.rot90), ("mirror", np.fliplr), ("diagonal", np.transpose)],
)
def test_everything_together(symmetry, move, clues):
    puzzle = generate(seed=2, symmetry=symmetry, clues=clues, score=(2, 4), difficulty="hard")
    givens = np.asarray(puzzle) > 0
    assert (givens == move(givens)).all()
    assert givens.sum() == clues
    assert 2.5 <= rate(puzzle).score <= 4


@pytest.mark.parametrize("score", [(1, 1), (1.5, 1.5), (2.3, 2.6), (4.5, 6), (7.5, 99)])
def test_scores(score):
    for puzzle in generate_many(5, seed=3, score=score):
        assert score[0] <= rate(puzzle).score <= score[1]


@pytest.mark.parametrize(
    "technique", ["last cell", "naked single", "x-wing", "unique rectangle", "dynamic chain"]
)
def test_techniques(technique):
    assert rate(generate(seed=4, technique=technique.title())).technique == technique


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"clues": 16}, "has 16 clues: ask for 17 to 81"),
        ({"clues": (82, 90)}, "has 82 to 90 clues: ask for 17 to 81"),
        ({"clues": (30, 25)}, "(low, high) in that order, not (30, 25)"),
        ({"clues": -1}, "clues must be 0 or more"),
        ({"clues": 30, "symmetry": "quarter-turn"}, "20 to 81, as a multiple of 4 or one more"),
        ({"clues": 15, "size": 6, "symmetry": "mirror"}, "8 to 36, as an even number"),
        ({"clues": 30, "technique": "last cell"}, "ask for 60 to 80"),
        ({"clues": 79, "difficulty": "hard"}, "ask for 17 to 77"),
        ({"technique": "guessing"}, 'technique must be "last cell", "hidden single"'),
        ({"technique": "x-wing", "score": (4, 5)}, "from 4.0 to 5.0: it scores 3.2"),
        ({"technique": "x-wing", "difficulty": "easy"}, 'difficulty "easy": it scores 3.2'),
        ({"score": (1.3, 1.4)}, "it scores 1.0, 1.2, 1.5, 1.7"),
        ({"score": (3, 4), "difficulty": "easy"}, "it scores 1.0 or 1.2"),
        ({"score": (1, float("nan"))}, "NaN"),
        ({"score": (1, 2), "size": 6}, "score is only for 9x9"),
    ],
)
def test_an_impossible_request_says_what_is_possible(request_, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        generate(**request_)


@pytest.mark.parametrize(
    "request_",
    [
        {"clues": 30.5},
        {"clues": "30"},
        {"score": "hard"},
        {"technique": ["x-wing"]},
        {"symmetry": True},
    ],
)
def test_bounds_of_the_wrong_type(request_):
    with pytest.raises(TypeError, match=f"{next(iter(request_))} must be"):
        generate(**request_)


def test_a_rare_request_shows_its_tries_until_the_timeout(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    with pytest.raises(TimeoutError):
        generate_many(2, seed=0, clues=17, timeout=0.5)
    assert re.search(r"Tried [\d,]+ grids, and found 0 of 2\n$", capsys.readouterr().err)
