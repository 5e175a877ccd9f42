"""Counting exact covers, beside xcover and miniexact. Building the problem is timed for all."""

import sys
import warnings
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from statistics import geometric_mean, median
from typing import Any

import miniexact
import xcover

from harness import ROOT, alternate, print_table, ratio, side_by_side, some, timed
from sudoku_dlx.exact_cover import ExactCover

sys.path.append(str(ROOT / "examples"))
from pentominoes import pentominoes
from queens import queens

# Options, primary items and secondary items, all named by strings, which every library takes.
Problem = tuple[list[list[str]], list[str], list[str]]


def named(options: Sequence[Sequence[Hashable]], secondary: Sequence[Hashable] = ()) -> Problem:
    items = dict.fromkeys(item for option in options for item in option)
    names = {item: f"i{number}" for number, item in enumerate(items)}
    primary = [names[item] for item in items if item not in secondary]
    options_named = [[names[item] for item in option] for option in options]
    return options_named, primary, [names[item] for item in secondary]


def queens_problem(n: int) -> Problem:
    options, diagonals = queens(n)
    return named(list(options.values()), diagonals)


def langford(n: int) -> Problem:
    pairs = [(k, slot) for k in range(1, n + 1) for slot in range(2 * n - k - 1)]
    return named([[f"number {k}", slot, slot + k + 1] for k, slot in pairs])


def count_ours(problem: Problem, threads: int) -> int:
    options, primary, secondary = problem
    return ExactCover(options, primary=primary, secondary=secondary).count(threads=threads)


def count_xcover(problem: Problem) -> int:
    options, primary, secondary = problem
    return sum(1 for _ in xcover.covers(options, primary=primary, secondary=secondary))


def count_miniexact(problem: Problem) -> int:
    options, primary, secondary = problem
    solver = miniexact.miniexacts_x()
    numbers = {item: solver.primary(item) for item in primary}
    numbers |= {item: solver.secondary(item) for item in secondary}
    return count_with(solver, numbers, options)


def count_with(
    solver: Any, numbers: Mapping[Any, int], options: Sequence[Sequence[Hashable]]
) -> int:
    """Give options to a miniexact solver that has its items, and count its solutions."""
    for option in options:
        solver.add([numbers[item] for item in option])
    count, satisfiable = 0, 10
    while solver.solve() == satisfiable:
        count += 1
    return count


def checked(count: Callable[[], int], expected: int) -> None:
    if (found := count()) != expected:
        raise RuntimeError(f"counted {found} solutions, expected {expected}")


def rows() -> Iterator[Sequence[object]]:
    problems = [
        ("12 queens", queens_problem(12), 14_200),
        ("14 queens", queens_problem(14), 365_596),
        ("Langford 10", langford(10), 0),
        ("Langford 12", langford(12), 216_288),
        ("6x10 pentominoes", named(pentominoes(6, 10)), 9_356),
    ]
    # xcover compiles itself on first use.
    count_xcover(queens_problem(4))
    ratios = []
    for name, problem, expected in some(problems):
        counters = [partial(count_xcover, problem), partial(count_miniexact, problem)]
        counters += [partial(count_ours, problem, 1), partial(count_ours, problem, 2)]
        trials = [timed(partial(checked, count, expected)) for count in counters]
        *peers, ours = alternate(*trials[:3])
        one, two, twice = alternate(*trials[2:], side_by_side(trials[2], trials[2]))
        ratios.append(ratio(min(peers, key=median), ours))
        times = map(median, (*peers, ours))
        yield name, *times, ratios[-1], ratio(one, two), 2 * ratio(one, twice)
    yield "Geometric mean", "", "", "", geometric_mean(ratios), "", ""


def main() -> None:
    warnings.filterwarnings("ignore", message=".*unsafe cast")
    header = ("Problem", "xcover s", "miniexact s", "Ours s", "Ratio")
    gains = ("Gain from 2 threads", "From 2 separate counts")
    print_table("ExactCover.count", (*header, *gains), rows())
