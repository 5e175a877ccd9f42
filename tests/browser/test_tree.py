from itertools import combinations

import pytest
from playwright.sync_api import expect

from sudoku_dlx import Grid, practice, trace
from sudoku_dlx.exact_cover import ExactCover

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
KNUTH = {name: name for name in ["CEF", "ADG", "BCF", "AD", "BG", "DEG"]}
# Each label's own text, and its box.
LABELS = """labels => labels.map(it => {
  const { x, y, width, height } = it.getBBox();
  return [it.firstChild.textContent, x, y, x + width, y + height];
})"""


def labels(page, selector):
    return [text for text, *_ in page.locator(f".tree text{selector}").evaluate_all(LABELS)]


def test_guesses_branch_and_forced_runs_fold(show):
    page = show(ExactCover(KNUTH, primary="ABCDEFG").trace())
    page.get_by_role("tab", name="Search tree").click()
    assert labels(page, "") == [
        *("start", "ADG", "+1", "✕ item 'B' has no option left"),
        *("AD", "+2", "✓ solved"),
    ]
    assert labels(page, ".lit") == ["start", "AD"]
    page.locator(".tree text.dead").click()
    expect(page.locator(".sentence")).to_contain_text("Item 'B' has no option left")
    assert labels(page, ".lit") == ["start", "ADG"]


def test_the_lit_path_is_the_guesses_in_force_and_a_click_goes_to_its_move(show):
    recorded, path = trace(HARD), []
    page = show(recorded)
    for at, move in enumerate(recorded, 1):
        path = [*path, move] if move.kind == "place" else path[:-1]
        if at % 150 == 0 and move.kind == "place":
            page.get_by_label("Move").fill(str(at))
            guesses = [it.option for it in path if it.choices > 1]
            lit = labels(page, ".lit")[1:]
            assert lit == [f"r{r + 1}c{c + 1}={digit}" for r, c, digit in guesses[-len(lit) :]]
    name = labels(page, ".choice")[-1]
    page.locator(".tree .choice").last.click()
    expect(page.locator(".sentence")).to_contain_text(f"try {name[-1]} in {name[:4]}")


def test_a_watched_dead_end_names_a_cell_that_no_digit_fits(show):
    recorded = practice.watch(practice.ladder.sets, limit=400, timeout=60)
    page = show(recorded)
    page.get_by_label("Move").fill("200")
    page.locator(".tree text.dead").first.click()
    at, end = int(page.get_by_label("Move").input_value()), page.locator(".tree text.dead")
    words = end.and_(page.locator(f"[data-at='{at}']")).locator("title").text_content()
    assert words.endswith("has no digit left")
    row, col, cells = int(words[3]), int(words[6]), Grid(recorded.grid_at(at - 1))
    box = [(row - row % 3 + k // 3, col - col % 3 + k % 3) for k in range(9)]
    peers = [*box, *((row, k) for k in range(9)), *((k, col) for k in range(9))]
    assert (cells[row, col], {cells[it] for it in peers}) == (0, set(range(10)))


@pytest.mark.parametrize("width", [700, 1280])
def test_a_long_search_is_drawn_with_few_labels_that_do_not_collide(show, width):
    recorded = ExactCover(combinations(range(15), 2)).trace()
    page = show(recorded, width=width)
    expect(page.locator(".position")).to_have_text("100,000 / 100,000")
    frame = page.locator(".tree svg").bounding_box()
    for at in (0, 7, 31_415, 100_000):
        page.get_by_label("Move").fill(str(at))
        boxes = [box for _, *box in page.locator(".tree text").evaluate_all(LABELS)]
        assert 5 < len(boxes) < 80
        assert all(it[2] <= frame["width"] and it[3] <= frame["height"] for it in boxes)
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
