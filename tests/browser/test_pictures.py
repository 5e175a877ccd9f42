import base64
import re

import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

CELLS = [
    """
from sudoku_dlx import Explanation, Grid, explain, generate, practice, solve

puzzle = generate(seed=1)
steps = explain("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
solve(puzzle)
""",
    "next(step for step in steps if step.technique == 'forcing chain')",
    """
class Solution:
    def isValidSudoku(self, board):
        return True

practice.check(Solution)
""",
    "explain(puzzle)[:3]",
    "Explanation([*steps, *steps[-60:]])",
]
GRID, STEP, REPORT, SHORT, LONG = range(len(CELLS))

# From 0 for black to 255 for white: the commonest shade in a screenshot, and the two extremes.
SHADES = """async (data) => {
  const picture = new Image();
  picture.src = `data:image/png;base64,${data}`;
  await picture.decode();
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  context.drawImage(picture, 0, 0);
  const pixels = context.getImageData(0, 0, picture.width, picture.height).data;
  const counts = Array(256).fill(0);
  for (let at = 1; at < pixels.length; at += 4) counts[pixels[at]]++;
  const common = counts.flatMap((count, shade) => (count > 100 ? [shade] : []));
  return [counts.indexOf(Math.max(...counts)), common[0], common.at(-1)];
}"""


def output(page, index):
    return page.locator(".jp-OutputArea-output").nth(index)


def board(page, index):
    return output(page, index).get_by_role("img", name="9 by 9 Sudoku grid").first


def theme_of(picture):
    """The theme that a picture is seen in, after checking that there is ink on its paper."""
    shot = base64.b64encode(picture.screenshot()).decode()
    paper, darkest, lightest = picture.page.evaluate(SHADES, shot)
    assert lightest - darkest > 180
    return "dark" if paper < 128 else "light"


def sentences(execute, index):
    text = execute(CELLS).cells[index].outputs[0].data["text/plain"]
    return [line.partition(". ")[2] for line in text.splitlines()]


@pytest.mark.parametrize("trusted", [True, False], ids=["trusted", "untrusted"])
@pytest.mark.parametrize(("theme", "system"), [("light", "dark"), ("dark", "light")])
def test_boards_show_in_the_theme_of_the_notebook(open_notebook, trusted, theme, system):
    page = open_notebook(CELLS, trusted=trusted, theme=theme, system=system)
    expect(page.locator(".sdlx-pager")).to_have_count(2 if trusted else 0)
    for index in (GRID, STEP, REPORT, SHORT):
        assert theme_of(board(page, index)) == theme
    expect(output(page, GRID)).to_have_text("")


@pytest.mark.parametrize(("theme", "system"), [("light", "dark"), ("dark", "light")])
def test_boards_show_in_the_theme_of_an_export(new_page, execute, theme, system):
    html, _ = HTMLExporter(theme=theme).from_notebook_node(execute(CELLS))
    page = new_page(system=system)
    # Its own scripts are on the network.
    page.set_content(re.sub(r"<script[^>]* src=[^>]*>", "<script>", html))
    for index in (GRID, STEP, REPORT, SHORT):
        assert theme_of(board(page, index)) == theme


def test_an_explanation_turns_its_own_pages(open_notebook, execute):
    page = open_notebook(CELLS)
    short, long, words = output(page, SHORT), output(page, LONG), sentences(execute, SHORT)
    previous, following = (short.get_by_role("button", name=name) for name in ("Previous", "Next"))

    def picture_at(number):
        expect(short).to_contain_text(f"Step {number} of 3")
        expect(short.locator(".sdlx-caption")).to_contain_text(words[number - 1])
        expect(short.get_by_role("img")).to_have_count(1)
        return board(page, SHORT).get_attribute("src")

    seen = [picture_at(1)]
    expect(previous).to_be_disabled()
    for number in (2, 3):
        following.click()
        seen.append(picture_at(number))
    assert len(set(seen)) == 3
    expect(following).to_be_disabled()
    expect(long).to_contain_text("Step 1 of")
    previous.click()
    assert picture_at(2) == seen[1]
    for key, number in [("Home", 1), ("ArrowLeft", 1), ("ArrowRight", 2), ("End", 3)]:
        page.keyboard.press(key)
        assert picture_at(number) == seen[number - 1]

    # The easiest steps of a long explanation have words but no picture.
    many = sentences(execute, LONG)
    long.get_by_role("slider").fill(str(len(many) - 1))
    expect(long.locator(".sdlx-caption")).to_contain_text(many[-1])
    expect(long.get_by_role("img")).to_have_count(0)
    picture_at(3)
    long.get_by_text("All steps").click()
    expect(long.get_by_role("listitem")).to_have_count(len(many))


def test_an_untrusted_explanation_is_a_whole_list_whose_steps_open(open_notebook, execute):
    page = open_notebook(CELLS, trusted=False)
    long = output(page, LONG)
    expect(long.get_by_role("listitem")).to_contain_text(sentences(execute, LONG))
    expect(long.get_by_role("button")).to_have_count(0)
    expect(long).not_to_contain_text("sdlx")
    assert long.locator("ol").evaluate("list => list.scrollHeight - list.clientHeight") == 0
    picture = long.locator("li").nth(1).locator("img")
    expect(picture).to_be_hidden()
    long.locator("summary").nth(1).click()
    assert theme_of(picture) == "light"


def test_an_exported_explanation_needs_no_script(new_page, execute):
    page = new_page(scripts=False)
    page.set_content(execute(CELLS).cells[SHORT].outputs[0].data["text/html"])
    expect(page.get_by_role("listitem")).to_contain_text(sentences(execute, SHORT))
    expect(page.get_by_role("img")).to_have_count(1)
    expect(page.get_by_role("button")).to_have_count(0)
