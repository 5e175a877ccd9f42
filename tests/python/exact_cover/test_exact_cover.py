import os
import pickle
import random
import runpy
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from boards import run_python
from pentominoes import pentominoes
from queens import queens
from sudoku_dlx.exact_cover import Colored, ExactCover

# The small coloured example of Knuth's The Art of Computer Programming, section 7.2.2.1.
KNUTH = """| A comment
p q r | x y
p q x y:A
p r x:A y
p x:B

q x:A
r y:B
"""


def queens_problem(n):
    options, diagonals = queens(n)
    return ExactCover(options, secondary=diagonals)


def test_known_counts():
    langford = [[f"n{k}", at, at + k + 1] for k in range(1, 12) for at in range(21 - k)]
    assert queens_problem(8).count() == len(list(queens_problem(8).solutions())) == 92
    assert queens_problem(13).count() == 73_712
    assert ExactCover(langford).count(threads=1) == ExactCover(langford).count(threads=5) == 35_584
    assert ExactCover(pentominoes(6, 10)).count() == 9_356
    assert list(ExactCover.from_dlx(KNUTH).solutions()) == [[1, 3]]


def is_cover(options):
    entries = [entry for option in options for entry in option]
    for item in "xy":
        uses = [entry for entry in entries if getattr(entry, "item", entry) == item]
        if len(uses) > 1 and (item in uses or len(set(uses)) > 1):
            return False
    return sorted(entry for entry in entries if isinstance(entry, int)) == [0, 1, 2, 3]


def test_random_coloured_problems_agree_with_brute_force():
    rng = random.Random(6)
    for _ in range(200):
        options = [
            rng.sample(range(4), rng.randint(1, 2))
            + [
                rng.choice([item, Colored(item, 0), Colored(item, None)])
                for item in rng.sample("xy", rng.randint(0, 2))
            ]
            for _ in range(10)
        ]
        subsets = (list(chosen) for size in range(5) for chosen in combinations(range(10), size))
        expected = sorted(chosen for chosen in subsets if is_cover(options[at] for at in chosen))
        problem = ExactCover(options, primary=range(4), secondary="xy")
        assert sorted(problem.solutions()) == expected
        assert problem.count() == len(expected)


def test_edge_cases():
    assert ExactCover([["a"]]).solve() == [0]
    assert ExactCover({"one": "ab", None: "c"}).solve() == ["one", None]
    assert ExactCover([["a"]], primary="ab").solve() is None
    assert list(ExactCover([], secondary="x").solutions()) == [[]]
    assert ExactCover([]).count() == ExactCover([]).split(3)[0].count() == 1
    assert ExactCover.from_matrix(np.zeros((0, 2))).count() == 0


@pytest.mark.parametrize(
    "convert", [list, np.array, np.asfortranarray, lambda rows: np.array(rows, ">f4") > 0]
)
def test_matrices(convert):
    assert ExactCover.from_matrix(convert(np.eye(5, dtype=int).tolist())).solve() == [0, 1, 2, 3, 4]
    matrix = convert([[1, 0, 1], [0, 1, 1], [0, 1, 0], [1, 0, 0]])
    assert sorted(ExactCover.from_matrix(matrix).solutions()) == [[0, 2], [1, 3]]
    assert ExactCover.from_matrix(matrix, secondary=[2]).count() == 3


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ExactCover({"k": "az"}, primary="a"), "option 'k' holds 'z', which is not"),
        (lambda: ExactCover(["b", "aba"]), "option 1 holds 'a' twice"),
        (lambda: ExactCover([["a", "x", Colored("x", 1)]], secondary="x"), "'x' twice"),
        (lambda: ExactCover([[Colored("a", 1)]]), "colour to the primary item 'a'"),
        (lambda: ExactCover(["a", "x"], secondary="x"), "option 1 holds no primary item"),
        (lambda: ExactCover([], primary="a", secondary="a"), "both primary and secondary"),
        (lambda: ExactCover.from_matrix([[1, 2]]), r"matrix\[0\]\[1\] is 2"),
        (lambda: ExactCover.from_matrix([[1, 0], [1]]), r"matrix\[1\] has 1 columns"),
        (lambda: ExactCover.from_matrix([[1]], secondary=[1]), "secondary column 1"),
        (lambda: ExactCover.from_dlx("a b\n\na c"), "on line 3 holds 'c'"),
        (lambda: ExactCover.from_dlx("a | x\nx\nx y"), "on line 3 holds 'y'"),
        (lambda: ExactCover.from_dlx("a a"), "line 1 has 'a' twice"),
        (lambda: ExactCover.from_dlx("a | x\na x:"), "line 2: expected a colour"),
        (lambda: ExactCover.from_dlx("| nothing"), "no line of items"),
        (lambda: ExactCover([]).split(0), "parts must be 1 or more"),
    ],
)
def test_faulty_problems(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_from_dlx_ignores_an_option_with_no_primary_item():
    text = "| Knuth's example\nA B C | X Y\nA B X:0 Y:0\nA C X:1 Y:1\nX:0 Y:1\nB X:1\nC Y:1\n"
    with pytest.warns(UserWarning, match="line 5 holds no primary item, and is ignored$") as caught:
        problem = ExactCover.from_dlx(text)
    assert [warning.filename for warning in caught] == [__file__]
    for same in (problem, pickle.loads(pickle.dumps(problem)), *problem.split(1)):
        assert list(same.solutions()) == [[1, 3]]
    with pytest.warns(UserWarning, match=r"line 2 .*\(the first of 2\)"):
        assert ExactCover.from_dlx("a | x\nx\nx:1\na").solve() == [2]


def test_iterators_are_independent():
    problem = queens_problem(6)
    abandoned = problem.solutions()
    assert next(abandoned) == problem.solve()
    pairs = list(zip(problem.solutions(), problem.solutions(), strict=True))
    assert len(pairs) == 4
    assert all(first == second for first, second in pairs)


@pytest.mark.parametrize("threads", [1, 3])
def test_limits_and_timeouts(threads):
    endless = ExactCover([[n // 2] for n in range(400)])
    assert endless.count(limit=100_000, threads=threads) == 100_000
    assert endless.count(limit=0, threads=threads) == 0
    with pytest.raises(TimeoutError):
        ExactCover(combinations(range(101), 2)).count(threads=threads, timeout=0.02)
    with pytest.raises(TimeoutError):
        ExactCover(combinations(range(41), 2)).solve(timeout=0.02)


@pytest.mark.parametrize("count", [1, 2, 7, 1000])
def test_parts_partition_the_solutions(count):
    problem = queens_problem(8)
    parts = problem.split(count)
    assert min(count, 50) <= len(parts) <= count
    parts = [*parts[0].split(3), *parts[1:]]
    assert sorted(s for part in parts for s in part.solutions()) == sorted(problem.solutions())
    assert sum(part.count() for part in parts) == 92


def test_order_does_not_depend_on_hash_randomisation():
    code = """
from itertools import combinations
from sudoku_dlx.exact_cover import ExactCover
items = [*"abcd", frozenset("efg"), (frozenset("hij"), 1)]
options = [set(pair) for pair in combinations(items, 2)]
print(list(ExactCover(options).solutions()))
print(list(ExactCover(options, primary={*items}).solutions()))
"""
    assert len({run_python(code, env=os.environ | {"PYTHONHASHSEED": n}) for n in "1234"}) == 1


def test_a_million_options_and_a_deep_solution():
    deep = ExactCover([option // 10] for option in range(1_000_000))
    assert [option // 10 for option in deep.solve()] == list(range(100_000))
    assert deep.count(limit=5) == 5
    assert ExactCover([[0]] * 300_000).count() == 300_000
    shared = ExactCover(([n, Colored("x", 1)] for n in range(100_000)), secondary="x")
    assert shared.count() == 1


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("roster", "rosters costs 14"),
        ("queens", "92 solutions"),
        ("pentominoes", "9356 solutions"),
    ],
)
def test_examples_run(name, shown, capsys):
    runpy.run_path(str(Path(__file__).parents[3] / f"examples/{name}.py"), run_name="__main__")
    assert shown in capsys.readouterr().out
