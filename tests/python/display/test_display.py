from xml.etree import ElementTree

from boards import CLASHING, EXAMPLE, HARD
from pictures import pictures
from sudoku_dlx import Grid, explain, solve, solve_many
from sudoku_dlx._play.marking import marks_for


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


def test_a_notebook_gets_the_picture_as_an_image_with_words():
    assert pictures(Grid(CLASHING)) == [Grid(CLASHING).to_svg()]
    assert 'alt="9 by 9 Sudoku grid, faults at r1c1 ' in Grid(CLASHING)._repr_html_()


def test_rows_and_columns_are_numbered():
    assert symbols(Grid([0] * 16).to_svg(), "numbers") == "11223344"


def test_a_hidden_single_accounts_for_every_other_blank_of_its_unit():
    singles = [step for step in explain(HARD) if step.technique == "hidden single"]
    removed_earlier = 0
    for step in singles:
        (raw, grid, _), ((row, col, digit),) = step._scene, step.placements
        marks, (svg,) = marks_for(step._scene), pictures(step)
        for (r, c), (to_r, to_c) in marks.blocks:
            assert grid[r, c] == digit
            assert r == to_r or c == to_c or (r // 3, c // 3) == (to_r // 3, to_c // 3)
        shown = [(row, col), *(to for _, to in marks.blocks), *(at[:2] for at in marks.removed)]
        assert sorted(shown) == [cell for cell in raw["shaded"] if not grid[cell]]
        assert symbols(svg, "entered") == str(digit)
        assert symbols(svg, "candidates") == str(digit) * len(marks.removed)
        removed_earlier += bool(marks.removed)
    assert 0 < removed_earlier < len(singles) / 2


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
