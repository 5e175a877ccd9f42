import pickle
import re

import pytest

from boards import EXAMPLE, SOLVED
from command import run
from sudoku_dlx import Variant, explain, generate_variant, grade_many, hint, rate, sheet, solve

JIGSAW = generate_variant(Variant("1234" + "." * 12, regions="AAAB CABB CCDB CDDD"), seed=1)
KILLER = generate_variant(seed=1, cages=True)


def drawings(html):
    return re.findall("<svg.*?</svg>", html)


@pytest.mark.parametrize("variant", [JIGSAW, KILLER])
def test_a_sheet_draws_and_solves_a_solution_by_its_rules(variant):
    solution = solve(variant)
    made = sheet([solution], solutions=True)
    assert made.solutions == (solution,)
    assert solution._repr_html_() in made._repr_html_()
    expected = drawings(sheet([variant], solutions=True).to_html())[1]
    assert drawings(made.to_html())[0] == expected


def test_mixed_solutions_share_pages():
    pages = sheet([EXAMPLE, KILLER] * 4, solutions=True).to_html().split("<section>")[1:]
    numbers = [re.findall(r"Solution (\d)", page) for page in pages]
    assert numbers == [[], [], [*"1234"], [*"5678"]]


def test_captions_name_puzzles_and_their_solutions():
    made = sheet([EXAMPLE] * 2, solutions=True, captions=iter(["<b>Monday", "Tue\x1b[2J"]))
    assert pickle.loads(pickle.dumps(made)) == made
    for html in made.to_html(), made._repr_html_():
        assert re.findall(r">([^<>]*(?:Monday|Tue)[^<]*)<", html) == [
            "&lt;b&gt;Monday",
            r"Tue\x1b[2J",
            "Solution: &lt;b&gt;Monday",
            r"Solution: Tue\x1b[2J",
        ]
        assert "Puzzle 1" not in html


@pytest.mark.parametrize(
    ("captions", "kind", "words"),
    [
        ("ab", TypeError, "a list of texts, not a str"),
        (["a"], ValueError, "2 puzzles but 1 caption"),
        (["a", 2], TypeError, r"captions\[1\] must be a str"),
    ],
)
def test_wrong_captions_are_refused(captions, kind, words):
    with pytest.raises(kind, match=words):
        sheet([EXAMPLE] * 2, captions=captions)


def test_a_title_sends_no_code_to_the_terminal():
    page = "".join(run("sheet", "--title", "\x1b[2J\x9b", EXAMPLE)[1])
    assert "\x1b" not in page
    assert r"<h1>\x1b[2J\x9b</h1>" in page


@pytest.mark.parametrize(
    "rules",
    [
        {"rules": ["diagonal"]},
        {"rules": ["nonconsecutive"]},
        {"cages": [(3, [(0, 0), (0, 1)])]},
        {"clues": [("thermometer", [(0, 0), (0, 1)])]},
        {"candidates": ["1"] + [None] * 80},
    ],
)
def test_an_answer_that_breaks_a_variants_rules_is_wrong(rules):
    variant = Variant(**rules)
    answers = [SOLVED, f"It is\n{solve(variant)}", None]
    assert grade_many([variant] * 3, answers)["verdict"] == ["wrong", "correct", "no-answer"]


def test_variants_are_graded_among_other_puzzles():
    impossible = Variant(EXAMPLE, rules=["diagonal"])
    answers = [solve(JIGSAW).to_line(), solve(KILLER), SOLVED, SOLVED, SOLVED]
    graded = grade_many([JIGSAW, KILLER, KILLER, impossible, EXAMPLE], answers)
    assert graded["verdict"] == ["correct", "correct", "wrong", "bad-puzzle", "correct"]
    share = sum(map(str.__eq__, SOLVED, solve(KILLER).to_line())) / 81
    assert graded["accuracy"] == [1.0, 1.0, share, None, 1.0]


def test_a_jigsaw_with_no_boxes_is_graded_in_any_form():
    jigsaw = Variant(regions=[(row + col) % 7 for row in range(7) for col in range(7)])
    solution = solve(jigsaw)
    answers = [solution, str(solution), solution.to_line(), solution.to_board()]
    assert grade_many([jigsaw] * 4, answers)["verdict"] == ["correct"] * 4


@pytest.mark.parametrize("function", [hint, rate, explain])
def test_a_variant_with_no_rules_is_a_classic_puzzle(function):
    assert function(Variant(EXAMPLE)) == function(EXAMPLE)
    with pytest.raises(TypeError, match="Variant"):
        function(Variant(EXAMPLE, cages=[(10, [(0, 2), (0, 3)])]))
