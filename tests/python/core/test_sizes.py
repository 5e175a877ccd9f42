from xml.etree import ElementTree

import pytest

from boards import solves
from sudoku_dlx import BoardError, ConflictError, Grid, conflicts, count_solutions, shuffle, solve

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}


@pytest.mark.parametrize(("size", "box"), BOXES.items())
def test_each_size_solves_draws_and_reads_back(size, box):
    np = pytest.importorskip("numpy")
    full = solve([[0] * size] * size)
    assert (full.size, full.box) == (size, box)
    assert solves(full.to_line(), "." * size**2, box)
    assert solves(shuffle(full, seed=1).to_line(), "." * size**2, box)

    array = np.asarray(full).copy()
    array[::2, ::3] = 0
    puzzle = Grid(array)
    assert solves(solve(puzzle).to_line(), puzzle.to_line(), box)
    numbers = "\n".join(" ".join(f"{cell:2}" for cell in row) for row in array)
    for text in (puzzle.to_line(), str(puzzle), numbers, str(array.tolist())):
        assert Grid(text, box=box) == puzzle
    assert Grid(puzzle.to_board()) == Grid(array.ravel()) == eval(repr(puzzle)) == puzzle
    assert ElementTree.fromstring(puzzle.to_svg(candidates=True)).tag.endswith("svg")
    if size != 9:
        for text in (puzzle.to_line(), str(puzzle), numbers):
            with pytest.raises(BoardError, match="box="):
                Grid(text)


def test_the_empty_4x4_board():
    assert count_solutions([0] * 16) == 288


def test_boxes_follow_the_shape():
    line = "1....." + "......" + ".1...." + "." * 18
    wide, tall = Grid(line, box=(2, 3)), Grid(line, box=(3, 2))
    assert wide != tall
    assert conflicts(wide) == []
    assert [(conflict.unit, conflict.index) for conflict in conflicts(tall)] == [("box", 0)]
    with pytest.raises(ConflictError):
        solve(tall)
    with pytest.raises(ValueError, match="box must be"):
        Grid(line, box=(1, 6))
    with pytest.raises(BoardError, match='found "7", expected a digit from 1 to 6'):
        Grid("7" + line[1:], box=(2, 3))


def test_a_zero_among_letters():
    with pytest.raises(BoardError, match="could be a hexadecimal digit or a blank"):
        Grid("0123456789ABCDEF" + "." * 240, box=(4, 4))
    assert Grid("123456789ABCDEFG" + "0" * 240, box=(4, 4))[1, 0] == 0
    assert Grid("a" + "0" * 255, box=(4, 4))[0, 0] == 10
