import inspect
import re

from playwright.sync_api import expect

from sudoku_dlx import practice
from sudoku_dlx.practice import ladder
from sudoku_dlx.practice._comparing import Comparison


def lit(page):
    number, text = re.fullmatch(r"(\d+)(.*)", page.locator(".source .lit").text_content()).groups()
    return int(number), text


def half_undone(tmp_path):
    source = inspect.getsource(ladder.sets).replace("unit.remove(digit)", "pass  # </script>")
    (path := tmp_path / "mine.py").write_text(source)
    return path, source.splitlines()


def test_the_line_that_made_each_move_is_lit(show):
    recorded = practice.watch(ladder.backtracking, limit=60, timeout=60)
    page, source = show(recorded), inspect.getsource(ladder).splitlines()
    for at in (1, next(at for at, move in enumerate(recorded, 1) if move.kind == "undo")):
        page.get_by_label("Move").fill(str(at))
        assert lit(page) == (line := recorded[at - 1].line, source[line - 1])
        expect(page.locator(".source .lit")).to_be_in_viewport()
    expect(page.locator(".source")).not_to_contain_text("def sets")


def test_a_failure_opens_at_its_first_wrong_step(show, tmp_path):
    path, source = half_undone(tmp_path)
    report = practice.check(path, up_to="example", timeout=60)
    page, failure = show(report), report.failures[0]
    player = page.locator(".player").first
    expect(page.get_by_role("img", name="9 by 9").first).to_be_visible()
    expect(player).to_be_hidden()
    page.get_by_text("Open it in the player").first.click()
    for _ in range(2):
        expect(player.locator(".sentence")).to_have_text(failure.step)
        assert lit(player) == (failure.line, source[failure.line - 1])
        expect(player.locator(".source .lit")).to_be_in_viewport()
        assert (
            "".join(it or "." for it in player.locator(".digit").all_text_contents())
            == failure._moment[0]
        )
        player.get_by_role("button", name="Step", exact=True).click()
        expect(player.locator(".sentence")).to_contain_text("from board[")
        player.get_by_role("button", name="Wrong step").click()


def test_a_failure_that_wrote_nothing_opens_too(show):
    def gives_up(board):
        return False

    page = show(practice.check(gives_up, problem=37, up_to="one blank", timeout=60))
    page.locator("summary", has_text="Open it").first.click()
    assert lit(page)[1].strip() == "return False"
    expect(page.locator(".rings circle")).to_be_visible()


def test_watch_tells_only_wrong_code_of_a_fault(show, tmp_path):
    right, wrong = (
        practice.watch(it, timeout=60)
        for it in (ladder.fewest_candidates, half_undone(tmp_path)[0])
    )
    page = show(right, wrong)
    expect(page.locator(".player")).to_have_count(2)
    expect(page.locator(".player .note")).to_contain_text("It left board[")


def test_the_chart_fits_a_narrow_window_and_marks_lower_bounds(show):
    rows = (
        ("ladder.fewest_candidates", "hardest known", 5, 5, 0.5, 1_234_567),
        ("Solution.solveSudoku", "hardest known", 5, 1, 1.5, 4_000),
    )
    page = show(Comparison(rows), width=560)
    assert page.evaluate("document.documentElement.scrollWidth") == 560
    whole, bound = (page.locator("tr").nth(at).locator("td") for at in (1, 2))
    expect(whole.nth(4)).to_have_text("1,234,567")
    expect(bound.nth(2)).to_have_text("> 1.5 s")
    expect(bound.nth(4)).to_be_empty()
    bars = [it.nth(3).locator("div").bounding_box()["width"] for it in (whole, bound)]
    assert 30 < bars[0] < bars[1]


def test_in_a_narrow_window_the_code_is_below_the_board_and_whole(show):
    page = show(practice.watch(ladder.backtracking, limit=60, timeout=60), width=700)
    board, code = (page.locator(it).bounding_box() for it in (".board", ".code"))
    assert code["y"] >= board["y"] + board["height"]
    rows = page.locator(".source > div > div:has(.line)")
    assert len(set(rows.evaluate_all("rows => rows.map((it) => it.offsetHeight)"))) == 1


def test_the_tree_marks_the_wrong_step_and_its_labels_take_the_keyboard(show, tmp_path):
    report = practice.check(half_undone(tmp_path)[0], up_to="example", timeout=60)
    page = show(report)
    page.get_by_text("Open it in the player").first.click()
    player = page.locator(".player").first
    player.get_by_role("button", name="Start", exact=True).click()
    player.get_by_role("tab", name="Heat map").focus()
    page.keyboard.press("Tab")
    expect(player.locator(".tree text").first).to_be_focused()
    player.locator(".tree text.wrong").focus()
    page.keyboard.press("Enter")
    expect(player.locator(".sentence")).to_have_text(report.failures[0].step)
    expect(player.locator(".tree text.wrong")).to_be_focused()
