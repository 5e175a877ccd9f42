"""Variants that defeat a search which does not learn: bad layouts, mixed rules, large killers."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from statistics import fmean, median
from typing import Any

from pysat.solvers import Solver

import sudoku_dlx
from harness import DATA, QUICK, alternate, figure, print_table, seconds, sized, some, timed

Arguments = dict[str, Any]
Cell = tuple[int, int]
Cage = tuple[int, list[Cell]]
RULES = ("diagonal", "windoku", "disjoint-groups", "anti-knight", "anti-king")
ONE_CAGE = [(10, [(0, 0), (0, 1)])]
TIMEOUT = 0.5 if QUICK else 20
LARGE_KILLERS = 10


def layouts(name: str) -> Sequence[str]:
    return some((DATA / "variants" / f"{name}_layouts.txt").read_text().split()) if DATA else []


def settle(arguments: Arguments, build: Any = sudoku_dlx) -> int | None:
    """Return 1 if there is a solution, 0 if not, and None on a time-out."""
    try:
        return int(build.count_solutions(build.Variant(**arguments), limit=1, timeout=TIMEOUT))
    except TimeoutError:
        return None


def beside(cells: Sequence[Cell]) -> list[Cell]:
    return [(r + a, c + b) for r, c in cells for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))]


def caged(size: int, chance: random.Random) -> list[Cage]:
    """Cages of two to five joined cells, over the whole of a random full grid."""
    full = sudoku_dlx.solve(sudoku_dlx.generate(seed=chance.getrandbits(32), size=size))
    cells = list(product(range(size), repeat=2))

    def fits(cell: Cell, cage: Sequence[Cell]) -> bool:
        return len(cage) < 5 and cell in beside(cage) and all(full[cell] != full[it] for it in cage)

    while True:
        free, cages = chance.sample(cells, len(cells)), list[list[Cell]]()
        while free:
            cage = [free.pop()]
            for _ in range(chance.randint(1, 4)):
                if choices := [cell for cell in beside(cage) if cell in free and fits(cell, cage)]:
                    cage.append(free.pop(free.index(chance.choice(choices))))
            if len(cage) == 1 and (hosts := [it for it in cages if fits(cage[0], it)]):
                chance.choice(hosts).extend(cage)
            else:
                cages.append(cage)
        if min(map(len, cages)) > 1:
            return [(sum(full[cell] for cell in cage), cage) for cage in cages]


def mix(seed: int, jigsaws: Sequence[str]) -> Arguments:
    chance = random.Random(seed)
    arguments: Arguments = {"rules": chance.sample(RULES, chance.randint(0, 3))}
    if jigsaws and chance.random() < 0.6:
        arguments["regions"] = chance.choice(jigsaws)
        arguments["rules"] = [rule for rule in arguments["rules"] if rule != "disjoint-groups"]
    return arguments | {"cages": caged(9, chance)[: chance.randint(0, 6)]}


def large_killer(seed: int, *, is_off: bool) -> Arguments:
    chance = random.Random(seed)
    cages = caged(12, chance)
    if is_off:
        inner = [n for n, (total, cells) in enumerate(cages) if 4 < total / len(cells) < 9]
        for number, change in zip(chance.sample(inner, 2), (1, -1), strict=True):
            cages[number] = cages[number][0] + change, cages[number][1]
    return {"givens": [0] * 144, "cages": cages}


def settle_by_cadical(cages: Sequence[Cage]) -> tuple[bool | None, float]:
    """Return the answer and the search's seconds. Each combination of a cage has a variable."""
    digits, cells = range(1, 13), list(product(range(12), repeat=2))
    number: dict[object, int] = defaultdict(lambda: len(number) + 1)
    items, clauses = defaultdict(list), []
    for (row, col), digit in product(cells, digits):
        for item in ((row, col), (row, "", digit), ("", col, digit), (row // 3, col // 4, digit)):
            items[item].append(number[(row, col), digit])
    for options in items.values():
        clauses += [options, *([-a, -b] for a, b in combinations(options, 2))]
    for cage, (total, inside) in enumerate(cages):
        sets = [it for it in combinations(digits, len(inside)) if sum(it) == total]
        clauses.append([number[cage, it] for it in sets])
        for digit in digits:
            places, held = [number[cell, digit] for cell in inside], number[cage, digit]
            clauses += [[-a, -b] for a, b in combinations(places, 2)]
            clauses += [[-held, *places], *([-place, held] for place in places)]
            clauses += [[-number[cage, it], held if digit in it else -held] for it in sets]
            clauses.append([-held, *(number[cage, it] for it in sets if digit in it)])
    with Solver(name="cadical195", bootstrap_with=clauses) as solver:
        elapsed = 0.0
        # It has no time limit of its own.
        while solver.get_status() is None and elapsed < TIMEOUT:
            solver.conf_budget(20_000)
            elapsed += seconds(solver.solve_limited)
        return solver.get_status(), min(elapsed, TIMEOUT)


def summary(name: str, times: Sequence[float]) -> Sequence[object]:
    return name, f"{len(times):,}", 1e3 * median(times), 1e3 * max(times)


def small_rows() -> Iterator[Sequence[object]]:
    jigsaws = layouts("jigsaw")
    if jigsaws:
        times = [seconds(partial(settle, {"regions": layout})) for layout in jigsaws]
        yield summary("Jigsaw layouts that can be filled", times)
    pairs = []
    for layout in layouts("invalid"):
        forms = {"regions": layout}, {"regions": layout, "cages": ONE_CAGE}
        times = alternate(*(timed(partial(settle, form)) for form in forms), rounds=3)
        pairs.append(list(map(median, times)))
    if pairs:
        yield summary("Jigsaw layouts with no solution", [bare for bare, _ in pairs])
        yield summary("The same, with one cage", [with_cage for _, with_cage in pairs])
    mixes = [mix(seed, jigsaws) for seed in range(sized(1000))]
    times = [seconds(partial(settle, it)) for it in mixes]
    yield summary("Random mixes of up to three rules, a jigsaw and up to six cages", times)


def longest(times: Sequence[float]) -> str:
    return f"over {TIMEOUT}" if max(times) >= TIMEOUT else figure(max(times))


def large_rows() -> Iterator[Sequence[object]]:
    for name, is_off in (("As made", False), ("Two off by one, each way", True)):
        theirs, ours = [], []
        for killer in (large_killer(seed, is_off=is_off) for seed in some(range(LARGE_KILLERS))):
            expected, elapsed = settle_by_cadical(killer["cages"])
            answers: list[int | None] = []
            theirs.append(elapsed)
            ours.append(seconds(lambda: answers.append(settle(killer))))  # noqa: B023
            if len({answers[0], expected} - {None}) > 1:
                raise RuntimeError(f"CaDiCaL disagrees on {killer}")
        yield (
            name,
            fmean(theirs),
            longest(theirs),
            fmean(ours),
            longest(ours),
            fmean(theirs) / fmean(ours),
        )


def main() -> None:
    header: tuple[str, ...] = ("Puzzles", "Number", "Median ms", "Longest ms")
    print_table("Solving or refuting a 9x9 variant with no givens", header, small_rows())
    header = ("Totals", "CaDiCaL mean s", "Longest", "Our mean s", "Longest", "Ratio")
    title = f"{LARGE_KILLERS} killers of 12x12, with cages of 2 to 5 cells and {TIMEOUT} s each"
    print_table(title, header, large_rows())
