"""Boards that catch a test which skips a few peers, though that is right on nearly every puzzle.

Each has a few blanks whose two digits could swap but for one kind of unit:

    a b         two blanks in one box and row: only their columns forbid the swap
    a . . b
    b . . a     four blanks in four boxes: only those boxes forbid it

The givens that forbid it are put where a slip would miss them all. Each board comes with its two
digits both ways round, so that the wrong one is tried first in one of them.
"""

from collections.abc import Iterator
from itertools import product
from random import Random

from sudoku_dlx._native import solve

# Each as (row, col). A board is planned as the cells of its 1s, of its 2s, and of its blanks.
_Cells = list[tuple[int, int]]


def near_misses(random: Random) -> list[str]:
    boards = []
    for ones, twos, blanks in (*_in_boxes(random), *_in_columns(random)):
        line = _completed(ones, twos, blanks)
        is_in_columns = len(blanks) == 2
        lines = [line, "".join(line[col::9] for col in range(9))] if is_in_columns else [line]
        first, second = random.sample("123456789", 2)
        rest = "".join(it for it in "123456789" if it not in (first, second))
        for names in (first + second + rest, second + first + rest):
            boards += [it.translate(str.maketrans("123456789", names)) for it in lines]
    return boards


def _in_boxes(random: Random) -> Iterator[tuple[_Cells, _Cells, _Cells]]:
    """All four givens are at one place within their boxes, for each such place."""
    for down, across in [*product(range(3), repeat=2)] * 2:
        tops, lefts = random.sample((0, 3, 6), 2), random.sample((0, 3, 6), 2)
        r, s = (top + (down + random.choice((1, 2))) % 3 for top in tops)
        c, d = (left + (across + random.choice((1, 2))) % 3 for left in lefts)
        (t, u), (e, f) = (top + down for top in tops), (left + across for left in lefts)
        blanks = [(r, c), (s, d), (r, d), (s, c)]
        yield [*blanks[:2], (t, f), (u, e)], [*blanks[2:], (t, e), (u, f)], blanks


def _in_columns(random: Random) -> Iterator[tuple[_Cells, _Cells, _Cells]]:
    """Both givens are in one row, for each row; or each is on a diagonal."""
    for far in range(9):
        rows = [row for row in range(9) if row // 3 != far // 3]
        # A loop that leaves out the cell itself may leave out its neighbour too.
        for row in sorted({*random.sample(rows, 2), *({far - 1, far + 1} & {*rows})}):
            left = random.choice((0, 3, 6))
            c, d = random.sample(range(left, left + 3), 2)
            yield [(row, c), (far, d)], [(row, d), (far, c)], [(row, c), (row, d)]
    for left, is_rising in product((0, 3, 6), (False, True)):
        c, d = random.sample(range(left, left + 3), 2)
        at_c, at_d = (8 - col if is_rising else col for col in (c, d))
        row = random.choice([row for row in range(9) if row // 3 != at_c // 3])
        yield [(row, c), (at_d, d)], [(row, d), (at_c, c)], [(row, c), (row, d)]


def _completed(ones: _Cells, twos: _Cells, blanks: _Cells) -> str:
    rows = [[0] * 9 for _ in range(9)]
    for digit, cells in ((1, ones), (2, twos)):
        for row, col in cells:
            rows[row][col] = digit
    # Plain links give the same grid in every release.
    grid = solve(rows, engine="links").to_board()
    for row, col in blanks:
        grid[row][col] = "."
    return "".join(map("".join, grid))
