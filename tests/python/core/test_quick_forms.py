"""Each quick way in gives what the general reader gives, and leaves it all that is odd."""

import random

import numpy as np
import pytest

from boards import EXAMPLE, SOLVED, UNSOLVABLE, int_board, read, rows
from sudoku_dlx import BoardError, Grid, UnsolvableError, is_valid_sudoku, solve_sudoku


class Row(list):
    """No quick path takes a subclass."""


def outcome(call, board):
    try:
        return call(board), np.asarray(board, dtype=object).tolist()
    except (ValueError, TypeError) as error:
        return type(error), str(error)


@pytest.mark.parametrize("odd", [0, 4, 5, 10, -1, True, None, "4", ".", 4.0, np.int8(4)])
@pytest.mark.parametrize("cell", [0, 2, 80])
@pytest.mark.parametrize("cells", [list(EXAMPLE), np.ravel(int_board(EXAMPLE)).tolist()])
def test_sequences(cells, cell, odd):
    cells = [*cells[:cell], odd, *cells[cell + 1 :]]
    for call in (Grid, is_valid_sudoku, solve_sudoku):
        assert outcome(call, cells.copy()) == outcome(call, Row(cells))
        assert outcome(call, rows(cells)) == outcome(call, Row(rows(cells)))
    assert outcome(Grid, tuple(map(tuple, rows(cells)))) == outcome(Grid, Row(rows(cells)))


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "i8", "f4", "f8"])
@pytest.mark.parametrize("view", [np.copy, np.ravel, np.asfortranarray, np.flipud])
def test_arrays(view, dtype):
    board = view(np.array(int_board(EXAMPLE), dtype))
    assert Grid(board) == Grid(board.astype(int).tolist())
    solve_sudoku(board)
    assert (board == view(np.array(int_board(SOLVED)))).all()
    board = view(np.array(int_board(UNSOLVABLE), dtype))
    with pytest.raises(UnsolvableError):
        solve_sudoku(board)
    assert (board == view(np.array(int_board(UNSOLVABLE)))).all()


def test_arrays_whose_bytes_are_not_their_digits():
    solved = np.array(int_board(SOLVED))
    assert Grid(np.ma.array(solved, mask=np.array(int_board(EXAMPLE)) == 0)) == Grid(EXAMPLE)
    for board in (solved > 5, solved + 256, solved + 0.5):
        with pytest.raises(BoardError):
            is_valid_sudoku(board)


def test_drawn_text_with_a_slip_reads_as_a_file_of_it_does():
    chance, grid = random.Random(0), Grid(EXAMPLE)
    texts = [str(grid), "\n".join(rows(EXAMPLE)), "\r\n".join(map(" ".join, rows(EXAMPLE)))]
    assert [Grid(text) for text in texts] == [grid] * 3
    for text in texts * 1000:
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice([*"05.|-+ \n", ""]) + text[at + chance.randrange(2) :]
        try:
            line = Grid(text).to_line()
        except BoardError:
            continue
        assert read(text) == [line], text
