import json
import pickle
import random
import re
from itertools import product

import pytest

from boards import CLASHING, EXAMPLE, HARD, SOLVED, TWO_SOLUTIONS, UNSOLVABLE, board
from pictures import pictures
from sudoku_dlx import (
    BoardError,
    ConflictError,
    Grid,
    MistakeError,
    MultipleSolutionsError,
    UnsolvableError,
    candidates,
    explain,
    generate,
    generate_many,
    hint,
    mistakes,
    sheet,
    solve,
)

CELLS = list(product(range(9), range(9)))


def mistake(*arguments, **options):
    with pytest.raises(MistakeError) as caught:
        hint(*arguments, **options)
    return caught.value


def test_candidates():
    assert candidates(EXAMPLE)[0][:3] == [set(), set(), {1, 2, 4}]
    assert candidates([1] + [0] * 15)[1] == [{2, 3, 4}] * 2 + [{1, 2, 3, 4}] * 2


def test_mistakes():
    assert mistakes(EXAMPLE, EXAMPLE) == mistakes(EXAMPLE, SOLVED) == []
    assert mistakes(EXAMPLE, "1.1" + EXAMPLE[3:]) == [(0, 0), (0, 1), (0, 2)]
    assert mistakes(EXAMPLE, "..16" + "." * 77) == [(0, 2)]
    small = generate(seed=1, size=6)
    assert mistakes(small, solve(small).to_line()) == []
    with pytest.raises(MultipleSolutionsError):
        mistakes(TWO_SOLUTIONS, SOLVED)


def test_a_mistake_names_cells_and_no_digit():
    marks = candidates(EXAMPLE)
    marks[8][0] -= {3}
    error = mistake(EXAMPLE, "131" + EXAMPLE[3:], marks=marks)
    assert str(error) == (
        "a given was changed or erased at r1c1; the digit is wrong at r1c3"
        # The 1 at r1c1 does not account for this one.
        "; the marks lack the right digit at r9c1"
    )
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.cells) == (str(error), [(0, 0), (0, 2), (8, 0)])


def test_marks_erased_by_a_wrong_digit_are_not_blamed():
    assert mistake(EXAMPLE, UNSOLVABLE, marks=candidates(UNSOLVABLE)).cells == [(0, 2)]


@pytest.mark.parametrize(
    ("line", "kind"), [(UNSOLVABLE, UnsolvableError), (CLASHING, ConflictError)]
)
def test_an_unsolvable_board_blames_no_cell(line, kind):
    with pytest.raises(kind, match=r"hint\(puzzle, filled\)") as caught:
        hint(board(line))
    assert not re.search(r"r\dc\d|\[\d", str(caught.value))


def test_empty_and_stale_marks_say_nothing():
    for cell in (set(), None, "123456789", range(1, 10)):
        assert hint(HARD, marks=[[cell] * 9] * 9)[:3] == hint(HARD)[:3]


def test_following_hints_step_by_step_gives_the_explanation():
    puzzle = generate(seed=0, difficulty="diabolical")
    filled, marks = puzzle.to_board(), candidates(puzzle)
    for step in explain(puzzle):
        assert hint(puzzle, filled, marks=marks)[0] == step
        for row, col, digit in step.eliminations:
            marks[row][col] -= {digit}
        for row, col, digit in step.placements:
            filled[row][col] = str(digit)
    assert len(hint(puzzle, filled, marks=marks)) == 0


def test_steps_are_true_and_new_on_any_true_marks():
    rng, seen = random.Random(0), set()
    # These techniques rest on the solution being unique, which thinner marks must not upset.
    wanted = {"unique rectangle", "unique loop", "bivalue universal grave"}
    puzzles = generate_many(60, seed=5, difficulty="diabolical")
    for technique in sorted(wanted):
        puzzles += generate_many(5, seed=5, technique=technique) * 8
    for puzzle in puzzles:
        solution, filled, marks = solve(puzzle), puzzle.to_board(), candidates(puzzle)
        share = rng.choice([0.02, 0.1, 0.25])
        for row, col in CELLS:
            kept = {digit for digit in sorted(marks[row][col]) if rng.random() > share}
            marks[row][col] = kept | {solution[row, col]}
        while steps := hint(puzzle, filled, marks=marks):
            for step in steps:
                seen.add(step.technique)
                for row, col, digit in step.eliminations:
                    assert digit != solution[row, col]
                    assert digit in marks[row][col]
                    marks[row][col].remove(digit)
                for row, col, digit in step.placements:
                    assert digit == solution[row, col]
                    filled[row][col] = str(digit)
    assert wanted <= seen


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"filled": EXAMPLE[:80]}, BoardError, "cannot read filled: .*80"),
        ({"filled": board("x" + EXAMPLE[1:])}, BoardError, r"filled\[0\]\[0\]"),
        ({"filled": Grid([0] * 16)}, BoardError, "filled: it is not 9x9"),
        ({"filled": object()}, TypeError, "cannot read filled"),
        ({"marks": "12"}, TypeError, "marks must be a sequence of 9 rows"),
        ({"marks": [[()] * 9] * 8}, BoardError, "marks has 8 rows, expected 9"),
        ({"marks": [[()] * 8] * 9}, BoardError, r"marks\[0\] has 8 cells"),
        ({"marks": [[5] * 9] * 9}, TypeError, r"marks\[0\]\[0\] must be a collection"),
        ({"marks": [[{0}] * 9] * 9}, BoardError, r"marks\[0\]\[0\] holds 0"),
        ({"marks": [[{True}] * 9] * 9}, BoardError, "holds True"),
    ],
)
def test_bad_input_is_located(options, kind, words):
    with pytest.raises(kind, match=words):
        hint(EXAMPLE, **options)


def test_nudges_give_away_one_thing_at_a_time():
    for puzzle in generate_many(30, seed=2, difficulty="diabolical"):
        for step in explain(puzzle):
            where, technique, whole = step.nudges
            assert re.fullmatch(r"Look at (box|row|column).* \d\.", where)
            assert step.technique in technique
            assert not re.search(r"r\dc\d", where + technique)
            assert whole == str(step)
    assert hint("." + SOLVED[1:])[0].nudges[0] == "Look at box 1."


def test_a_hint_folds_its_picture_and_stays_under_a_megabyte():
    steps = hint(EXAMPLE)
    assert re.findall("<details|<img|<script", steps._repr_html_()) == ["<details"] * 2 + ["<img"]
    assert pickle.loads(pickle.dumps(steps))._repr_html_() == steps._repr_html_()
    steps = hint(HARD)
    assert len(json.dumps([steps._repr_html_(), repr(steps)])) < 1_000_000


def test_a_sheet_numbers_its_puzzles_then_its_solutions():
    made = sheet([EXAMPLE, generate(seed=1, size=4)], solutions=True, title="<i>Café</i>")
    html = made.to_html()
    captions = re.findall("<figcaption>(.*?)<", html)
    assert captions == ["Puzzle 1", "Puzzle 2", "Solution 1", "Solution 2"]
    assert "&lt;i&gt;Caf&#233;" in html
    assert "<i>" not in html + made._repr_html_()
    assert len(pictures(made)) == 4
    assert pickle.loads(pickle.dumps(made)) == made
    assert "Solution" not in sheet([EXAMPLE]).to_html()


def test_a_long_gallery_is_cut():
    html = sheet([EXAMPLE] * 1000)._repr_html_()
    assert "of 1,000 are shown" in html
    assert len(json.dumps(html)) < 1_000_000


def test_a_sheet_says_which_puzzle_is_bad():
    for bad, kind in [
        ("1", BoardError),
        (CLASHING, ConflictError),
        ("." * 81, MultipleSolutionsError),
    ]:
        with pytest.raises(kind, match="puzzle 2 of the sheet"):
            sheet([EXAMPLE, bad], solutions=True)
    with pytest.raises(TypeError, match=r"\[puzzle\]"):
        sheet(EXAMPLE)
    with pytest.raises(ValueError, match="at least one"):
        sheet([])
