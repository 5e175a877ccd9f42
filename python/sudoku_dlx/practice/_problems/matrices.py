"""The exact-cover problems to judge on, and how to make one smaller."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from sudoku_dlx._native import unit_cells
from sudoku_dlx.exact_cover import ExactCover

_PENTOMINOES = (
    *(".## ##. .#.", "#####", "#### #...", "### ##.", "##.. .###", "### .#. .#."),
    *("#.# ###", "#.. #.. ###", "#.. ##. .##", ".#. ### .#.", "#### .#..", "##. .#. .##"),
)


class Matrix(NamedTuple):
    items: int
    options: tuple[tuple[int, ...], ...]

    def fresh(self) -> tuple[int, list[list[int]]]:
        return self.items, list(map(list, self.options))

    def size(self) -> int:
        return self.items + sum(1 + len(option) for option in self.options)

    def solve(self) -> list[int] | None:
        return ExactCover(self.options, primary=range(self.items)).solve()

    def without_items(self, gone: Sequence[int]) -> "Matrix":
        kept = {old: new for new, old in enumerate(sorted({*range(self.items)} - {*gone}))}
        options = (tuple(kept[item] for item in option if item in kept) for option in self.options)
        return Matrix(len(kept), tuple(filter(None, options)))

    def smaller(self) -> Iterator[tuple["Matrix", range]]:
        """Each comes with the items that it has lost. The boldest cuts come first."""
        for gone in _runs(len(self.options)):
            fewer = self.options[: gone.start] + self.options[gone.stop :]
            yield Matrix(self.items, fewer), range(0)
        for gone in _runs(self.items):
            if len(gone) < self.items:
                yield self.without_items(gone), gone
        for at, option in enumerate(self.options):
            for shorter in combinations(option, len(option) - 1) if len(option) > 1 else ():
                options = (*self.options[:at], shorter, *self.options[at + 1 :])
                yield Matrix(self.items, options), range(0)


# From Donald Knuth's paper "Dancing Links", with its items A to G as numbers.
KNUTHS = Matrix(7, ((2, 4, 5), (0, 3, 6), (1, 2, 5), (0, 3), (1, 6), (3, 4, 6)))


def tiny() -> Iterator[Matrix]:
    """Every matrix of up to three items and one or two options."""
    for items in (1, 2, 3):
        subsets = [it for count in range(items) for it in combinations(range(items), count + 1)]
        for count in (1, 2):
            yield from (Matrix(items, options) for options in product(subsets, repeat=count))


def scattered(random: Random, items: int, *, has_cover: bool) -> Matrix:
    """Random options, and among them perhaps the pieces of a cover."""
    options = [
        random.sample(range(items), random.randint(2, min(4, items))) for _ in range(items + 2)
    ]
    left = random.sample(range(items), items) if has_cover else []
    while left:
        options.append(left[: (count := random.randint(1, 3))])
        left = left[count:]
    random.shuffle(options)
    return Matrix(items, tuple(tuple(sorted(option)) for option in options))


def langford(pairs: int) -> Matrix:
    """The two of each number k have k places between them."""
    places = product(range(pairs), range(2 * pairs))
    options = ((k, pairs + at, pairs + at + k + 2) for k, at in places if at + k + 2 < 2 * pairs)
    return Matrix(3 * pairs, tuple(options))


def pentominoes(random: Random, count: int) -> Matrix:
    """Some of the twelve, to fill a rectangle five cells wide."""
    options = []
    for piece, picture in enumerate(random.sample(_PENTOMINOES, count)):
        rows = picture.split()
        cells = [(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
        for turn, top, left in product(_turns(cells), range(count), range(5)):
            if all(top + y < count and left + x < 5 for y, x in turn):
                options.append((piece, *(count + 5 * (top + y) + left + x for y, x in turn)))
    return Matrix(6 * count, tuple(options))


def sudoku(line: str) -> Matrix:
    """An item for each cell, and for each digit of each unit."""
    units = unit_cells()
    options = (
        (cell, *(80 + 9 * number + int(digit) for number, unit in enumerate(units) if cell in unit))
        for cell, given in enumerate(line)
        for digit in given.replace(".", "123456789")
    )
    return Matrix(324, tuple(options))


def _turns(cells: list[tuple[int, int]]) -> list[tuple[tuple[int, int], ...]]:
    turns = set()
    for step in range(8):
        cells = [(x, y) if step == 4 else (x, -y) for y, x in cells]
        top, left = map(min, zip(*cells, strict=True))
        turns.add(tuple(sorted((y - top, x - left) for y, x in cells)))
    return sorted(turns)


def _runs(count: int) -> Iterator[range]:
    """Halves, then quarters, and so on down to ones."""
    for length in (1 << power for power in reversed(range((count // 2).bit_length() or 1))):
        yield from (range(at, min(at + length, count)) for at in range(0, count, length))
