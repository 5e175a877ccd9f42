import hashlib
import os
import random

import numpy as np
import pytest

from boards import EXAMPLE, SOLVED, run_python
from sudoku_dlx import (
    Grid,
    count_solutions,
    generate,
    generate_many,
    has_unique_solution,
    rate,
    shuffle,
    solve,
)

MOVES = {
    "rotational": lambda cells: np.rot90(cells, 2),
    "quarter-turn": np.rot90,
    "mirror": np.fliplr,
    "diagonal": np.transpose,
}


@pytest.mark.parametrize("size", [4, 6, 8, 9, 12, 16])
def test_puzzles_are_unique_and_up_to_9x9_minimal(size):
    for puzzle in generate_many(20 if size <= 9 else 3, seed=size, size=size):
        assert puzzle.size == size
        assert count_solutions(puzzle, limit=2, engine="dlx") == 1
        cells = np.asarray(puzzle).ravel()
        for given in np.flatnonzero(cells) if size <= 9 else ():
            fewer = np.where(np.arange(size * size) == given, 0, cells)
            assert count_solutions(fewer, limit=2, engine="dlx") == 2


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.parametrize(
    "kind",
    [{"size": size} for size in (4, 6, 12)]
    + [{"difficulty": band} for band in ("easy", "medium", "hard", "diabolical")],
)
def test_symmetry_and_difficulty(symmetry, kind):
    for puzzle in generate_many(5, seed=1, symmetry=symmetry, **kind):
        givens = np.asarray(puzzle) > 0
        assert (givens == MOVES[symmetry](givens)).all()
        assert has_unique_solution(puzzle)
        assert "size" in kind or rate(puzzle).difficulty == kind["difficulty"]


def test_a_seed_gives_the_same_puzzles_for_good():
    """If this fails, users' seeds have changed meaning. Fix the code, not the test."""
    assert generate(seed=1).to_line() == (
        "...9.....9...4.6.12......986..5..7..85..6.....34.....6...82...3.4....2...8.1.5..."
    )
    puzzles = [
        puzzle
        for size in (4, 6, 8, 9, 12, 16)
        for symmetry in (None, *MOVES)
        for puzzle in generate_many(3, seed=-(2**70), size=size, symmetry=symmetry)
    ]
    lines = "".join(grid.to_line() + shuffle(grid, seed=7).to_line() for grid in puzzles)
    assert hashlib.sha256(lines.encode()).hexdigest()[:16] == "241834c259f871ac"


def test_threads_and_count_do_not_change_the_puzzles():
    puzzles = generate_many(200, seed=5, threads=1)
    assert len(set(puzzles)) == 200
    assert generate_many(100, seed=5, threads=7) == puzzles[:100]
    assert generate(seed=np.int64(5)) == puzzles[0]
    assert generate_many(0) == []


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_without_a_seed_each_call_differs_even_after_a_fork():
    code = """
import os
from sudoku_dlx import generate
print(generate().to_line(), flush=True)
if os.fork(): os.wait()
print(generate().to_line())
"""
    assert len(set(run_python(code).split())) == 3
    state = random.getstate()
    assert shuffle(EXAMPLE) != shuffle(EXAMPLE)
    assert generate() != generate()
    assert random.getstate() == state


def test_one_seed_shuffles_puzzle_and_solution_alike():
    for seed in range(20):
        puzzle = shuffle(EXAMPLE, seed=seed)
        assert puzzle != Grid(EXAMPLE)
        assert solve(puzzle) == shuffle(SOLVED, seed=seed)
        assert shuffle(solve(EXAMPLE), seed=seed).givens == puzzle


def test_what_cannot_be_done_is_said():
    for wrong, message in [
        ({"size": 25}, "size must be 4, 6, 8, 9, 12 or 16"),
        ({"size": 6, "difficulty": "easy"}, "only for 9x9"),
        ({"difficulty": "evil"}, 'difficulty must be "easy"'),
        ({"symmetry": "radial"}, 'symmetry must be "rotational"'),
    ]:
        with pytest.raises(ValueError, match=message):
            generate(**wrong)
    with pytest.raises(TypeError, match="seed must be an integer"):
        generate(seed="abc")
    with pytest.raises(TimeoutError):
        generate(size=16, timeout=0)


def test_progress(capsys):
    generate_many(30, progress=True)
    assert "30/30" in capsys.readouterr().err
