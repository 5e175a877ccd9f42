from random import Random

import pytest
from playwright.sync_api import expect

from sudoku_dlx.exact_cover import Colored, ExactCover
from sudoku_dlx.practice.ladder import Links

KNUTH = [[2, 4, 5], [0, 3, 6], [1, 2, 5], [0, 3], [1, 6], [3, 4, 6]]


def pointers(page):
    """Where the arrows drawn lead, up and then down, from each node."""
    arrows = page.locator(".links .arrow").evaluate_all("all => all.map(it => ({ ...it.dataset }))")
    return [[int(it["to"]) for it in arrows if it["way"] == way] for way in ("up", "down")]


@pytest.mark.parametrize("seed", range(4))
def test_the_arrows_are_the_pointers_of_the_ladders_links(show, seed):
    chance, recorded = Random(seed), []
    while len(recorded) < 8:
        options = [chance.sample(range(8), chance.randint(2, 3)) for _ in range(12)]
        recorded = ExactCover(options, primary=range(8)).trace()
    page, links, compared = show(recorded), Links(8, options), 0
    for at, move in enumerate(recorded, 1):
        first = options[move.option].index(move.item)
        items = options[move.option][first:] + options[move.option][:first]
        for item in items if move.kind == "place" else reversed(items):
            (links.cover if move.kind == "place" else links.uncover)(item)
        # At a dead end the search stops covering early.
        if at == len(recorded) or (move.kind, recorded[at].kind) != ("place", "undo"):
            page.get_by_label("Move").fill(str(at))
            assert pointers(page) == [links.up, links.down]
            compared += 1
    assert compared >= 4


def test_a_node_keeps_its_pointers_and_returns_by_them(show):
    page = show(ExactCover(KNUTH, primary=range(7)).trace())
    page.get_by_role("button", name="Start").click()
    states, words = [pointers(page)], page.locator(".links .dance")
    following = page.get_by_role("button", name="Next node")
    while following.click() or "is unlinked" in words.inner_text():
        node = int(page.locator(".node.leaving").get_attribute("data-node"))
        (up, down), after = ([*it] for it in states[-1]), pointers(page)
        down[up[node]], up[down[node]] = down[node], up[node]
        assert after == [up, down]
        states.append(after)
        expect(page.locator(".node.out")).to_have_count(len(states) - 1)
    assert len(states) > 6
    for state in reversed(states[:-1]):
        expect(words).to_contain_text("is linked again")
        assert pointers(page) == state
        following.click()
    page.get_by_role("button", name="Previous node").click()
    assert pointers(page) == states[0]


def test_an_option_of_the_same_colour_stays_linked(show):
    options = [["p", Colored("x", 1)], ["q", Colored("x", 2)], ["q", Colored("x", 1)]]
    page = show(ExactCover(options, secondary="x").trace())
    page.get_by_label("Move").fill("1")
    out = page.locator(".node.out").evaluate_all("all => all.map(it => it.dataset.node)")
    # The first option's node in x, and the second's in q.
    assert out == ["4", "5"]


def test_a_problem_draws_its_matrix_and_labels_stay_text(show):
    page = show(ExactCover({"<b>\0\ud800": ["</svg>", "&"]}), scripts=False)
    picture = page.get_by_role("img", name="A matrix of 1 option by 2 items")
    assert picture.evaluate("it => it.naturalWidth") > 0


@pytest.mark.parametrize("times", [None, {0: (1, 2)}])
def test_a_dead_end_says_where_covering_stopped(show, times):
    squares = [(row, col) for row in range(6) for col in range(6)]
    options = [[row, 6 + col, 20 + row + col, 50 + row - col] for row, col in squares]
    diagonals = {item for option in options for item in option[2:]}
    recorded = ExactCover(options, secondary=diagonals, times=times).trace()
    page, stops = show(recorded), 0
    for at in range(1, 20):
        page.get_by_label("Move").fill(str(at))
        greyed_but_held = page.evaluate(
            """() => [...document.querySelectorAll(".matrix th.covered")].some((head) => (
              [...document.querySelectorAll("tr[class='option ']")]
                .some((row) => row.cells[head.cellIndex].firstChild)
            ))"""
        )
        assert not greyed_but_held
        if "Covering stopped" in page.locator(".matrix .dance").inner_text():
            assert (recorded[at - 1].kind, recorded[at].kind) == ("place", "undo")
            stops += 1
    assert stops or times


def test_heads_can_be_told_apart_and_colours_have_a_key(show):
    shifts = [f"Monday {it} shift" for it in ("morning", "midday", "evening")]
    options = [[shift, Colored("room", "red")] for shift in shifts]
    page = show(ExactCover(options, secondary=["room"]).trace())
    assert len(set(page.locator(".links .head text").all_text_contents())) == 4
    expect(page.locator(".links figcaption")).to_contain_text("Colours:● red")
