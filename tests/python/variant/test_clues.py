import json
import pickle
import random
import re
from functools import cache
from itertools import product

import pytest
from clue_oracle import BANS, banned_pairs, holds, random_clue
from variant_oracle import SYMBOLS, oracle_solutions

from boards import read
from sudoku_dlx import (
    BoardError,
    Conflict,
    ConflictError,
    UnsolvableError,
    Variant,
    conflicts,
    count_solutions,
    generate,
    has_unique_solution,
    solutions,
    solve,
    trace,
)

ENGINES = ("auto", "dlx", "links")
ROW = [(0, col) for col in range(9)]


def kinds():
    """From the package's own table, so that a new kind fails here until the oracle knows it."""
    with pytest.raises(BoardError) as error:
        Variant(clues=[("", ROW)])
    return re.findall(r"'([a-z-]+)'", str(error.value).partition("the kinds are")[2])


KINDS = kinds()


def board_of(line):
    size = round(len(line) ** 0.5)
    return {divmod(cell, size): SYMBOLS.index(symbol) for cell, symbol in enumerate(line)}


def region_finder(arguments):
    (height, width), labels = arguments["box"], arguments.get("regions")
    if labels:
        return lambda cell: labels[cell[0] * height * width + cell[1]]
    return lambda cell: (cell[0] // height, cell[1] // width)


@cache
def fillings(size, is_jigsaw):
    """Arguments that leave some hundreds of solutions, and each of those as a line and a board."""
    arguments = {"box": (2, size // 2)}
    if is_jigsaw:
        arguments["regions"] = {4: "AAABCABBCCDBCDDD", 6: "AAABBBAACBBBACCCDDECCDDDEEEFFDEEFFFF"}[
            size
        ]
    if size == 6:
        line = next(oracle_solutions(arguments))
        kept = (0, 3, 8, 17, 19, 28, 33)[: 6 if is_jigsaw else 7]
        arguments["givens"] = [int(it) * (cell in kept) for cell, it in enumerate(line)]
    return arguments, {line: board_of(line) for line in oracle_solutions(arguments)}


def check_against_brute_force(arguments, boards, clues, rules=()):
    size, region_of = arguments["box"][0] * arguments["box"][1], region_finder(arguments)
    expected = [
        line
        for line, board in boards.items()
        if all(holds(clue, board, size, region_of) for clue in clues)
        and not any(banned_pairs(rule, clues, board) for rule in rules)
    ]
    variant = Variant(**arguments, clues=clues, rules=rules)
    for engine in ENGINES:
        found = [it.to_line() for it in solutions(variant, engine=engine)]
        assert sorted(found) == sorted(expected), (engine, variant.to_json())
    assert has_unique_solution(variant) == (len(expected) == 1)
    played = trace(variant)
    assert played.outcome == ("solved" if expected else "unsolvable")
    assert not expected or played.grid_at(len(played)).to_line() in expected
    return len(expected)


def test_there_are_nineteen_kinds():
    assert len(KINDS) == 19


@pytest.mark.parametrize(
    ("kind", "size"), [it for it in product(KINDS, (4, 6)) if it != ("entropic", 4)]
)
def test_each_kind_agrees_with_brute_force(kind, size):
    chance, counts = random.Random(f"{kind}{size}"), []
    for turn in range(40):
        arguments, boards = fillings(size, turn % 3 == 2)
        board = chance.choice(list(boards.values()))
        clues = [
            random_clue(chance, kind, board, size, region_finder(arguments))
            for _ in range(chance.choice((1, 1, 2, 4)))
        ]
        counts.append(check_against_brute_force(arguments, boards, clues) / len(boards))
    assert sum(0 < share < 1 for share in counts) >= 10


@pytest.mark.parametrize("size", [4, 6])
@pytest.mark.parametrize("rules", [[], *([rule] for rule in BANS), list(BANS)], ids=str)
def test_mixtures_and_bans_agree_with_brute_force(rules, size):
    chance, solvable = random.Random(f"{rules}{size}"), 0
    for turn in range(20):
        arguments, boards = fillings(size, turn % 3 == 2)
        board, region_of = chance.choice(list(boards.values())), region_finder(arguments)
        mixture = chance.sample([it for it in KINDS if it != "entropic" or size == 6], 2)
        clues = [random_clue(chance, kind, board, size, region_of) for kind in mixture]
        for rule in rules:
            # The clues that lift it, with one left out now and then.
            for cells in banned_pairs(rule, clues, board)[turn % 4 == 0 :]:
                kind = {"nonconsecutive": "difference", "no-other-ratio": "ratio"}.get(rule, "sum")
                value = [sum(map(board.get, cells))] if kind == "sum" else []
                clues.append((kind, cells[:: chance.choice((1, -1))], *value))
        solvable += check_against_brute_force(arguments, boards, clues, rules) > 0
    assert solvable >= 10


@pytest.mark.parametrize("size", [9, 12, 16])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_holds_on_larger_grids(kind, size):
    if kind == "entropic" and size == 16:
        pytest.skip("16 does not divide by 3")
    chance, solved = random.Random(f"{kind}{size}"), solve(generate(seed=1, size=size))
    board, region_of = board_of(solved.to_line()), region_finder({"box": solved.box})
    clues = [random_clue(chance, kind, board, size, region_of) for _ in range(6)]
    clues = [clue for clue in clues if holds(clue, board, size, region_of)]
    givens = [it if chance.random() < 0.45 else "." for it in solved.to_line()]
    found = board_of(solve(Variant(givens, clues=clues), timeout=60).to_line())
    assert clues
    assert all(holds(clue, found, size, region_of) for clue in clues)


@pytest.mark.parametrize("kind", KINDS)
def test_a_full_board_conflicts_with_just_the_clues_that_it_breaks(kind):
    chance, (arguments, boards), seen = random.Random(kind), fillings(6, True), set()
    region_of = region_finder(arguments)
    for _ in range(30):
        pair = chance.sample(list(boards), 2)
        clues = [random_clue(chance, kind, boards[line], 6, region_of) for line in pair * 2]
        board = boards[pair[0]]
        variant = Variant(**arguments | {"givens": pair[0]}, clues=clues)
        broken = [at for at, clue in enumerate(clues) if not holds(clue, board, 6, region_of)]
        found = conflicts(variant)
        assert [(it.unit, it.index, it.digit) for it in found] == [(kind, at, 0) for at in broken]
        assert all(it.cells and set(it.cells) <= set(clues[it.index][1]) for it in found)
        assert [count_solutions(variant, engine=it) for it in ENGINES] == [not broken] * 3
        # Blanks never make a clue that holds seem broken.
        some = [symbol if chance.random() < 0.6 else "." for symbol in pair[0]]
        assert {it.index for it in conflicts(variant.replace(givens=some))} <= set(broken)
        seen.add(bool(broken))
    assert True in seen


@pytest.mark.parametrize("rule", BANS)
def test_each_banned_pair_is_a_conflict(rule):
    line = solve(generate(seed=2)).to_line()
    found = conflicts(Variant(line, rules=[rule]))
    assert sorted(it.cells for it in found) == sorted(banned_pairs(rule, [], board_of(line)))
    assert {(it.unit, it.digit) for it in found} == {(rule, 0)}


def test_a_conflict_names_only_the_givens_at_fault():
    variant = Variant("1..7.8..9" + "." * 72, clues=[("sum", ROW, 45), ("thermometer", ROW[:7])])
    assert conflicts(variant) == [Conflict(0, "thermometer", 1, ((0, 3),))]
    for broken, words in [
        (variant, "clues[1], the thermometer, cannot hold with what is given at r1c4"),
        (
            Variant("12" + "." * 79, rules=["nonconsecutive"]),
            "the rule nonconsecutive is broken at r1c1 and r1c2",
        ),
    ]:
        assert list(map(str, conflicts(broken))) == [words]
        with pytest.raises(ConflictError, match=re.escape(words)):
            solve(broken)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "clue", [("sum", ROW, 44), ("sandwich", ROW, 1), ("sum", ROW[:2], 2), ("ratio", ROW[:4], 3)]
)
def test_a_clue_that_the_rows_forbid_has_no_solution(clue, engine):
    with pytest.raises(UnsolvableError):
        solve(Variant(clues=[clue]), engine=engine, timeout=20)


@pytest.mark.parametrize(
    ("clue", "message"),
    [
        ("thermometer", "is 'thermometer', expected (kind, cells) or (kind, cells, value)"),
        ((ROW, "sum"), "expected (kind, cells)"),
        (("thermo", ROW), "has the kind 'thermo'; the kinds are 'thermometer', 'greater'"),
        (("\x1b\udc80", ROW), r"x1b"),
        (("renban", []), "has [] for its cells"),
        (("arrow", set(ROW)), "has a set of cells, which has no order"),
        (("renban", [(0, 0), (0, 9)]), "has the cell (0, 9), which is off the board"),
        (("thermometer", ROW[:1]), "the thermometer from r1c1, has 1 cell, expected 2 to 9"),
        (("thermometer", [*ROW, (1, 8)]), "has 10 cells, expected 2 to 9"),
        (("thermometer", [*ROW[:3], (0, 1)]), "has r1c2 twice"),
        (("whisper", [(0, 0), (0, 0)]), "has r1c1 twice"),
        (("between", ROW[:2]), "has 2 cells, expected 3 or more"),
        (("renban", ROW, 3), "has the value 3, but takes none"),
        (("sum", ROW[:2]), "has no value, expected 2 to 18"),
        (("sum", ROW[:2], 19), "has the value 19, expected 2 to 18"),
        (("sum", ROW[:2], [5]), "has the value [5], expected 2 to 18"),
        (("sum", ROW[:2], "5"), "has the value '5', expected a small whole number"),
        (("sum", ROW[:2], True), "has the value True"),
        (("sum", ROW[:2], 5.5), "has the value 5.5"),
        (("sum", ROW[:2], 10**30), "expected a small whole number"),
        (("difference", ROW[:2], 9), "has the value 9, expected 1 to 8"),
        (("ratio", ROW[:2], 0), "has the value 0, expected 2 to 9"),
        (("arrow", ROW[:2], 2), "has the value 2, expected 1"),
        (("arrow", [*ROW, (1, 8), (2, 8)]), "the arrow from r1c1, can never hold"),
        (("arrow", ROW[:3], 2), "can never hold"),
        (("entropic", [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]), "can never hold"),
        (("quadruple", ROW[:4], 12), "has the value 12, expected a list of 1 to 4 digits"),
        (("quadruple", ROW[:4], [1, 10]), "digits from 1 to 9"),
        (("quadruple", ROW[:2], [1, 2, 3]), "a list of 1 to 2 digits"),
        (("sandwich", ROW[:8], 5), "is not a whole row or column"),
        (("sandwich", [*ROW[:8], (1, 7)], 5), "is not a whole row or column"),
        (("sandwich", ROW, 36), "has the value 36, expected 0 to 35"),
        (("x-sum", ROW, 46), "expected 1 to 45"),
        (("skyscraper", ROW, 0), "expected 1 to 9"),
        (("pairs", ROW), "has no value, expected a list of pairs of digits from 1 to 9"),
        (("pairs", ROW, []), "has the value [], expected a list of pairs"),
        (("pairs", ROW, [1, 2]), "has the value [1, 2], expected a list of pairs"),
        (("pairs", ROW, [(1, 2), (0, 10)]), "has the pair (0, 10), expected"),
        (("pairs", ROW, [(1, 2), 3]), "has 3 among its pairs"),
        (("pairs", ROW, [(1, 2, 3)]), "has (1, 2, 3) among its pairs"),
        (("pairs", ROW, [{1, 2}]), "has {1, 2} among its pairs"),
        (("pairs", ROW, [(1, "2")]), "expected a small whole number"),
        (("sum", ROW, [(1, 2)]), "has a list of pairs, expected 9 to 81"),
        (("equal-sums", ROW, [4, 4]), "expected a list of lengths above 0 that add up to 9"),
        (("equal-sums", ROW, [10, -1]), "lengths above 0"),
        (("equal-sums", ROW, [10**9] * 9), "add up to 9"),
        (("equal-sums", ROW, 3), "has the value 3, expected a list of lengths"),
        (("sum", ROW * 112, 5000), "the limit is 1,000 in a clue"),
    ],
)
def test_a_wrong_clue_is_named(clue, message):
    with pytest.raises(BoardError, match=r"^clues\[1\]") as error:
        Variant(clues=[("renban", ROW), clue])
    assert message in str(error.value)


def test_some_clues_need_a_certain_size():
    with pytest.raises(
        BoardError, match="entropic from r1c1, needs a size that divides by 3, not 4"
    ):
        Variant(box=(2, 2), clues=[("entropic", ROW[:3])])
    with pytest.raises(BoardError, match=r"arrow from r1c1, has the value 2, expected 1$"):
        Variant(box=(3, 4), clues=[("arrow", ROW, 2)])


def test_clues_travel_unchanged():
    clues = (
        ("thermometer", ((1, 1), (0, 0))),
        ("difference", ((4, 4), (4, 5))),
        ("difference", ((5, 5), (5, 4)), 1),
        ("quadruple", ((7, 7), (7, 8), (8, 7), (8, 8)), (9, 2, 2)),
        ("sandwich", tuple(ROW), 0),
        ("pairs", ((2, 2), (3, 3)), ((1, 2), (9, 9))),
        ("equal-sums", tuple(ROW), (4, 5)),
    )
    variant = Variant(rules=["no-other-xv"], clues=clues)
    copies = pickle.loads(pickle.dumps(variant)), Variant.from_text(variant.to_json())
    assert [it.clues for it in (variant, *copies, variant.replace(rules=[]))] == [clues] * 4
    assert json.loads(variant.to_json())["clues"] == json.loads(json.dumps(clues))
    assert {variant, *copies, variant.replace(clues=clues[::-1])} == {variant}
    assert variant != variant.replace(clues=[("thermometer", ((0, 0), (1, 1))), *clues[1:]])
    assert repr(variant).startswith("<Variant, 9x9: no-other-xv, 1 thermometer clue, 2 difference")
    assert "clues" not in variant.replace(clues=[]).to_json()


def test_the_reader_of_plain_puzzles_tells_clues_from_givens():
    line = generate(seed=1).to_line()
    for record in [
        {"puzzle": line, "clues": 24},
        {"clues": line, "candidates": [[1, 2]]},
        {"clues": line, "regions": ["north"]},
        {"givens": line, "clues": 24, "candidates": [[1, 2]]},
        {"puzzle": line, "clues": [["r1c1", [5]]]},
    ]:
        assert read(json.dumps(record)) == [line]
    (refusal,) = read(Variant(line, clues=[("renban", ROW)]).to_json())
    assert "ariant" in refusal


def test_the_published_puzzles_have_their_solutions(data):
    for record in map(json.loads, (data / "variants/clues.jsonl").read_text("utf-8").splitlines()):
        found = [it.to_line() for it in solutions(Variant(**record["puzzle"]))]
        assert found == [record["solution"]], record["name"]
