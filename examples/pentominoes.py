"""Pentominoes: use each of the twelve pieces once, and cover each square of a rectangle once."""

from collections.abc import Hashable
from itertools import product

from sudoku_dlx.exact_cover import ExactCover

Squares = tuple[tuple[int, int], ...]

PIECES = {
    "F": ".## ##. .#.",
    "I": "#####",
    "L": "#### #...",
    "N": "###. ..##",
    "P": "### ##.",
    "T": "### .#. .#.",
    "U": "#.# ###",
    "V": "#.. #.. ###",
    "W": "#.. ##. .##",
    "X": ".#. ### .#.",
    "Y": "#### .#..",
    "Z": "##. .#. .##",
}


def orientations(picture: str) -> list[Squares]:
    """Return the distinct turns and flips of a piece, each moved to the top left corner."""
    lines = enumerate(picture.split())
    squares = [(row, col) for row, line in lines for col, mark in enumerate(line) if mark == "#"]
    found = set()
    for turn in range(8):
        squares = [(col, row if turn == 4 else -row) for row, col in squares]
        top, left = map(min, zip(*squares, strict=True))
        found.add(tuple(sorted((row - top, col - left) for row, col in squares)))
    return sorted(found)


def pentominoes(height: int, width: int) -> list[list[Hashable]]:
    """Return an option for each placement: the piece's name, then its squares."""
    return [
        [name, *((top + row, left + col) for row, col in squares)]
        for name, picture in PIECES.items()
        for squares in orientations(picture)
        for top, left in product(range(height), range(width))
        if all(top + row < height and left + col < width for row, col in squares)
    ]


if __name__ == "__main__":
    options = pentominoes(6, 10)
    problem = ExactCover(options)
    chosen = [options[index] for index in next(problem.solutions())]
    piece_at = {square: str(name) for name, *squares in chosen for square in squares}
    for row in range(6):
        print(" ".join(piece_at[row, col] for col in range(10)))
    print(problem.count(), "solutions")
