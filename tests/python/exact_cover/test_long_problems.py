"""Problems that are long and narrow, against dynamic programming."""

import random
from collections import Counter

import pytest

from sudoku_dlx.exact_cover import ExactCover


def banded(chance, items, has_times):
    """Each option holds items that are near one another. The odd ones are secondary."""
    options = []
    for first in range(0, 2 * items, 2):
        near = range(first + 1, min(first + 6, 2 * items))
        for count in (0, 0, 1, 2):
            options.append([first, *chance.sample(near, min(count, len(near)))])
    times = {item: (1, 1) if item % 2 == 0 else (0, 1) for item in range(2 * items)}
    if has_times:
        times |= {item: chance.choice([(0, 1), (1, 2), (2, 2)]) for item in range(0, 2 * items, 6)}
    return options, times


def count_in_order(options, times):
    """Takes or leaves each option, keeping only how often the items just ahead are held."""
    ways = Counter({(): 1})
    for at, option in enumerate(options):
        ahead = options[at + 1][0] if at + 1 < len(options) else len(times)
        before, ways = ways, Counter()
        for held, count in before.items():
            for now in (held, tuple(sorted((*held, *option)))):
                if all(now.count(it) <= times[it][1] for it in option) and all(
                    now.count(it) >= times[it][0] for it in range(option[0], ahead)
                ):
                    ways[tuple(it for it in now if it >= ahead)] += count
    return ways[()]


@pytest.mark.parametrize("has_times", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_count_longer_than_its_front(seed, has_times):
    chance = random.Random(seed)
    options, times = banded(chance, 300, has_times)
    expected = count_in_order(options, times)
    chance.shuffle(options)
    quotas = {item: it for item, it in times.items() if item % 2 == 0} if has_times else None
    problem = ExactCover(options, secondary=range(1, 600, 2), times=quotas)
    assert problem.count(threads=1) == expected > 2**64


def test_many_items_that_need_no_search():
    items, chance = 30_000, random.Random(0)
    problem = ExactCover([item] for item in range(items) for _ in range(3))
    assert problem.count() == 3**items
    for costs in ([chance.randrange(50) for _ in range(3 * items)], [0.1, 0.3, 0.2] * items):
        cheapest = [costs[option] for option in problem.cheapest(costs)]
        assert cheapest == [min(costs[at : at + 3]) for at in range(0, len(costs), 3)]


def test_a_long_chain_of_forced_moves():
    problem = ExactCover([item, item + 1] for item in range(29_999))
    assert problem.count() == 1
    assert problem.cheapest([1] * 29_999) == list(range(0, 29_999, 2))


def test_one_item_that_every_option_may_hold():
    options = [[item, "shared"] for item in range(5000)]
    assert ExactCover(options, times={"shared": (0, 5000)}).count() == 1
    problem = ExactCover([*options, *([item] for item in range(5000))], secondary=["shared"])
    assert problem.cheapest([3] * 7 + [1] + [3] * 4992 + [5] * 5000)[:2] == [7, 5000]
