"""Lines round sets of cells, and the labels in their corners."""

from collections.abc import Collection, Iterator
from itertools import count, product
from string import ascii_lowercase

from sudoku_dlx._core.types import Cell
from sudoku_dlx._display.overlay import CELL, Total

from .patches import SIDES, pieces

# How far an outline is from its cells' edges, and how much further if it overlaps another.
_INSET, _NESTING, _MOST_NESTED = 3.5, 2.5, 3
_PAST_BADGE = 11


def letters() -> Iterator[str]:
    return (letter * times for times in count(1) for letter in ascii_lowercase)


class Outlines:
    """Draws one set of cells after another, keeping each clear of those before."""

    def __init__(self, badges: Collection[tuple[float, float]]) -> None:
        """`badges` are the places of clues' marks, across and down in cells."""
        self._badges = badges
        self.labels: list[Total] = []
        self.has_letters = False
        self._layers: dict[Cell, set[int]] = {}
        self._label_counts: dict[Cell, int] = {}
        self._letters = letters()

    def add(self, cells: Collection[Cell], total: str) -> str:
        taken = {layer for cell in cells for layer in self._layers.get(cell, ())}
        layer = min(set(range(_MOST_NESTED)) - taken, default=_MOST_NESTED)
        for cell in cells:
            self._layers.setdefault(cell, set()).add(layer)
        parts = list(pieces(cells))
        letter = next(self._letters) if len(parts) > 1 else ""
        self.has_letters |= bool(letter)
        for index, piece in enumerate(parts):
            if text := (total if index == 0 else "") + letter:
                self._label(piece, text)
        return outline(cells, _INSET + _NESTING * layer)

    def _label(self, piece: list[Cell], text: str) -> None:
        # A cell that no other outline shares leaves no doubt whose label it is.
        row, col = cell = min(
            piece, key=lambda it: (self._label_counts.get(it, 0), len(self._layers[it]), it)
        )
        earlier = self._label_counts.get(cell, 0)
        self._label_counts[cell] = earlier + 1
        # Each label takes the next corner, where the cell's digit leaves room.
        is_low, is_right = divmod(earlier % 4, 2)
        is_covered = (col + is_right, row + is_low) in self._badges
        inset = 2 + _PAST_BADGE * (is_covered + earlier // 4)
        x = CELL - inset - Total.width(text) if is_right else inset
        self.labels.append(Total(col * CELL + x, row * CELL + (26.5 if is_low else 2), text))


def outline(cells: Collection[Cell], inset: float) -> str:
    """Closed loops round some cells, walked clockwise so that the inside is on the right."""
    inside = set(cells)

    def beyond(cell: Cell, side: int) -> Cell:
        return cell[0] + SIDES[side][0], cell[1] + SIDES[side][1]

    edges = {edge for edge in product(inside, range(4)) if beyond(*edge) not in inside}
    path = ""
    while edges:
        (cell, side), corners = min(edges), []
        while (cell, side) in edges:
            edges.remove((cell, side))
            onward = (side + 1) % 4
            ahead = beyond(cell, onward)
            if ahead not in inside:
                corners.append(_corner(cell, side, inset, inset))
                side = onward
            elif beyond(ahead, side) in inside:
                corners.append(_corner(cell, side, inset, -inset))
                cell, side = beyond(ahead, side), (side - 1) % 4
            else:
                cell = ahead
        path += f"M{'L'.join(corners)}z"
    return path


def _corner(cell: Cell, side: int, inward: float, short: float) -> str:
    """Where a cell's side ends, moved `inward` from that side and `short` of the next."""
    out, along = SIDES[side], SIDES[(side + 1) % 4]
    y, x = (
        (cell[axis] + 0.5) * CELL
        + out[axis] * (CELL / 2 - inward)
        + along[axis] * (CELL / 2 - short)
        for axis in (0, 1)
    )
    return f"{x:g} {y:g}"
