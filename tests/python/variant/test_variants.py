"""Solving and checking variants."""

import json
import random
from itertools import islice, product

import pytest
from variant_oracle import (
    RULES,
    is_solution,
    oracle_solutions,
    peers_of,
    random_cages,
    random_variant,
)

import sudoku_dlx
from boards import EXAMPLE, HARD, SOLVED
from sudoku_dlx import (
    ConflictError,
    Grid,
    MultipleSolutionsError,
    UnsolvableError,
    Variant,
    _native,
    candidates,
    conflicts,
    count_solutions,
    has_unique_solution,
    practice,
    sheet,
    solutions,
    solve,
    trace,
)

ENGINES = ("auto", "dlx", "links")
BOARD = dict(zip(product(range(9), repeat=2), map(int, SOLVED), strict=True))


def lines(variant, engine="auto"):
    return sorted(grid.to_line() for grid in solutions(variant, engine=engine))


def placed(*digits):
    """A 9x9 line with only these (row, col, digit)."""
    cells = {(row, col): str(digit) for row, col, digit in digits}
    return "".join(cells.get(cell, ".") for cell in BOARD)


@pytest.mark.parametrize("box", [(2, 2), (1, 5), (2, 3), (3, 2)])
def test_random_variants_agree_with_the_oracle(box):
    counts = set()
    for seed in range(120 if box[0] * box[1] < 6 else 40):
        arguments = random_variant(random.Random(seed), box)
        variant, expected = Variant(**arguments), sorted(oracle_solutions(arguments))
        for engine in ENGINES:
            assert lines(variant, engine) == expected, (seed, engine)
        assert has_unique_solution(variant) == (len(expected) == 1)
        assert not (expected and conflicts(variant))
        recorded = trace(variant)
        assert recorded.outcome == ("solved" if expected else "unsolvable")
        assert all(str(move).endswith(".") for move in recorded)
        if expected:
            assert recorded.grid_at(len(recorded)) == solve(variant, engine="links")
        assert Variant.from_text(variant.to_json()) == variant
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("seed", range(6))
def test_killers_with_givens_agree_with_the_oracle(seed):
    chance = random.Random(seed)
    givens = [digit * (chance.random() < 0.4) for digit in BOARD.values()]
    arguments = {"box": (3, 3), "givens": givens, "cages": random_cages(chance, BOARD, 6)[::2]}
    expected = sorted(oracle_solutions(arguments))
    assert SOLVED in expected
    for engine in ENGINES:
        assert lines(Variant(**arguments), engine) == expected


@pytest.mark.parametrize("seed", range(30))
def test_the_engines_agree_on_killers_with_no_givens(seed):
    arguments = {"box": (3, 3), "cages": random_cages(random.Random(seed), BOARD, 7)}
    found = lines(Variant(**arguments))
    assert SOLVED in found
    assert found == sorted(set(found)) == lines(Variant(**arguments), "dlx")
    assert is_solution(found[0], arguments)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("box", [(2, 4), (3, 3), (3, 4), (4, 4)])
def test_each_rule_at_each_size(rule, box):
    arguments = {"box": box, "rules": [rule]}
    assert is_solution(solve(Variant(**arguments)).to_line(), arguments)
    size = box[0] * box[1]
    corner = [[0] * size for _ in range(size)]
    corner[1][1] = 1
    sets = candidates(Variant(corner, **arguments))
    barred = [cell for cell in product(range(size), repeat=2) if 1 not in sets[cell[0]][cell[1]]]
    assert barred == sorted([(1, 1), *peers_of(arguments)[1, 1]])


def test_the_largest_grid_with_more_constraints_than_bits_and_a_cage_too_large_to_list():
    grid = solve(Variant(box=(5, 5), rules=["windoku"]))
    board = {cell: grid[cell] for cell in product(range(25), repeat=2)}
    row = [(0, col) for col in range(0, 25, 2)]
    cages = [*random_cages(random.Random(0), board, 3), (sum(map(board.get, row)), row)]
    givens = [digit * (sum(cell) % 3 == 0) for cell, digit in board.items()]
    for engine in ("auto", "dlx"):
        found = solve(Variant(givens, cages=cages), engine=engine)
        assert all(sum(found[cell] for cell in cells) == total for total, cells in cages)
        assert conflicts(found) == []


def test_one_cage_does_not_hide_what_links_see_at_once():
    variant = Variant(rules=["diagonal", "windoku", "anti-knight"], cages=[(3, [(0, 0), (0, 1)])])
    assert count_solutions(variant) == 0
    # Narrowing gave way early.
    assert _native.effort(variant, "auto")[1] < 10_000


def test_a_variant_with_no_rules_is_its_givens(engine):
    assert solve(Variant(HARD), engine=engine) == solve(HARD)
    assert count_solutions(Variant(), limit=2000) == 2000


def test_candidates_go_back_in():
    assert solve(Variant(EXAMPLE, candidates=candidates(EXAMPLE))).to_line() == SOLVED
    marks = Variant(placed((0, 0, 1)), candidates=[None, "123"] + [None] * 79)
    assert candidates(marks)[0][:2] == [frozenset(), {2, 3}]


@pytest.mark.parametrize(
    ("arguments", "second", "unit", "sentence"),
    [
        ({"rules": ["diagonal"]}, (7, 7), "diagonal", "5 repeats in diagonal 1, at r3c3 and r8c8"),
        ({"rules": ["windoku"]}, (3, 3), "windoku", "in windoku window 1"),
        ({"rules": ["disjoint-groups"]}, (5, 8), "disjoint-groups", "in disjoint-groups set 9"),
        ({"rules": ["anti-knight"]}, (3, 4), "anti-knight", "in an anti-knight pair"),
        ({"rules": ["anti-king"]}, (3, 1), "anti-king", "in an anti-king pair"),
        ({"regions": [(row + col) % 9 for row, col in BOARD]}, (4, 0), "region", "in region 5"),
        ({"extra_regions": [[(0, 0)], [(2, 2), (8, 0)]]}, (8, 0), "extra region", "region 2"),
        ({"cages": [(12, [(2, 2), (8, 0), (8, 1)])]}, (8, 0), "cage", "5 repeats in cage 1"),
        ({"cages": [(5, [(8, 0), (8, 1)])]}, (8, 0), "cage", "cage 1 cannot make its total"),
        ({"cages": [(10, [(8, 0), (8, 1)])]}, (8, 0), "cage", "with what is given at r9c1"),
        ({"cages": [(4, [(8, 0)])]}, (8, 0), "cage", "cage 1 cannot make its total"),
        ({"candidates": [None] * 80 + ["12"]}, (8, 8), "candidates", "candidates of r9c9"),
    ],
)
def test_conflicts_name_the_broken_rule(arguments, second, unit, sentence, engine):
    variant = Variant(placed((2, 2, 5), (*second, 5)), **arguments)
    (conflict,) = conflicts(variant)
    assert (conflict.unit, conflict.cells[-1]) == (unit, second)
    assert sentence in str(conflict)
    with pytest.raises(ConflictError, match=unit.removesuffix("s")) as raised:
        solve(variant, engine=engine)
    assert raised.value.conflicts == [conflict]
    assert count_solutions(variant, engine=engine) == 0
    assert sentence in repr(trace(variant))


def test_a_jigsaw_has_no_boxes():
    regions = [(row + col) % 9 for row, col in BOARD]
    assert conflicts(Variant(placed((0, 0, 5), (1, 1, 5)), regions=regions)) == []


def test_no_solution_says_why():
    (total, cells), *others = random_cages(random.Random(0), BOARD, 4)
    with pytest.raises(
        UnsolvableError, match="totals come to 406, but the grid's digits come to 405"
    ):
        solve(Variant(cages=[(total + 1, cells), *others]))
    with pytest.raises(UnsolvableError, match="no digit fits at r1c2"):
        solve(Variant(candidates=[None, ""] + [None] * 79))
    marks = ["23456789" if row == col else None for row, col in BOARD]
    with pytest.raises(UnsolvableError, match="1 fits nowhere in the diagonal from r1c1 to r9c9"):
        solve(Variant(rules="diagonal", candidates=marks))


@pytest.mark.parametrize(
    "call",
    [
        *(
            f"{name}(it)"
            for name in [
                "Grid",
                "is_valid_sudoku",
                "solve_sudoku",
                "canonical",
                "shuffle",
            ]
        ),
        *(
            f"{name}_many({rows})"
            for name in ("solve", "rate", "canonical")
            for rows in ("it", "[it]")
        ),
        "grade_many([EXAMPLE], it)",
        "grade_many([EXAMPLE], [it])",
        "mistakes(it, SOLVED)",
        "mistakes(EXAMPLE, it)",
        "hint(EXAMPLE, it)",
        "practice.watch(practice.ladder.sets, it)",
        "practice.check(practice.ladder.sets, problem=37, boards=[it])",
    ],
)
def test_what_is_for_classic_puzzles_refuses_a_variant(call):
    names = {name: getattr(sudoku_dlx, name) for name in sudoku_dlx.__all__}
    names |= {"practice": practice, "EXAMPLE": EXAMPLE, "SOLVED": SOLVED}
    for variant in (Variant(EXAMPLE, rules=["diagonal"]), Variant(EXAMPLE)):
        with pytest.raises(TypeError, match="Variant"):
            eval(call, {**names, "it": variant})


def test_a_sheet_solves_by_the_rules():
    sound = Variant(placed(), candidates=list(SOLVED))
    assert sheet([sound, EXAMPLE], solutions=True).solutions == (Grid(SOLVED),) * 2
    with pytest.raises(MultipleSolutionsError, match="puzzle 2 of the sheet"):
        sheet([sound, Variant(rules="diagonal")], solutions=True)


def published(data, name):
    return [json.loads(line) for line in (data / f"variants/{name}.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("name", "engine", "step"),
    [
        *(("everyday", it, 1) for it in ENGINES),
        ("killers", "auto", 1),
        ("killers", "dlx", 3),
        ("killers_extreme", "auto", 4),
    ],
)
def test_published_puzzles_have_their_one_solution(data, name, engine, step):
    for record in published(data, name)[::step]:
        found = islice(solutions(Variant(**record["puzzle"]), engine=engine), 2)
        assert [grid.to_line() for grid in found] == [record["solution"]], record["name"]


@pytest.mark.parametrize("cages", [[], [(10, [(0, 0), (0, 1)])]])
def test_a_layout_with_no_solution_is_refuted_with_or_without_a_cage(data, cages):
    for layout in (data / "variants/invalid_layouts.txt").read_text().split():
        assert count_solutions(Variant(regions=layout, cages=cages), timeout=60) == 0


def test_published_killer_lines_and_jigsaw_layouts(data):
    texts = (data / "variants/killer_lines.txt").read_text().split()
    expected = [Variant(**record["puzzle"]) for record in published(data, "killers")[:9]]
    assert list(map(Variant.from_text, texts)) == expected
    for layout in (data / "variants/jigsaw_layouts.txt").read_text().split():
        line = solve(Variant(regions=layout)).to_line()
        assert is_solution(line, {"box": (3, 3), "regions": layout})
