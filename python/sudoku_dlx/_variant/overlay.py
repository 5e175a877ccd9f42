"""A variant's rules as shapes, which both the still picture and the player lay on a grid."""

from collections.abc import Collection, Iterator
from itertools import count, product
from math import ceil
from string import ascii_lowercase

from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import NEIGHBOUR_RULES
from sudoku_dlx._display.overlay import CELL, Area, Overlay, Shape, Stroke, Text, Total, squares
from sudoku_dlx._native import VariantCore, clue_figures, rule_groups

from .description import Description

# How far an outline is from its cells' edges, and how much further if it overlaps another.
_INSET, _NESTING, _MOST_NESTED = 3.5, 2.5, 3
_PAST_BADGE = 10
_SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))
_SHADED = ("windoku", "diagonal")
_OTHER_RULE = "Another rule holds"
_MEANINGS = {
    "disjoint-groups": "No digit has the same place in two boxes",
    "anti-knight": "No digit repeats a knight's move away",
    "anti-king": "No digit repeats a king's move away",
    **NEIGHBOUR_RULES,
}
_IN_PIECES = "Pieces with the same letter are one cage or region."


def overlay_of(description: Description, core: VariantCore) -> Overlay:
    rules, box, side = description.rules, description.givens.box, description.givens.size * CELL
    shaded = [rule_groups(name, box) for name in rules if name in _SHADED]
    shades = [{cell for group in groups for cell in group} for groups in shaded]
    outlines = _Outlines()
    dashed = [
        outlines.add(description.positions(cells), str(total)) for total, cells in description.cages
    ]
    # One diagonal alone is stated as an extra region.
    slashes = f"M0 0L{side} {side}", f"M{side} 0L0 {side}"
    diagonals = dict(zip(map(tuple, rule_groups("diagonal", box)), slashes, strict=True))
    extra = description.extra_regions
    solid = [outlines.add(description.positions(it), "") for it in extra if it not in diagonals]
    notes = [
        f"{_MEANINGS.get(name, _OTHER_RULE)} ({name})." for name in rules if name not in _SHADED
    ]
    under: list[Shape] = [
        Area("shade", squares(description.positions(cells))) for cells in (*shades, *extra)
    ]
    if drawn := [path for it, path in diagonals.items() if "diagonal" in rules or it in extra]:
        under.append(Area("diagonals", "".join(drawn)))
    under += [Area("region", "".join(solid))] if solid else []
    over: list[Shape] = [Area("cages", "".join(dashed))] if dashed else []
    (figures, clue_notes), margin = clue_figures(core), 0
    badges = {points[0] for is_over, _, points, *_ in figures if is_over}
    for label in outlines.labels:
        # A quadruple's circle would hide it.
        is_covered = (label.x // CELL, label.y // CELL) in badges
        over.append(label._replace(x=label.x + _PAST_BADGE * is_covered))
    for is_over, ink, points, size, text in figures:
        xys = [(round(x * CELL, 1), round(y * CELL, 1)) for x, y in points]
        path = "M" + "L".join(f"{x:g} {y:g}" for x, y in xys) + "h0" * (len(xys) == 1)
        size = round(size * CELL, 1)
        shape = Text(ink, *xys[0], text, size) if text else Stroke(ink, path, size)
        (over if is_over else under).append(shape)
        beyond = max(abs(it - side / 2) for xy in xys for it in xy) - side / 2
        margin = max(margin, ceil(beyond + 0.6 * size) if beyond > 0 else 0)
    return Overlay(
        "".join(_outline(description.positions(cells), 0) for cells in description.regions),
        under,
        over,
        margin,
        [*dict.fromkeys(clue_notes), *notes, *[_IN_PIECES] * outlines.has_letters],
    )


class _Outlines:
    """Draws one set of cells after another, keeping each clear of those before."""

    def __init__(self) -> None:
        self.labels: list[Total] = []
        self.has_letters = False
        self._layers: dict[Cell, set[int]] = {}
        self._label_counts: dict[Cell, int] = {}
        self._letters = (letter * times for times in count(1) for letter in ascii_lowercase)

    def add(self, cells: Collection[Cell], total: str) -> str:
        taken = {layer for cell in cells for layer in self._layers.get(cell, ())}
        layer = min(set(range(_MOST_NESTED)) - taken, default=_MOST_NESTED)
        for cell in cells:
            self._layers.setdefault(cell, set()).add(layer)
        pieces = list(_pieces(cells))
        letter = next(self._letters) if len(pieces) > 1 else ""
        self.has_letters |= bool(letter)
        for index, piece in enumerate(pieces):
            if text := (total if index == 0 else "") + letter:
                self._label(piece, text)
        return _outline(cells, _INSET + _NESTING * layer)

    def _label(self, piece: list[Cell], text: str) -> None:
        # A cell that no other outline shares leaves no doubt whose label it is.
        row, col = cell = min(
            piece, key=lambda it: (self._label_counts.get(it, 0), len(self._layers[it]), it)
        )
        earlier = self._label_counts.get(cell, 0)
        self._label_counts[cell] = earlier + 1
        self.labels.append(Total(col * CELL + 2, row * CELL + 2 + 10 * earlier, text))


def _pieces(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    """The parts whose cells are joined by their sides."""
    left = set(cells)
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for row, col in piece:
            joined = left.intersection((row + down, col + across) for down, across in _SIDES)
            left -= joined
            piece += joined
        yield piece


def _outline(cells: Collection[Cell], inset: float) -> str:
    """Closed loops round some cells, walked clockwise so that the inside is on the right."""
    inside = set(cells)

    def beyond(cell: Cell, side: int) -> Cell:
        return cell[0] + _SIDES[side][0], cell[1] + _SIDES[side][1]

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
    out, along = _SIDES[side], _SIDES[(side + 1) % 4]
    y, x = (
        (cell[axis] + 0.5) * CELL
        + out[axis] * (CELL / 2 - inward)
        + along[axis] * (CELL / 2 - short)
        for axis in (0, 1)
    )
    return f"{x:g} {y:g}"
