"""The patches of cells that players see in a puzzle which states only pairs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sudoku_dlx._core.types import Cell

SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
Pair = tuple[Cell, Cell]


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + across) for down, across in SIDES]


def pieces(
    cells: Iterable[Cell], joined_to: Callable[[Cell], Iterable[Cell]] = neighbours
) -> Iterator[list[Cell]]:
    """The parts whose cells are joined, by default by their sides."""
    left = set(cells)
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            joined = left.intersection(joined_to(cell))
            left -= joined
            piece += joined
        yield piece


def clones(equal: Iterable[Pair]) -> Iterator[list[list[Cell]]]:
    """Each set of congruent patches, whose digits are equal place by place."""
    twins = defaultdict(list)
    for cell, other in equal:
        twins[cell].append(other)
        twins[other].append(cell)
    # Cells whose twins lie the same steps away are copied together.
    originals = defaultdict(list)
    for alike in map(sorted, pieces(twins, twins.__getitem__)):
        top, left = alike[0]
        originals[tuple((row - top, col - left) for row, col in alike)].append(alike[0])
    for steps, cells in originals.items():
        for piece in pieces(cells):
            yield [[(row + down, col + across) for row, col in piece] for down, across in steps]


class Extreme(NamedTuple):
    """A patch that is greater than every cell beside it, or else smaller: a fortress, say."""

    cells: list[Cell]
    is_greater: bool
    signs: set[Pair]


def extremes(signs: set[Pair], grid: Iterable[Cell]) -> list[Extreme]:
    """Each sign is a greater cell, and a smaller one beside it."""
    walls = signs | {(smaller, greater) for greater, smaller in signs}
    found = []
    for cells in pieces(grid, lambda it: (to for to in neighbours(it) if (it, to) not in walls)):
        outward = {(it, to) for it in cells for to in neighbours(it)} & walls
        for is_greater, pairs in (True, outward), (False, {(to, it) for it, to in outward}):
            if pairs and pairs <= signs:
                found.append(Extreme(cells, is_greater, pairs))
    # All that lies outside a fortress is a minimum too. The smaller patch says the same.
    shown = Counter(sign for extreme in found for sign in extreme.signs)
    for extreme in sorted(found, key=lambda it: -len(it.cells)):
        if all(shown[sign] > 1 for sign in extreme.signs):
            shown.subtract(extreme.signs)
            found.remove(extreme)
    # Among many plain signs, a cell that is greater than all its neighbours is so by chance.
    return found if 2 * len(shown) >= len(signs) else []
