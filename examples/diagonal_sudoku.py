"""Diagonal Sudoku: the usual rules, and each long diagonal holds every digit too."""

from collections.abc import Hashable
from itertools import product

from sudoku_dlx import Grid
from sudoku_dlx.exact_cover import ExactCover


def items(row: int, col: int, digit: int) -> list[Hashable]:
    units: list[Hashable] = [("row", row), ("column", col), ("box", row // 3, col // 3)]
    if row == col:
        units.append("falling diagonal")
    if row + col == 8:
        units.append("rising diagonal")
    return [(row, col), *((unit, digit) for unit in units)]


def solve_diagonal(puzzle: Grid) -> Grid | None:
    every = {place: items(*place) for place in product(range(9), range(9), range(1, 10))}
    allowed = {place: held for place, held in every.items() if puzzle[place[:2]] in (0, place[2])}
    # Naming every item keeps one that the givens rule out from being forgotten.
    primary = [item for held in every.values() for item in held]
    solution = ExactCover(allowed, primary=primary).solve()
    return None if solution is None else Grid([digit for _, _, digit in solution])


if __name__ == "__main__":
    print(solve_diagonal(Grid("123456789" + "." * 72)))
