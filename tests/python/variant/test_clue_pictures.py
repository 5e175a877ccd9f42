import random
import re
from xml.etree import ElementTree

import pytest
from clue_oracle import random_clue
from test_clues import KINDS, ROW, board_of, region_finder

from sudoku_dlx import Variant, generate, sheet, solve, trace

SVG = "{http://www.w3.org/2000/svg}"
COLUMN = [(row, 2) for row in range(9)]


def picture(*clues, **arguments):
    return ElementTree.fromstring(Variant(clues=clues, **arguments).to_svg())


def texts(root, name):
    return [it for it in root.iter(f"{SVG}text") if it.get("class", "").startswith(name)]


def key(root):
    return " ".join(it.text for it in texts(root, "note"))


def square_of(text):
    """The row and column that some text stands in, even outside the grid."""
    return (float(text.get("y")) - 0.36 * float(text.get("font-size"))) // 36, float(
        text.get("x")
    ) // 36


@pytest.mark.parametrize(
    ("clue", "sign", "square"),
    [
        (("sandwich", ROW, 12), "12", (0, -1)),
        (("x-sum", ROW[::-1], 20), "20", (0, 9)),
        (("skyscraper", COLUMN, 3), "3", (-1, 2)),
        (("skyscraper", COLUMN[::-1], 4), "4", (9, 2)),
        (("sum", [(0, 2), (1, 1), (2, 0)], 15), "15", (-1, 3)),
        (("sum", [(8, 6), (7, 7), (6, 8)], 15), "15", (9, 5)),
        (("sum", [(at, at) for at in range(9)], 40), "40", (-1, -1)),
    ],
)
def test_a_number_outside_stands_before_the_first_cell(clue, sign, square):
    assert [(it.text, square_of(it)) for it in texts(picture(clue), "sign")] == [(sign, square)]


def test_numbers_before_the_same_line_keep_apart():
    signs = texts(picture(("sandwich", ROW, 12), ("skyscraper", ROW, 3)), "sign")
    assert float(signs[0].get("x")) - float(signs[1].get("x")) > 25


def test_sums_of_two_cells_are_on_their_border():
    clues = [("sum", [(row, 0), (row, 1)], total) for row, total in enumerate((5, 10, 12))]
    signs = [(it.text, it.get("x")) for it in texts(picture(*clues), "sign")]
    assert signs == [("V", "36"), ("X", "36"), ("12", "36")]


def test_a_thermometer_has_its_bulb_on_the_first_cell():
    root = picture(("thermometer", [(1, 1), (0, 0)]))
    widths = {it.get("d"): float(it.get("stroke-width", 0)) for it in root.iter(f"{SVG}path")}
    assert widths["M54 54h0"] > 2 * widths["M54 54L18 18"] > 0


@pytest.mark.parametrize(
    ("clue", "words"),
    [
        (("sum", [(0, 0), (4, 4)], 7), "The sum clue 7 has the cells r1c1 r5c5."),
        (("sum", [(1, 1), (2, 2)], 7), "The sum clue 7 has the cells r2c2 r3c3."),
        (("renban", [(0, 0), (0, 2)]), "The renban clue has the cells r1c1 r1c3."),
        (("ratio", [(0, 0), (0, 1), (1, 2)]), "The ratio clue has the cells r1c1 r1c2 r2c3."),
        (("x-sum", ROW[:3], 6), "The x-sum clue 6 has the cells r1c1 r1c2 r1c3."),
        (
            ("quadruple", ROW[:4], [1, 2]),
            "The quadruple clue [1, 2] has the cells r1c1 r1c2 r1c3 r1c4.",
        ),
    ],
)
def test_a_clue_that_its_mark_would_misstate_is_spelt_out(clue, words):
    root = picture(clue)
    assert re.fullmatch(f"In each {clue[0]} clue, .*{re.escape(words)}", key(root))
    assert len(list(root.iter(f"{SVG}path"))) == len(list(picture().iter(f"{SVG}path")))


@pytest.mark.parametrize(
    ("first", "second", "spelt_out"),
    [
        (("difference", ROW[:2]), ("ratio", ROW[:2]), ["ratio"]),
        (("sum", ROW[:2], 5), ("greater", ROW[:2]), ["greater"]),
        (("whisper", ROW[:2], 4), ("sum", ROW[:2], 12), ["sum"]),
        (("renban", ROW[:3]), ("renban", ROW[2:5]), ["renban", "renban"]),
        (("zipper", ROW[:5]), ("region-sum", ROW[:6]), ["zipper", "region-sum"]),
        (("thermometer", COLUMN[:3]), ("arrow", ROW[2:5]), []),
        (("between", COLUMN[:3]), ("arrow", ROW[2:5]), ["between", "arrow"]),
        (("thermometer", COLUMN[:3]), ("thermometer", ROW[2:5]), []),
        (("arrow", COLUMN[:3]), ("arrow", ROW[2:5]), []),
        (("renban", COLUMN[:3]), ("palindrome", ROW[:5]), []),
        (("renban", ROW[:3]), ("ratio", ROW[:2]), []),
    ],
)
def test_clues_that_would_hide_each_other_are_spelt_out(first, second, spelt_out):
    assert re.findall(r"The (\S+) clue", key(picture(first, second))) == spelt_out


def test_a_diagonal_sum_gives_way_along_its_diagonal():
    root = picture(("sandwich", COLUMN, 5), ("sum", [(at, at + 3) for at in range(6)], 33))
    sign = texts(root, "sign")[1]
    x, y = float(sign.get("x")), float(sign.get("y")) - 0.36 * float(sign.get("font-size"))
    assert y < -36
    assert x - y == pytest.approx(3 * 36, abs=3)


def test_a_total_stands_clear_of_a_quadruple():
    quadruple = ("quadruple", [(0, 0), (0, 1), (1, 0), (1, 1)], [1, 2, 3, 4])
    (total,) = texts(picture(quadruple, cages=[(12, [(1, 1), (1, 2)])]), "total")
    assert float(total.get("x")) > 36 + 0.31 * 36


def test_one_diagonal_is_drawn_as_a_line():
    root = picture(extra_regions=[[(at, 8 - at) for at in range(9)]])
    assert [it.get("d") for it in root.iter() if it.get("class") == "diagonals"] == ["M324 0L0 324"]
    assert key(root) == "No digit repeats along a ruled diagonal."


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_in_the_key_of_each_picture(kind):
    chance, solved = random.Random(kind), solve(generate(seed=1, size=6))
    board, region_of = board_of(solved.to_line()), region_finder({"box": (2, 3)})
    for _ in range(20):
        variant = Variant(box=(2, 3), clues=[random_clue(chance, kind, board, 6, region_of)])
        word = key(ElementTree.fromstring(variant.to_svg(solved))).split()[0]
        assert word in sheet([variant]).to_html()
    assert word in trace(variant, limit=2).to_html()
