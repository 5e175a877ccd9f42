"""Multiplicities, costs and huge counts, against brute force."""

import math
import pickle
import random
import re
import warnings
from collections import Counter
from itertools import combinations, product, repeat

import pytest

from sudoku_dlx.exact_cover import Colored, ExactCover


def random_problem(chance, has_times, has_colors):
    primary = list(range(chance.randint(1, 5)))
    options = []
    for _ in range(chance.randint(0, 11)):
        option = chance.sample(primary, chance.randint(1, min(2, len(primary))))
        for item in chance.sample("xyz", chance.choice([0, 0, 1, 2])):
            color = chance.randrange(3) if has_colors else 0
            option.append(Colored(item, color) if color else item)
        options.append(option)
    lows = {item: chance.randint(0, 2) for item in primary if has_times and chance.random() < 0.8}
    times = {item: (low, low + chance.choice([0, 0, 1, 3])) for item, low in lows.items()}
    return options, primary, times


def brute_force(options, primary, times):
    def is_solution(chosen):
        held = Counter(entry for index in chosen for entry in options[index])
        colored = Counter(getattr(entry, "item", entry) for entry in held)
        bounds = {item: times.get(item, (1, 1)) for item in primary}
        return all(low <= held[item] <= high for item, (low, high) in bounds.items()) and all(
            held[item] <= 1 and colored[item] <= 1 for item in "xyz"
        )

    indexes = range(len(options))
    subsets = (chosen for size in range(len(options) + 1) for chosen in combinations(indexes, size))
    return sorted(map(list, filter(is_solution, subsets)))


@pytest.mark.parametrize(("has_times", "has_colors"), list(product([False, True], repeat=2)))
def test_every_search_agrees_with_brute_force(has_times, has_colors):
    chance, several = random.Random(2 * has_times + has_colors), 0
    for _ in range(150):
        options, primary, times = random_problem(chance, has_times, has_colors)
        expected = brute_force(options, primary, times)
        several += len(expected) > 1
        problem = ExactCover(options, primary=primary, secondary="xyz", times=times)
        parts = pickle.loads(pickle.dumps(problem.split(3)))
        assert sorted(problem.solutions()) == expected
        assert sorted(solution for part in parts for solution in part.solutions()) == expected
        assert problem.count() == sum(part.count() for part in parts) == len(expected)

        for draw in (
            lambda: chance.randrange(6),
            chance.random,
            lambda: 10 ** chance.randrange(12),
        ):
            costs = [draw() for _ in options]
            for part in (problem, *parts):
                totals = {tuple(it): sum(costs[index] for index in it) for it in part.solutions()}
                best = part.cheapest(costs)
                assert (best is None) == (not totals)
                assert not totals or totals[tuple(best)] == min(totals.values())

        for part in (problem, *parts):
            chosen = []
            for move in part.trace():
                if move.kind == "place":
                    chosen.append(move.option)
                else:
                    assert chosen.pop() == move.option
            assert part.solve() in (None, sorted(chosen))
    assert several > 30


def dominoes(rows, cols, without=()):
    cells = set(product(range(rows), range(cols))) - set(without)
    pairs = [
        [(row, col), (row + down, col + 1 - down)] for row, col in sorted(cells) for down in (0, 1)
    ]
    return [pair for pair in pairs if pair[1] in cells]


def test_huge_counts_are_exact():
    options = dominoes(12, 12)
    random.Random(0).shuffle(options)
    assert ExactCover(options).count() == 53_060_477_521_960_000
    assert ExactCover(dominoes(10, 10, without=[(0, 0), (9, 9)])).count(threads=1) == 0
    strip = ExactCover(dominoes(2, 299))
    assert strip.count() == 222232244629420445529739893461909967206666939096499764990979600
    assert sum(part.count() for part in strip.split(3)) == strip.count()
    assert [strip.count(limit=limit) for limit in (0, 10**30)] == [0, 10**30]
    assert ExactCover([["x"]] * 200, times={"x": 100}).count() == math.comb(200, 100)


@pytest.mark.parametrize("threads", [1, 3])
def test_regular_graphs(threads):
    graphs = ExactCover(combinations(range(9), 2), times=dict.fromkeys(range(9), 4))
    assert graphs.count(threads=threads) == 1_024_380


def test_cheapest_assignment_agrees_with_dynamic_programming():
    chance, size = random.Random(0), 10
    costs = {pair: chance.randrange(1000) for pair in product(range(size), repeat=2)}
    least = [0] * (1 << size)
    for taken in range(1, 1 << size):
        jobs = [job for job in range(size) if taken >> job & 1]
        least[taken] = min(least[taken ^ 1 << job] + costs[len(jobs) - 1, job] for job in jobs)
    problem = ExactCover({(worker, job): [worker, ~job] for worker, job in costs})
    assert sum(costs[pair] for pair in problem.cheapest(costs)) == least[-1]


@pytest.mark.parametrize("cost", [0, 0.1, 1e9])
def test_ties_do_not_stall_the_search(cost):
    problem = ExactCover([worker, ~job] for worker, job in product(range(60), repeat=2))
    assert len(problem.cheapest([cost] * 3600, timeout=60)) == 60


def test_columns_of_a_sorted_frame_stay_in_step():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"days": [["a", "b"], ["a"], ["b"]], "cost": [4, 1, 2]}).sort_values(
        "cost"
    )
    assert ExactCover(frame.days).cheapest(frame.cost) == [0, 1]
    assert ExactCover(frame.days.to_dict()).cheapest(frame.cost[::-1]) == [1, 2]
    with pytest.warns(UserWarning, match="from_matrix"):
        ExactCover(frame[["cost"]])


def test_a_file_name_is_not_taken_silently_for_a_problem():
    with pytest.warns(UserWarning, match="not a file's name"):
        ExactCover.from_dlx("problem.dlx")


def test_bounds_in_text():
    problem = ExactCover.from_dlx("2:3|C 2|D E | x\nC D\nC x:1\nC E\nD x:1\nE")
    assert sorted(problem.solutions()) == [[0, 1, 2, 3], [0, 1, 3, 4], [0, 2, 3]]
    for text, message in [("3:2|C", "lower bound"), ("A | 2|x", "'2|x'"), ("2|C C", "'C' twice")]:
        with pytest.raises(ValueError, match=re.escape(message)):
            ExactCover.from_dlx(text)


def test_counts_in_primary_still_mean_once_but_warn():
    with pytest.warns(UserWarning, match="times="):
        assert ExactCover([["Mon"], ["Mon"]], primary={"Mon": 2}).solve() == [0]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert ExactCover([["Mon"]], primary=dict.fromkeys(["Mon"])).solve() == [0]


@pytest.mark.parametrize(
    ("times", "error", "message"),
    [
        ({"a": -1}, ValueError, "times for 'a'"),
        ({"a": (3, 2)}, ValueError, "0 <= low <= high, not (3, 2)"),
        ({"a": 1.5}, TypeError, "times for 'a'"),
        ({"typo": 2}, ValueError, "times has 'typo'"),
        ({"x": 2}, ValueError, "'x', which is secondary"),
        ([2], TypeError, "times must map"),
    ],
)
def test_faulty_times(times, error, message):
    with pytest.raises(error, match=re.escape(message)):
        ExactCover([["a", "x"]], secondary="x", times=times)


@pytest.mark.parametrize(
    ("costs", "error", "message"),
    [
        ({"Ann": 1}, ValueError, "option 'Bo' has no cost"),
        ([1], ValueError, "option 'Bo' has no cost"),
        ([1, -2], ValueError, "option 'Bo' costs -2"),
        ([math.nan, 1], ValueError, "option 'Ann' costs nan"),
        ([1, 10**400], ValueError, "option 'Bo' costs"),
        ([1, "2"], TypeError, "option 'Bo' costs '2'"),
        ([1, 2, 3], ValueError, "more costs than the 2 options"),
        (repeat(1), ValueError, "more costs than the 2 options"),
        ({1, 2}, TypeError, "not set"),
    ],
)
def test_faulty_costs(costs, error, message):
    with pytest.raises(error, match=re.escape(message)):
        ExactCover({"Ann": ["a"], "Bo": ["a"]}).cheapest(costs)


def test_the_new_searches_end_on_their_timeouts():
    # The degrees of a graph cannot have an odd sum, which no search here can see.
    odd = ExactCover(combinations(range(61), 2), times=dict.fromkeys(range(61), 3))
    for search in (odd.solve, odd.count, lambda **limit: odd.cheapest([1] * 1830, **limit)):
        with pytest.raises(TimeoutError):
            search(timeout=0.05)


def assignment(side):
    return ExactCover([("row", row), ("col", col)] for row, col in product(range(side), repeat=2))


def test_a_part_is_priced_rightly_beside_huge_costs():
    costs = [1e15, 6, 2, 2, 3, 8, 2, 1e15, 1, 1e15, 1, 1e15, 1, 5, 9, 8]
    assert sum(costs[option] for option in assignment(4).split(1)[0].cheapest(costs)) == 10


@pytest.mark.parametrize("huge", [1e9, 1e15, 10**15 + 1, 2**53, 10**18, 10**30 + 7, 10**199])
def test_whole_costs_of_very_different_sizes_are_exact(huge):
    chance = random.Random(5)
    for _ in range(150):
        if chance.random() < 0.5:
            problem = assignment(chance.randint(3, 5))
        else:
            options, primary, times = random_problem(chance, has_times=True, has_colors=True)
            problem = ExactCover(options, primary=primary, secondary="xyz", times=times)
        share, count = chance.random(), problem._cover.sizes()[0]
        costs = [(chance.random() < share) * huge + chance.randrange(10) for _ in range(count)]

        def total(solution, costs=costs):
            return solution and sum(int(costs[option]) for option in solution)

        for part in (problem, *problem.split(chance.randint(1, 3))):
            totals = [total(solution) or 0 for solution in part.solutions()]
            assert (total(part.cheapest(costs)) or 0) == min(totals, default=0)


def test_fractional_costs_of_very_different_sizes_are_within_the_tolerance():
    chance, problem = random.Random(6), assignment(4)
    for _ in range(400):
        costs = [chance.random() * 10.0 ** chance.choice([-200, -9, 0, 15, 150]) for _ in range(16)]
        for part in (problem, *problem.split(2)):
            least = min(math.fsum(costs[at] for at in solution) for solution in part.solutions())
            assert math.fsum(costs[at] for at in part.cheapest(costs)) <= least * (1 + 2e-10)


@pytest.mark.parametrize("scale", [1, 1 / 7, 10**9])
@pytest.mark.parametrize("barred", [0, 10**30])
def test_an_assignment_on_which_tuning_stalls(scale, barred):
    pairs = list(product(range(1, 31), repeat=2))
    costs = [i * j * scale + barred * (i == j) for i, j in pairs]
    best = assignment(30).cheapest(costs, timeout=60)
    # The rearrangement inequality: the greatest goes with the least.
    assert [pairs[option] for option in best] == [(i, 31 - i) for i in range(1, 31)]


@pytest.mark.parametrize("most_cost", [0, 1, 100])
def test_a_roster_one_shift_short_has_no_cheapest(most_cost):
    chance, shifts = random.Random(0), [[who, ~day] for who, day in product(range(10), range(7))]
    times = dict.fromkeys(range(10), (0, 2)) | dict.fromkeys(range(-7, 0), 3)
    costs = [chance.randint(0, most_cost) for _ in shifts]
    assert ExactCover(shifts, times=times).cheapest(costs, timeout=60) is None


def test_equal_huge_costs_are_not_all_tried():
    assert len(assignment(20).cheapest([10**30] * 400, timeout=60)) == 20


def test_comments_in_dlx_text():
    text = "// Four days\nmon tue wed thu // all\n//The offers\nmon tue\ntue wed\nwed thu\nmon"
    assert list(ExactCover.from_dlx(text).solutions()) == [[0, 2]]
    with pytest.raises(ValueError, match=r"those on line 1, and a comment starts with \| or //"):
        ExactCover.from_dlx("# Two days\nmon tue\nmon\ntue")


def test_an_assignment_with_spare_jobs():
    jobs = [f"job {job}" for job in range(20)]
    problem = ExactCover([[worker, job] for worker in range(15) for job in jobs], secondary=jobs)
    costs = [worker * job for worker in range(15) for job in range(20)]
    least = sum(worker * (14 - worker) for worker in range(15))
    assert sum(costs[option] for option in problem.cheapest(costs, timeout=60)) == least
