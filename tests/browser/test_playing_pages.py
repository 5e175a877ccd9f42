import re

import pytest
from playwright.sync_api import expect

from sudoku_dlx import Variant, generate, generate_many, sheet, solve, trace


def test_a_hint_opens_one_level_at_a_time_in_an_untrusted_notebook(open_notebook):
    cell = "from sudoku_dlx import generate, hint\nhint(generate(seed=1, difficulty='easy'))"
    output = open_notebook([cell], trusted=False).locator(".jp-OutputArea-output")
    technique, picture = output.get_by_text("The technique is"), output.locator("img")
    expect(output.get_by_text("Look at")).to_be_visible()
    expect(technique).to_be_hidden()
    output.get_by_text("Which technique?").click()
    expect(technique).to_be_visible()
    expect(picture).to_be_hidden()
    output.get_by_text("Show the step").click()
    expect(picture).to_be_visible()


@pytest.mark.parametrize("landscape", [False, True])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_page_of_a_sheet_spills_over(new_page, paper, landscape):
    puzzles = [*generate_many(9, seed=1), generate(seed=1, size=16)]
    page = new_page()
    page.set_content(sheet(puzzles, solutions=True, title="A long title " * 10).to_html())
    printed = re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper, landscape=landscape))
    assert len(printed) == page.locator("section").count() == 6


@pytest.mark.parametrize("outside", [0, 1])
@pytest.mark.parametrize("size", [9, 16, 25])
def test_a_killers_totals_print_at_six_points_or_more(new_page, size, outside):
    full = solve([0] * size**2)
    clues = [("sum", [(0, size - 1)], full[0, size - 1])] * outside
    killer = Variant(full, cages=[(full[0, 0] + full[0, 1], [(0, 0), (0, 1)])], clues=clues)
    page = new_page()
    page.emulate_media(media="print")
    page.set_content(sheet([killer], solutions=True).to_html())
    points = page.locator(".total").evaluate_all(
        "all => all.map(it => it.getAttribute('font-size') * it.getScreenCTM().a * 0.75)"
    )
    assert [it >= 6 for it in points] == [True, True]


def test_no_total_touches_a_digit(new_page):
    pair = [(0, 0), (0, 1)]
    quadruple = ("quadruple", [(0, 0), (0, 1), (1, 0), (1, 1)], [8, 9])
    cages = [(17, pair)] * 6 + [(12, [(1, 1), (1, 2)])]
    page = new_page()
    page.set_content(
        Variant("89" + "." * 8 + "5" + "." * 70, cages=cages, clues=[quadruple]).to_svg()
    )
    touches = page.evaluate(
        """() => [...document.querySelectorAll(".given text")].flatMap((text) => {
          const baseline = text.y.baseVal[0].value;
          const size = text.parentNode.getAttribute("font-size");
          return [...text.x.baseVal].flatMap(({ value: middle }) => (
            [...document.querySelectorAll("rect:has(+ .total)")].map((it) => it.getBBox()).map(
              (box) => box.x < middle + 0.28 * size && box.x + box.width > middle - 0.28 * size
                && box.y < baseline && box.y + box.height > baseline - 0.72 * size
            )
          ));
        })"""
    )
    assert touches == [False] * 21


def test_the_player_draws_a_variants_rules(new_page):
    regions, cages = "AAAB CABB CCDB CDDD", [(3, [(0, 0), (0, 1)])]
    page = new_page()
    page.set_content(trace(Variant(regions=regions, cages=cages, rules="anti-king")).to_html())
    expect(page.locator(".board .total")).to_have_text(["3"])
    expect(page.locator(".board .thick")).to_have_attribute("d", re.compile("^M108 0L108 36L72 36"))
    expect(page.locator(".player .note").first).to_contain_text("(anti-king)")
