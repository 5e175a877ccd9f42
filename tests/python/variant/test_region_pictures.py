import re
from itertools import product

import pytest
from test_clue_pictures import SVG, key, picture, texts

from sudoku_dlx import Variant
from sudoku_dlx._display.palette import GREY

CELLS = list(product(range(9), repeat=2))
BLOCK = [(0, 0), (0, 1), (1, 0)]


def paths(root, name):
    return [it for it in root.iter(f"{SVG}path") if it.get("class") == name]


def grey_cells(root):
    corners = " ".join(it.get("d") for it in paths(root, "tint") if it.get("fill") == GREY)
    return {(int(y) // 36, int(x) // 36) for x, y in re.findall(r"M(\d+) (\d+)h36", corners)}


def beside(region):
    return [
        (cell, other)
        for cell, other in product(region, CELLS)
        if other not in region and abs(cell[0] - other[0]) + abs(cell[1] - other[1]) == 1
    ]


def copied(cells, down, across):
    return [("palindrome", [(row, col), (row + down, col + across)]) for row, col in cells]


def labels(root):
    return sorted(
        (it.text, int(float(it.get("y")) // 36), int(float(it.get("x")) // 36))
        for it in texts(root, "total")
    )


def test_clones_are_regions_with_one_letter_and_one_tint():
    root = picture(*copied(BLOCK, 3, 4), *copied(BLOCK, 6, 7), *copied([(8, 0)], -8, 8))
    assert labels(root) == [("A", 0, 0), ("A", 3, 4), ("A", 6, 7), ("B", 0, 8), ("B", 8, 0)]
    tints = {it.get("fill"): it.get("d").count("z") for it in paths(root, "tint")}
    assert list(tints.values()) == [3, 2]
    assert key(root).startswith("Clones")
    assert "palindrome" not in key(root)


def test_a_mirrored_copy_is_not_drawn_as_a_shifted_one():
    root = picture(("palindrome", [(0, 0), (4, 8)]), ("palindrome", [(0, 1), (4, 7)]))
    assert labels(root) == [("A", 0, 0), ("A", 4, 8), ("B", 0, 1), ("B", 4, 7)]


@pytest.mark.parametrize(
    "region",
    [[(4, 4)], [(0, 0)], BLOCK, [*product((3, 4, 5), repeat=2)], [(1, 2), (2, 1), (2, 3), (3, 2)]],
)
@pytest.mark.parametrize(("order", "word"), [(1, "greater"), (-1, "smaller")])
def test_a_fortress_or_a_minimum_is_grey(region, order, word):
    root = picture(*(("greater", pair[::order]) for pair in beside(region)))
    assert grey_cells(root) == set(region)
    assert re.fullmatch(f"Grey cell[^:]*: {word} [^:]*", key(root))


def test_signs_that_do_not_surround_a_cell_stay_signs():
    fortress = [("greater", pair) for pair in beside([(4, 4)])]
    assert grey_cells(picture(*fortress[1:])) == set()
    root = picture(*fortress, ("greater", [(0, 4), (0, 5)]), ("greater", [(4, 4), (8, 8)]))
    assert grey_cells(root) == {(4, 4)}
    assert "A sign between" in key(root)
    assert "has the cells r5c5 r9c9" in key(root)
    many = [("greater", [(0, col), (0, col + 1)]) for col in range(8)]
    assert grey_cells(picture(*fortress, *many)) == set()


def test_odd_and_even_cells_are_shapes_unless_most_cells_have_marks():
    root = picture(candidates=["13579", "2468", "12"] + [None] * 78)
    assert [it.get("d").count("a") for it in paths(root, "tint")] == [1, 0]
    assert "".join(root.find(f"{SVG}g[@class='candidates']").itertext()) == "12"
    assert re.search("circle: an odd .* square: an even .* Pencil marks", key(root))
    assert paths(picture(candidates=["13579", "2468"] + ["12"] * 79), "tint") == []


@pytest.mark.parametrize(
    ("regions", "dashed", "shaded"),
    [
        ([BLOCK], 1, 0),
        ([[(0, 0), (5, 5)]], 0, 1),
        ([CELLS[:9], CELLS[18:27]], 0, 2),
        ([CELLS[:9], CELLS[9:18]], 2, 0),
    ],
)
def test_an_extra_region_is_dashed_if_it_looks_like_a_cage(regions, dashed, shaded):
    root = picture(extra_regions=regions)
    assert sum(it.get("d").count("z") for it in paths(root, "cages")) == dashed
    assert len(paths(root, "shade")) == shaded
    assert key(root).startswith("Dashed" if dashed else "Shaded")


@pytest.mark.parametrize("rule", ["diagonal", "windoku"])
def test_a_drawn_rule_is_in_the_key(rule):
    assert key(picture(rules=[rule])).endswith(f"({rule}).")


def test_a_bulb_lies_over_a_circle_in_its_cell():
    svg = Variant(clues=[("thermometer", BLOCK[:2]), ("between", CELLS[:30:10])]).to_svg()
    assert svg.index('class="clue blank"') < svg.index(f'stroke="{GREY}"')


def test_pairs_with_different_rules_have_different_letters():
    parity = [(a, b) for a, b in product(range(1, 10), repeat=2) if (a + b) % 2]
    root = picture(
        ("pairs", CELLS[:3], parity),
        ("pairs", CELLS[18:21], parity[::-1]),
        ("pairs", CELLS[36:38], [(1, 9), (9, 1)]),
        ("pairs", CELLS[54:57], [(1, 2), (1, 3), (1, 4), (5, 1)]),
    )
    assert [it.text for it in texts(root, "sign")] == ["a", "a", "b", "c"]
    assert key(root) == (
        "Teal line a: 1/3/5/7/9 beside 2/4/6/8; 2/4/6/8 beside 1/3/5/7/9. "
        "Dot b: 1 beside 9; 9 beside 1. "
        "Teal line c, towards its arrowhead: 1 before 2-4; 5 before 1."
    )


def test_each_stretch_of_equal_sums_is_thick():
    root = picture(("equal-sums", CELLS[:3], [2, 1]))
    thick = [it.get("d") for it in root.iter(f"{SVG}path") if it.get("stroke-width") == "18"]
    assert thick == ["M18 18L54 18", "M90 18h0"]
