"""The slowest boards: known traps, a hill climb for new ones, and 25x25 beside CaDiCaL."""

import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import fmean, median

from pysat.solvers import Solver

from harness import (
    DATA,
    QUICK,
    ROOT,
    alternate,
    as_array,
    peer_solving,
    print_table,
    puzzle_set,
    seconds,
    some,
)
from sudoku_dlx import Grid, _native, count_solutions, shuffle, solve, solve_many

TRAPS = ROOT / "tests/python/traps.tsv"
CLIMB_SECONDS = float(os.environ.get("CLIMB_SECONDS", 0.1 if QUICK else 10))
SHUFFLES = 100
POOL = 100

# Testing for uniqueness starts by solving, so it is the slower of the two.
CALLS: dict[str, Callable[[str], object]] = {
    '`"dlx"`': partial(count_solutions, limit=2, engine="dlx"),
    '`"auto"`': partial(count_solutions, limit=2, engine="auto"),
    "`solve_many`": lambda line: solve_many([line], unique=True, threads=1),
}


def cost(call: Callable[[str], object], line: str, tries: int = 3) -> float:
    """The least of several times, lest the climb select for the machine's noise."""
    return min(seconds(partial(call, line)) for _ in range(tries))


def mutated(line: str, chance: random.Random) -> str:
    cells = list(line)
    for _ in range(chance.randint(1, 2)):
        givens = [cell for cell in range(81) if cells[cell] != "."]
        if givens and chance.random() < 2 / 3:
            cells[chance.choice(givens)] = "."
        if chance.random() < 2 / 3:
            cells[chance.randrange(81)] = chance.choice("123456789")
    return "".join(cells)


def climb(call: Callable[[str], object], pool: dict[str, float]) -> str:
    """Mutate the slowest boards so far, and return the slowest found."""
    chance, deadline = random.Random(0), time.monotonic() + CLIMB_SECONDS
    while time.monotonic() < deadline:
        slowest = sorted(pool, key=pool.__getitem__)[-POOL:]
        pool = {line: pool[line] for line in slowest}
        for line in (mutated(chance.choice(slowest), chance) for _ in range(2 * POOL)):
            if cost(call, line, 1) > pool[slowest[0]]:
                pool[line] = cost(call, line)
    return max(pool, key=lambda line: cost(call, line, 9))


def classic_rows(boards: dict[str, str]) -> Iterator[Sequence[object]]:
    """Also put each engine's slowest board in `boards`."""
    hardest = puzzle_set("hardest", 1000)
    crate_solve = median(alternate(peer_solving(as_array(hardest)))[0]) / len(hardest)
    traps = [line.split()[0] for line in TRAPS.read_text().splitlines()[1:]]
    traps += [
        shuffle(line, seed=seed).to_line() for line in traps for seed in some(range(SHUFFLES))
    ]
    for name, call in CALLS.items():
        pool = {line: cost(call, line) for line in traps}
        known, boards[name] = max(pool.values()), climb(call, pool)
        worst = cost(call, boards[name], 9)
        yield name, known * 1e3, worst * 1e3, f"{max(known, worst) / crate_solve:.0f}"


def cadical_seconds(puzzle: Grid) -> float:
    """The same candidates as ours start from, with a clause for each item and each pair in it."""
    holders, number = defaultdict(list), 0
    for cell, mask in enumerate(_native.find_candidates(puzzle)):
        row, col = divmod(cell, 25)
        for digit in (digit for digit in range(25) if mask >> digit & 1):
            number += 1
            for item in (cell, (row, "", digit), ("", col, digit), (row // 5, col // 5, digit)):
                holders[item].append(number)
    with Solver(name="cadical195") as solver:
        for options in holders.values():
            solver.append_formula([options, *([-a, -b] for a, b in combinations(options, 2))])
        return seconds(solver.solve)


def large_rows(path: Path) -> Iterator[Sequence[object]]:
    boards = [Grid(list(map(int, line.split()))) for line in some(path.read_text().splitlines())]
    shuffled = [shuffle(board, seed=seed) for seed, board in enumerate(boards)]
    for name, puzzles in (("As published", boards), ("Shuffled", shuffled)):
        pairs = [(cadical_seconds(it), seconds(partial(solve, it))) for it in puzzles]
        theirs, ours = zip(*pairs, strict=True)
        times = (summary(times) for times in (theirs, ours) for summary in (fmean, max))
        yield name, *times, fmean(theirs) / fmean(ours)


def main() -> None:
    boards: dict[str, str] = {}
    title = f"Traps in {SHUFFLES} shuffles, and a climb of {CLIMB_SECONDS:g} s"
    header: tuple[str, ...] = ("Engine", "Traps ms", "Climb ms", "In solves by the peer")
    print_table(title, header, classic_rows(boards))
    print("", *(f"The climb for {name} found {line}" for name, line in boards.items()), sep="\n")
    if DATA:
        header = ("Boards", "CaDiCaL mean s", "Longest", "Our mean s", "Longest", "Ratio")
        print_table("solve on 25x25", header, large_rows(DATA / "puzzles/25x25.txt"))
