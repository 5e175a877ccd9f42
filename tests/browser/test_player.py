import re

import pytest
from playwright.sync_api import expect

from sudoku_dlx import Grid, generate, practice, solve, trace
from sudoku_dlx.exact_cover import ExactCover

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
CELLS = [
    "from sudoku_dlx import practice, trace\npractice.watch(practice.ladder.sets, timeout=60)",
    f"trace({HARD!r})",
    "from sudoku_dlx.exact_cover import ExactCover\nExactCover(['ab', 'bc', 'c']).trace()",
]


def open_page(new_page, recorded, **options):
    page = new_page(**options)
    page.set_content(recorded.to_html())
    return page


def shown(player):
    """The digits in force on the board."""
    digits = player.locator(".board .digit").evaluate_all(
        "cells => cells.map(it => it.classList.contains('undone') ? '' : it.textContent)"
    )
    return "".join(digit or "." for digit in digits)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_two_players_in_a_notebook_take_keys_and_leave_each_other_alone(open_notebook, theme):
    page = open_notebook(CELLS, theme=theme)
    plain, links = page.locator(".player").nth(0), page.locator(".player").nth(1)
    expect(plain.locator(".headline")).to_have_text("Solved: 4,208 placements for 51 blanks")
    before = links.locator(".position").inner_text()
    plain.locator(".headline").click()
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown"):
        page.keyboard.press(key)
    expect(plain.locator(".position")).to_have_text("1 / 8,365")
    expect(plain.locator(".sentence")).to_have_text("Write 1 in board[0][2].")
    expect(plain.locator("select")).to_have_value("250")
    expect(links.locator(".position")).to_have_text(before)
    ink = plain.locator(".board text.given").first.evaluate("it => getComputedStyle(it).fill")
    assert ink.startswith("rgba(0, 0, 0" if theme == "light" else "rgb(255, 255, 255")


def test_an_untrusted_notebook_keeps_a_still_picture_and_the_totals(open_notebook):
    outputs = open_notebook(CELLS, trusted=False).locator(".jp-OutputArea-output")
    expect(outputs.last.get_by_role("img", name="A matrix of 3 options")).to_be_visible()
    output = outputs.first
    expect(output.get_by_role("img")).to_be_visible()
    expect(output).to_contain_text("4,208 placements, 4,157 backtracks")
    assert len(output.inner_text()) < 300


def test_without_scripts_the_still_picture_remains(new_page):
    page = open_page(new_page, trace(HARD), scripts=False)
    expect(page.get_by_role("img")).to_be_visible()
    expect(page.locator("body")).to_contain_text("placements")


def test_the_board_is_right_wherever_the_slider_goes(new_page):
    recorded = trace(HARD)
    page = open_page(new_page, recorded)
    first_undo = next(at for at, move in enumerate(recorded, 1) if move.kind == "undo")
    for at in (700, 1, len(recorded), first_undo):
        page.get_by_label("Move").fill(str(at))
        assert shown(page) == recorded.grid_at(at).to_line()
        expect(page.locator(".sentence")).to_have_text(str(recorded[at - 1]))
    expect(page.locator(".board .digit.undone")).to_have_count(1)
    expect(page.locator("b.backtracks")).to_have_text("1")
    assert page.locator(".board .digit.guess").count() == int(
        page.locator("b.guesses").inner_text()
    )


def test_play_runs_to_the_end_and_pause_holds(new_page):
    page = open_page(new_page, trace([0] * 16))
    page.get_by_label("Speed").select_option("1")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    expect(page.locator(".position")).not_to_have_text("16 / 16")
    page.get_by_label("Speed").select_option("60")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".position")).to_have_text("16 / 16")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_hidden_options_return_in_reverse_order_and_labels_stay_text(new_page):
    options = {"<img src=x>": "AB", "b": "AC", "c": "BC", "</script>": "BD", "e": "CD", "f": "AD"}
    recorded = ExactCover({**options, "g": "EA", "h": "EB"}).trace()
    page = open_page(new_page, recorded)
    page.get_by_role("tab", name="Matrix").click()
    undo = next(at for at, move in enumerate(recorded, 1) if move.kind == "undo")
    lists = []
    for at, state in ((undo - 1, "leaving"), (undo, "returning")):
        page.get_by_label("Move").fill(str(at))
        lists.append(page.locator(".dance").inner_text().partition(": ")[2][:-1].split(", "))
        assert page.locator(f".option.{state}").count() >= len(lists[-1]) - 1 > 0
    assert lists[0] == lists[1][::-1]
    expect(page.locator(".matrix")).to_contain_text("<img src=x>")
    expect(page.locator(".player img")).to_have_count(0)


def test_a_large_problem_shows_its_moves_and_depth(new_page):
    page = open_page(new_page, ExactCover([a, b] for a in range(20) for b in range(a)).trace())
    expect(page.locator(".moves li")).to_have_count(7)
    expect(page.locator(".matrix")).to_have_count(0)
    expect(page.get_by_role("img", name="Depth")).to_be_visible()


def test_a_large_problem_has_a_still_picture_too(show):
    page = show(ExactCover([a, b] for a in range(20) for b in range(a)).trace(), scripts=False)
    expect(page.get_by_role("img", name="from 0 to 10")).to_be_visible()


def test_a_search_with_no_moves_has_a_player(show):
    empty = [
        trace(solve(HARD)),
        trace(solve([0] * 16)),
        trace("11" + "." * 79),
        trace(HARD, limit=0),
        ExactCover([]).trace(),
        ExactCover([], primary="a").trace(),
        ExactCover(["a"]).trace(limit=0),
        practice.watch(lambda board: None),
    ]
    page = show(*empty, trace(HARD))
    expect(page.locator(".sentence")).to_contain_text(["There are no moves."] * 8 + [" is "])


def test_a_broken_player_leaves_the_others_alone(browser):
    sound = trace(HARD)._repr_html_()
    broken = trace([0] * 16)._repr_html_().replace('"order":', '"lost":')
    with browser.new_page() as page:
        page.set_content(broken + sound + sound)
        expect(page.locator(".position")).to_have_text(["1,958 / 1,958"] * 2)
        expect(page.get_by_role("img", name="4 by 4 Sudoku grid")).to_be_visible()


def test_jupyter_keeps_its_own_keys(open_notebook):
    page = open_notebook(CELLS)
    cells, player = page.locator(".jp-CodeCell"), page.locator(".player").first
    player.get_by_role("button", name="Start").click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(cells.first).to_contain_class("jp-mod-active")
    expect(player.get_by_role("button", name="Start")).to_be_focused()
    with page.expect_request(lambda it: it.method == "PUT" and "/api/contents/" in it.url):
        page.keyboard.press("Control+s")
    player.locator(".headline").click()
    page.keyboard.press("Shift+Enter")
    expect(cells.nth(1)).to_contain_class("jp-mod-active")


def test_space_plays_after_a_click_on_start(show):
    page = show(trace([0] * 16))
    page.get_by_label("Speed").select_option("60")
    page.get_by_role("button", name="Start").click()
    page.keyboard.press("Space")
    expect(page.locator(".position")).to_have_text("16 / 16")


def test_a_backtrack_lights_the_item_that_ran_out(show):
    recorded = ExactCover(["CEF", "ADG", "BCF", "AD", "BG", "DEG"], primary="ABCDEFG").trace()
    page = show(recorded)
    page.get_by_role("tab", name="Matrix").click()
    lit = []
    for at, move in enumerate(recorded, 1):
        page.get_by_label("Move").fill(str(at))
        lit.append(page.locator("th.asked, th.dead").all_inner_texts())
        assert lit[-1] == re.findall(r"Item '(.)'", str(move))
    assert any(it not in ([], [move.item]) for it, move in zip(lit, recorded, strict=True))


def test_words_match_the_board_and_their_numbers(show):
    full = solve(generate(seed=1, size=16)).to_line()
    page = show(trace(Grid(full.replace("B", ".", 1), box=(4, 4))))
    expect(page.locator(".board .digit.forced")).to_have_text("B")
    expect(page.locator(".sentence")).to_contain_text("is B.")
    expect(page.locator(".headline")).to_have_text("Solved: 1 placement for 1 blank")
    expect(
        show(ExactCover(["a", "a"]).trace()).get_by_text(re.compile("of 1 guess$"))
    ).to_be_visible()


def test_the_matrix_fits_a_narrow_window_and_keeps_the_move_in_sight(show):
    page = show(trace([0] * 16), width=700)
    assert page.locator(".matrix").bounding_box()["height"] < 550
    assert page.evaluate("document.documentElement.scrollWidth") == 700
    expect(page.locator(".matrix th").last).to_have_css("font-size", "11px")
    expect(page.locator(".matrix .key")).to_contain_text("just hidden")
    for at in (1, 16):
        page.get_by_label("Move").fill(str(at))
        expect(page.locator("th.asked")).to_be_in_viewport()
        expect(page.locator(".chosen th:has(.turn:not(:empty))")).to_be_in_viewport()
