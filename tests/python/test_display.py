from xml.etree import ElementTree

from boards import CLASHING, EXAMPLE
from sudoku_dlx import Grid, solve, solve_many


def symbols(svg, group):
    (element,) = ElementTree.fromstring(svg).findall(f"*[@class='{group}']")
    return "".join(element.itertext())


def test_text():
    lines = str(Grid(EXAMPLE)).splitlines()
    assert lines[:2] == ["+-------+-------+-------+", "| 5 3 . | . 7 . | . . . |"]
    assert lines[::4] == [lines[0]] * 4


def test_givens_differ_from_solved_digits():
    svg = solve(EXAMPLE)._repr_svg_()
    assert symbols(svg, "given") == EXAMPLE.replace(".", "")
    assert len(symbols(svg, "solved")) == EXAMPLE.count(".")
    assert "<script" not in svg


def test_clashes_are_ringed():
    assert Grid(EXAMPLE).to_svg().count('class="fault"') == 0
    assert Grid(CLASHING).to_svg().count('class="fault"') == 3


def test_candidates_on_request():
    grid = Grid([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 0, 0]])
    assert symbols(grid.to_svg(), "candidates") == ""
    assert symbols(grid.to_svg(candidates=True), "candidates") == "21"


def test_a_batch_is_short_and_escapes_what_it_quotes():
    html = solve_many([EXAMPLE, ["<b>"] * 81] * 5000)._repr_html_()
    assert "5,000" in html
    assert len(html) < 2000
    assert "&lt;b&gt;" in solve_many([[["<b>"] * 9] * 9])._repr_html_()
