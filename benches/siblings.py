"""Exact cover with multiplicities, costs and huge counts, beside miniexact and OR-Tools CP-SAT."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from statistics import median

import miniexact
from ortools.sat.python import cp_model

from cover import checked, count_with, pentominoes
from harness import QUICK, alternate, print_table, ratio, seconds, some, timed
from sudoku_dlx.exact_cover import ExactCover

Options = Sequence[Sequence[Hashable]]
Times = dict[Hashable, tuple[int, int]]
TIMEOUT = 0.2 if QUICK else 5
HIGHEST_COST = 100


def each(options: Options, low: int, high: int) -> Times:
    return {item: (low, high) for option in options for item in option}


def dominoes(side: int) -> Options:
    across = [[(row, col), (row, col + 1)] for row in range(side) for col in range(side - 1)]
    return across + [[cell[::-1] for cell in pair] for pair in across]


def two_queens_a_line(side: int) -> tuple[Options, Times]:
    squares = product(range(side), repeat=2)
    options = [[("-", r), ("|", c), ("/", r + c), ("\\", r - c)] for r, c in squares]
    return options, each(options, 0, 2) | each([option[:2] for option in options], 2, 2)


def count_miniexact(options: Options, times: Times) -> int:
    solver = miniexact.miniexacts_m()
    numbers = {item: solver.primary(f"i{n}", *times[item]) for n, item in enumerate(times)}
    return count_with(solver, numbers, options)


def count_ours(options: Options, times: Times) -> int:
    return ExactCover(options, times=times).count(threads=1)


def counting_rows() -> Iterator[Sequence[object]]:
    edges = list(combinations(range(9), 2))
    triples = [list(combinations(block, 2)) for block in combinations(range(8), 3)]
    cells = [[row, ~col] for row, col in product(range(5), repeat=2)]
    for name, options, times in [
        ("4-regular graphs on 9 points", edges, each(edges, 4, 4)),
        ("Two queens a line, 7x7", *two_queens_a_line(7)),
        ("Triples of 8 points, each pair at most once", triples, each(triples, 0, 1)),
        ("5x5 matrices of 0s and 1s, 1 or 2 ones a line", cells, each(cells, 1, 2)),
    ]:
        expected = count_ours(options, times)
        counts = (partial(count, options, times) for count in (count_miniexact, count_ours))
        theirs, ours = alternate(
            *(timed(partial(checked, it, expected)) for it in counts), rounds=3
        )
        yield name, f"{expected:,}", median(theirs), median(ours), ratio(theirs, ours)


def cheapest_by_cp_sat(options: Options, times: Times, costs: Sequence[int]) -> float | None:
    model, holders = cp_model.CpModel(), defaultdict(list)
    taken = [model.new_bool_var("") for _ in options]
    for option, variable in zip(options, taken, strict=True):
        for item in option:
            holders[item].append(variable)
    for item, variables in holders.items():
        model.add_linear_constraint(cp_model.LinearExpr.sum(variables), *times[item])
    model.minimize(cp_model.LinearExpr.weighted_sum(taken, costs))
    solver = cp_model.CpSolver()
    # Its default for one worker leaves these constraints out of the linear relaxation.
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    solver.parameters.max_time_in_seconds = TIMEOUT
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return 0
    return solver.objective_value if status == cp_model.OPTIMAL else None


def cheapest_by_us(options: Options, times: Times, costs: Sequence[int]) -> float | None:
    try:
        best = ExactCover(options, times=times).cheapest(costs, timeout=TIMEOUT)
    except TimeoutError:
        return None
    return sum(costs[option] for option in best or ())


def cost_problems() -> list[tuple[str, Options, Times, list[int]]]:
    chance = random.Random(0)
    jobs = [[worker, ~job] for worker, job in product(range(60), repeat=2)]
    shifts = [[person, ~day] for person, day in product(range(20), range(28))]
    week = [[person, ~day] for person, day in product(range(10), range(7))]
    tiles = pentominoes(6, 10)
    sets = [chance.sample(range(100), 5) for _ in range(400)]
    pairs = list(combinations(range(100), 2))
    problems: list[tuple[str, Options, Times]] = [
        ("Assignment, 60x60", jobs, each(jobs, 1, 1)),
        ("Roster, 20 people and 28 days", shifts, each(shifts, 5, 5) | each([range(20)], 6, 8)),
        ("6x10 pentominoes", tiles, each(tiles, 1, 1)),
        ("Pairing 100 people", pairs, each(pairs, 1, 1)),
        ("Set cover, 400 sets of 100 items", sets, each(sets, 1, len(sets))),
        ("Roster, one shift short", week, each(week, 3, 3) | each([range(10)], 0, 2)),
    ]
    drawn = [
        (*problem, [chance.randint(1, HIGHEST_COST) for _ in problem[1]]) for problem in problems
    ]
    square = list(product(range(1, 31), repeat=2))
    jobs = [[worker, -job] for worker, job in square]
    return [
        *drawn,
        (
            "Assignment, 30x30, with costs i·j instead",
            jobs,
            each(jobs, 1, 1),
            [i * j for i, j in square],
        ),
    ]


def huge_rows() -> Iterator[Sequence[object]]:
    calls: dict[str, Callable[[], object]] = {}
    for side in some((12, 16)):
        name = f"`count` domino tilings of {side}x{side}, on both CPUs"
        calls[name] = ExactCover(dominoes(side)).count
    items = 4000
    independent = ExactCover([[item] for item in range(items) for _ in range(3)])
    costs = [option * 7919 % 101 for option in range(3 * items)]
    calls[f"`count` on {items:,} unrelated items with three options each"] = independent.count
    calls["`cheapest` on the same"] = partial(independent.cheapest, costs)
    for name, call in calls.items():
        yield name, 1e3 * median(alternate(timed(call), rounds=3)[0])


def cost_rows() -> Iterator[Sequence[object]]:
    def trial(search: Callable[[], float | None], totals: set[float]) -> float:
        answers: list[float | None] = []
        elapsed = seconds(lambda: answers.append(search()))
        if answers[0] is None:
            return math.inf
        totals.add(answers[0])
        return elapsed

    for name, *problem in cost_problems():
        totals: set[float] = set()
        searches = (partial(it, *problem) for it in (cheapest_by_cp_sat, cheapest_by_us))
        times = alternate(*(partial(trial, it, totals) for it in searches), budget=TIMEOUT / 2)
        if len(totals) > 1:
            raise RuntimeError(f"the solvers disagree on {name}: {totals}")
        yield name, *(f"over {TIMEOUT}" if it == math.inf else it for it in map(median, times))


def main() -> None:
    header = ("Problem", "Solutions", "miniexact s", "Ours s", "Ratio")
    print_table("count, with times", header, counting_rows())
    print_table("Huge counts", ("Call", "ms"), huge_rows())
    title = f"cheapest, with costs from 1 to {HIGHEST_COST}"
    print_table(title, ("Problem", "CP-SAT s", "Ours s"), cost_rows())
