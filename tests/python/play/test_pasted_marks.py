"""Hints from pencil marks as programs and forums print them."""

from pathlib import Path

import pytest

from boards import EXAMPLE, HARD, rows
from command import run
from sudoku_dlx import (
    BoardError,
    MistakeError,
    MultipleSolutionsError,
    Variant,
    candidates,
    explain,
    hint,
    solve,
)

SAMPLE = Path(__file__).parents[1] / "misread/pencil_marks_for_a_hint.txt"


def cells_of(puzzle):
    marks = [cell for row in candidates(puzzle) for cell in row]
    return [set(map(str, cell)) or {given} for cell, given in zip(marks, puzzle, strict=True)]


def as_groups(cells):
    return "\n".join(" ".join("".join(sorted(cell)) for cell in row) for row in rows(cells))


def as_places(cells):
    return "".join(digit if digit in cell else "." for cell in cells for digit in "123456789")


def test_the_sample_gets_a_true_hint_from_the_function_and_the_command():
    text = SAMPLE.read_text()
    steps = hint(text)
    ((row, col, digit),) = steps[-1].placements
    assert solve(Variant.from_text(text))[row, col] == digit
    assert run("hint", SAMPLE) == (0, [" ".join(map(str, steps))], "")


@pytest.mark.parametrize("written", [as_groups, as_places])
def test_marks_stand_for_the_position(written):
    for puzzle in (EXAMPLE, HARD):
        text = written(cells_of(puzzle))
        assert (
            hint(text)[0]
            == hint(text.encode())[0]
            == hint(puzzle, marks=text)[0]
            == hint(puzzle)[0]
        )
    cells, first = cells_of(HARD), explain(HARD)[0]
    for row, col, digit in first.eliminations:
        cells[9 * row + col].remove(str(digit))
    assert hint(written(cells))[0] == explain(HARD)[1]


def test_marks_that_give_no_hint_say_why():
    cells = cells_of(EXAMPLE)
    cells[2] = {"1", "2"}
    with pytest.raises(MistakeError, match="lack the right digit at r1c3"):
        hint(as_groups(cells))
    with pytest.raises(BoardError, match=r"^found '99' for r9c9, expected different digits"):
        hint(as_groups([*cells[:80], "99"]))
    with pytest.raises(BoardError, match="as marks="):
        hint(as_groups(cells), EXAMPLE)
    with pytest.raises(MultipleSolutionsError, match="as marks="):
        hint("123456789" * 81)
