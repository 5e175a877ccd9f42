"""Variants beside Interactive Sudoku Solver's published times, and beside OR-Tools CP-SAT."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from statistics import geometric_mean, median
from typing import Any

from ortools.sat.python import cp_model

from harness import (
    DATA,
    QUICK,
    alternate,
    as_array,
    figure,
    peer_solving,
    print_table,
    puzzle_set,
    seconds,
    some,
    timed,
)
from sudoku_dlx import Variant, count_solutions, generate, has_unique_solution, solve
from sudoku_dlx._native import rule_groups

Arguments = dict[str, Any]
Cell = tuple[int, int]
CELLS = list(product(range(9), repeat=2))
# The peer's mean on the hardest set, on the machine that gave the published times.
PEER_SECONDS_THERE = 43e-6
CP_SAT_TIMEOUT = 0.5 if QUICK else 10
CP_SAT_PUZZLES = 8
PUBLISHED_SETS = ("everyday", "killers", "killers_extreme", "clues")


def records(name: str) -> Sequence[dict[str, Any]]:
    if DATA:
        lines = (DATA / "variants" / f"{name}.jsonl").read_text("utf-8").splitlines()
        return list(map(json.loads, some(lines)))
    return [{"puzzle": stand_in(seed)} for seed in range(10)]


def stand_in(seed: int) -> Arguments:
    """A classic puzzle with a cage on each third of each column."""
    puzzle = generate(seed=seed)
    solution = solve(puzzle)
    thirds = [[(top + row, col) for row in range(3)] for top in (0, 3, 6) for col in range(9)]
    cages = [(sum(solution[cell] for cell in cells), cells) for cells in thirds]
    return {"givens": puzzle.to_line(), "cages": cages}


def moved(arguments: Arguments, move: Callable[[int, int], Cell]) -> Arguments:
    """The same puzzle turned or mirrored. No named rule minds that."""
    result = dict(arguments)
    for name in arguments.keys() & {"givens", "regions", "candidates"}:
        values = dict(zip((move(*cell) for cell in CELLS), arguments[name], strict=True))
        result[name] = [values[cell] for cell in CELLS]
    result["extra_regions"] = [
        [move(*it) for it in cells] for cells in result.get("extra_regions", ())
    ]
    result["cages"] = [
        (total, [move(*it) for it in cells]) for total, cells in result.get("cages", ())
    ]
    result["clues"] = [
        (kind, [move(*it) for it in cells], *value)
        for kind, cells, *value in result.get("clues", ())
    ]
    return result


def prove_unique(arguments: Arguments) -> None:
    if not has_unique_solution(Variant(**arguments)):
        raise RuntimeError(f"no unique solution: {arguments}")


class SecondSolution(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def prove_unique_by_cp_sat(arguments: Arguments) -> None:
    model = cp_model.CpModel()
    marks = arguments.get("candidates", ["123456789"] * 81)
    digits = {
        cell: model.new_int_var_from_domain(
            cp_model.Domain.from_values(list(map(int, given.strip(".") or allowed))), ""
        )
        for cell, given, allowed in zip(
            CELLS, arguments.get("givens", "." * 81), marks, strict=True
        )
    }
    houses = defaultdict(list)
    labels = arguments.get("regions", [(row // 3, col // 3) for row, col in CELLS])
    for (row, col), label in zip(CELLS, labels, strict=True):
        for house in ("row", row), ("column", col), ("region", label):
            houses[house].append((row, col))
    groups = [*houses.values(), *arguments.get("extra_regions", ())]
    for rule in arguments.get("rules", ()):
        groups += [[CELLS[cell] for cell in group] for group in rule_groups(rule, (3, 3))]
    # The houses' totals are implied, but we use them, so it is told them too.
    cages = arguments.get("cages", [])
    for total, cells in [*cages, *((45, house) for house in houses.values() if cages)]:
        model.add(sum(digits[row, col] for row, col in cells) == total)
    for cells in [*groups, *(cells for _, cells in cages)]:
        model.add_all_different(digits[row, col] for row, col in cells)
    solver, counter = cp_model.CpSolver(), SecondSolution()
    solver.parameters.num_workers, solver.parameters.enumerate_all_solutions = 1, True
    solver.parameters.max_time_in_seconds = CP_SAT_TIMEOUT
    status = solver.solve(model, counter)
    if counter.count > 1 or status == cp_model.INFEASIBLE:
        raise RuntimeError(f"CP-SAT finds {counter.count} solutions: {arguments}")


def set_rows() -> Iterator[Sequence[object]]:
    hardest = as_array(puzzle_set("hardest", 200))
    peer = peer_solving(hardest)
    for name in PUBLISHED_SETS if DATA else ("stand-ins",):
        found, ours, ratios, turned_ratios, cp_sat_ratios = records(name), [], [], [], []
        sampled, timeouts = found[:: -(-len(found) // CP_SAT_PUZZLES)], 0
        for record in found:
            puzzle = record["puzzle"]
            forms = [
                puzzle,
                moved(puzzle, lambda r, c: (c, 8 - r)),
                moved(puzzle, lambda r, c: (r, 8 - c)),
            ]
            trials = (timed(partial(prove_unique, form)) for form in forms)
            rounds = 1 if name == "killers_extreme" else 3
            peers, plain, turned, mirrored = map(median, alternate(peer, *trials, rounds=rounds))
            ours.append(plain)
            if DATA:
                theirs = record["iss_ms"] / 1e3 * peers / len(hardest) / PEER_SECONDS_THERE
                ratios.append(theirs / plain)
                turned_ratios += [theirs / turned, theirs / mirrored]
            if record in sampled and name != "clues":
                elapsed = seconds(partial(prove_unique_by_cp_sat, puzzle))
                timeouts += elapsed >= CP_SAT_TIMEOUT
                cp_sat_ratios.append(elapsed / plain)
        means = [geometric_mean(it) if it else "" for it in (ratios, turned_ratios)]
        cp_sat = figure(geometric_mean(cp_sat_ratios)) if cp_sat_ratios else ""
        if timeouts:
            cp_sat = f"over {cp_sat}: {timeouts} of {len(sampled)} timed out"
        yield name, len(found), 1e3 * geometric_mean(ours), 1e3 * max(ours), *means, cp_sat


def half_built_rows() -> Iterator[Sequence[object]]:
    puzzles = [Variant(**record["puzzle"]) for record in records("unfinished")]
    times = [seconds(partial(count_solutions, it, limit=2)) for it in puzzles]
    yield "unfinished", len(times), geometric_mean(times), max(times)


def main() -> None:
    title = (
        f"Building a variant and proving it unique. CP-SAT gets {CP_SAT_TIMEOUT} s on up to "
        f"{CP_SAT_PUZZLES} puzzles. Beside ISS the peer took {PEER_SECONDS_THERE * 1e6:.0f} µs."
    )
    ratios = ("Ratio to ISS", "The same, turned or mirrored", "Ratio to CP-SAT")
    print_table(title, ("Set", "Puzzles", "Ours ms", "Longest", *ratios), set_rows())
    if DATA:
        header = ("Set", "Puzzles", "Geometric mean s", "Longest s")
        print_table("count_solutions(limit=2) on half-built puzzles", header, half_built_rows())
