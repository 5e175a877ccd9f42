import array
import copy

import numpy as np
import pandas as pd
import pytest

from boards import EXAMPLE, SOLVED, board, int_board, rows
from sudoku_dlx import BoardError, Grid, solve

FORMS = [
    EXAMPLE.encode(),
    EXAMPLE.replace(".", "0"),
    board(EXAMPLE),
    rows(EXAMPLE),
    list(EXAMPLE),
    tuple(map(tuple, int_board(EXAMPLE))),
    np.array(int_board(EXAMPLE), "f4"),
    np.array(board(EXAMPLE)).ravel(),
    [list(row) for row in np.array(int_board(EXAMPLE))],
    pd.DataFrame(int_board(EXAMPLE)),
    array.array("b", np.ravel(int_board(EXAMPLE))),
    Grid(EXAMPLE),
]


@pytest.mark.parametrize("puzzle", FORMS, ids=range(len(FORMS)))
def test_every_form_gives_the_same_grid(puzzle):
    assert Grid(puzzle).to_line() == EXAMPLE
    assert len({Grid(puzzle), Grid(EXAMPLE)}) == 1


def test_views_of_a_grid():
    grid = Grid(EXAMPLE)
    assert (grid.size, grid.box) == (9, (3, 3))
    assert (grid[0, 1], grid[0, 2], grid[-1, -1]) == (3, 0, 9)
    assert grid.to_board() == board(EXAMPLE)
    assert np.asarray(grid).tolist() == int_board(EXAMPLE)
    assert np.asarray(grid, dtype=float).dtype == float
    assert eval(repr(grid)) == Grid(str(grid)) == copy.deepcopy(grid) == grid
    assert grid != EXAMPLE


def test_givens_are_kept_but_not_compared():
    puzzle = Grid(EXAMPLE)
    solution = solve(puzzle)
    assert puzzle.givens is puzzle
    assert solution.givens == Grid(solution).givens == puzzle
    assert solution == Grid(SOLVED)
    assert hash(solution) == hash(Grid(SOLVED))


def test_misuse():
    grid = Grid(EXAMPLE)
    with pytest.raises(IndexError, match=r"grid\[9, 0\]"):
        grid[9, 0]
    with pytest.raises(TypeError, match=r"grid\[row, col\]"):
        grid[3]
    with pytest.raises(AttributeError):
        grid.size = 4
    for thing in (None, 5, {1: 2}, np.int64(5), iter(EXAMPLE)):
        with pytest.raises(TypeError, match="a puzzle must be"):
            Grid(thing)
    with pytest.raises(BoardError, match="solve_many takes a batch"):
        Grid(np.zeros((100, 81)))
    with pytest.raises(BoardError, match=r"board\[80\] is 0.5"):
        Grid(np.array([0] * 80 + [0.5]))
