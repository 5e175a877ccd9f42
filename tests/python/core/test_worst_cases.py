"""Boards on which a depth-first search gets lost. Work is counted here, and timed in benches/."""

from itertools import islice
from pathlib import Path

import pytest

from boards import solves
from sudoku_dlx import (
    Status,
    _native,
    count_solutions,
    has_unique_solution,
    shuffle,
    solutions,
    solve,
    solve_many,
)

LINES = (Path(__file__).parents[1] / "traps.tsv").read_text().splitlines()[1:]
TRAPS = [(line, int(count)) for line, count in map(str.split, LINES)]


@pytest.mark.parametrize("engine", ["dlx", "auto"])
@pytest.mark.parametrize(("line", "count"), TRAPS)
def test_traps_and_their_shuffles_take_little_work(line, count, engine):
    for puzzle in (line, *(shuffle(line, seed=seed).to_line() for seed in range(30))):
        _, guesses, nodes = _native.effort(puzzle, engine)
        assert guesses + nodes < 50_000
        assert count_solutions(puzzle, limit=2, engine=engine) == count
        found = [grid.to_line() for grid in islice(solutions(puzzle, engine=engine), 15)]
        assert len(set(found)) == len(found) == (15 if count else 0)
        assert all(solves(solution, puzzle) for solution in found)
        assert found[:1] == ([solve(puzzle, engine=engine).to_line()] if count else [])


@pytest.mark.parametrize(
    "line",
    [
        "638.......4......9........4......6........3..8........17...8.......4......2...8..",
        "269..............55.....1...3.....5.6.1....9...........2...9...4......2.......56.",
    ],
)
def test_restarts_are_not_misled_by_old_failures(line):
    _, guesses, nodes = _native.effort(line, "dlx")
    assert guesses + nodes < 10_000
    assert count_solutions(line) == 0


def test_traps_in_a_batch():
    expected = [Status.MULTIPLE if count else Status.UNSOLVABLE for _, count in TRAPS]
    assert solve_many([line for line, _ in TRAPS], unique=True).status == expected


def test_large_boards(data):
    for number, line in enumerate((data / "puzzles/25x25.txt").read_text().splitlines()):
        puzzle = shuffle(list(map(int, line.split())), seed=number)
        assert solves(solve(puzzle, timeout=120).to_line(), puzzle.to_line(), (5, 5))
        if number < 5:
            found = [grid.to_line() for grid in islice(solutions(puzzle), 20)]
            assert len(set(found)) == 20
            assert not has_unique_solution(puzzle)
