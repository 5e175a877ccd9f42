"""A variant's rules as drawings, which both the still picture and the player lay on a grid."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle
from math import ceil

from sudoku_dlx._core.types import Cell
from sudoku_dlx._core.wording import NEIGHBOUR_RULES
from sudoku_dlx._display.overlay import CELL, Area, Drawing, Overlay, Stroke, Text, squares
from sudoku_dlx._display.palette import CLONE_TINTS, GREY
from sudoku_dlx._native import VariantCore, clue_figures, rule_groups

from .description import Cells, Description, NumberedClue
from .outlines import Outlines, letters, outline
from .patches import Extreme, Pair, clones, extremes, neighbours, pieces

_SHADED = ("windoku", "diagonal")
_MEANINGS = {
    "diagonal": "No digit repeats along a ruled diagonal",
    "windoku": "No digit repeats in a shaded window",
    "disjoint-groups": "No digit has the same place in two boxes",
    "anti-knight": "No digit repeats a knight's move away",
    "anti-king": "No digit repeats a king's move away",
    **NEIGHBOUR_RULES,
}


def overlay_of(description: Description) -> Overlay:
    givens, grid = description.givens, description.positions(range(description.givens.size**2))
    # Two cells that no line could join are equal, if they are a palindrome.
    equal = [it for it in description.clues if it[0] == "palindrome" and _are_apart(it[1], grid)]
    signs = {
        (grid[cells[0]], grid[other])
        for kind, cells, _ in description.clues
        for other in (cells[1:] if kind == "greater" else ())
        if grid[other] in neighbours(grid[cells[0]])
    }
    greyed = extremes(signs, grid)
    others = _other_clues(description, set(equal), {sign for it in greyed for sign in it.signs})
    core = VariantCore(givens.box, givens.to_line(), description._replace(clues=others))
    canvas = _Canvas(description, core)
    canvas.draw_groups()
    canvas.draw_clones((grid[cell], grid[other]) for _, (cell, other), _ in equal)
    canvas.draw_extremes(greyed)
    return canvas.finish(canvas.draw_parity())


def _are_apart(cells: Cells, grid: Sequence[Cell]) -> bool:
    (row, col), (last_row, last_col) = grid[cells[0]], grid[cells[-1]]
    return len(cells) == 2 and max(abs(row - last_row), abs(col - last_col)) > 1


def _other_clues(
    description: Description, equal: set[NumberedClue], signs: set[Pair]
) -> tuple[NumberedClue, ...]:
    """What is left of the clues, for the core to draw, once patches show these."""
    others = []
    for kind, cells, value in description.clues:
        if kind == "greater":
            cells = tuple(it for it in cells if description.positions((cells[0], it)) not in signs)
        if (kind, cells, value) not in equal and (kind != "greater" or len(cells) > 1):
            others.append((kind, cells, value))
    return tuple(others)


class _Canvas:
    """The drawings so far, and a line of the key for each sort of them. The clues come first."""

    def __init__(self, description: Description, core: VariantCore) -> None:
        self._description, self._side = description, description.givens.size * CELL
        figures, self._notes = clue_figures(core)
        self._outlines = Outlines({points[0] for is_over, _, points, *_ in figures if is_over})
        self._under: list[Drawing] = []
        self._badges: list[Drawing] = []
        self._dashes, self._margin = "", 0
        for is_over, ink, points, size, text in figures:
            xys = [(round(x * CELL, 1), round(y * CELL, 1)) for x, y in points]
            size = round(size * CELL, 1)
            drawing = Text(ink, *xys[0], text, size) if text else Stroke(ink, _path(xys), size)
            (self._badges if is_over else self._under).append(drawing)
            beyond = max(abs(it - self._side / 2) for xy in xys for it in xy) - self._side / 2
            self._margin = max(self._margin, ceil(beyond + 0.6 * size) if beyond > 0 else 0)

    def draw_groups(self) -> None:
        description, side, outlines = self._description, self._side, self._outlines
        rules, box, positions = description.rules, description.givens.box, description.positions
        for name in rules:
            self._notes.append(f"{_MEANINGS.get(name, 'Another rule holds')} ({name}).")
            if name in _SHADED:
                self._shade({cell for group in rule_groups(name, box) for cell in group})
        if description.regions:
            self._notes.append("No digit repeats within a thick border.")
        for total, cells in description.cages:
            self._dashes += outlines.add(positions(cells), str(total))
            self._notes.append("Dashed cage: different digits that add up to its total.")
        # One diagonal alone is stated as an extra region.
        slashes = f"M0 0L{side} {side}", f"M{side} 0L0 {side}"
        diagonals = dict(zip(map(tuple, rule_groups("diagonal", box)), slashes, strict=True))
        extra = description.extra_regions
        if drawn := [path for it, path in diagonals.items() if "diagonal" in rules or it in extra]:
            self._under.append(Area("diagonals", "".join(drawn)))
        owners = Counter(cell for it in extra if it not in diagonals for cell in positions(it))
        for cells in extra:
            if cells in diagonals:
                self._shade(cells)
                self._notes += [f"{_MEANINGS['diagonal']}."] * ("diagonal" not in rules)
            elif _is_cage(positions(cells), owners, description.givens.size):
                self._dashes += outlines.add(positions(cells), "")
                self._notes.append("Dashed cage with no total: no digit repeats.")
            else:
                self._shade(cells)
                self._under.append(Area("region", outlines.add(positions(cells), "")))
                self._notes.append("Shaded region with an outline: no digit repeats.")
        if outlines.has_letters:
            self._notes.append("Pieces with the same letter are one cage or region.")

    def draw_clones(self, equal: Iterable[Pair]) -> None:
        for copies, letter, tint in zip(clones(equal), letters(), cycle(CLONE_TINTS), strict=False):
            edges = "".join(self._outlines.add(cells, letter.upper()) for cells in copies)
            self._under += [Area("tint", edges, tint), Area("region", edges)]
            self._notes.append("Clones, with the same capital: the same digits in the same places.")

    def draw_extremes(self, found: Iterable[Extreme]) -> None:
        for cells, is_greater, signs in found:
            self._under.append(Area("tint", squares(cells), GREY))
            heads = "".join(_arrowhead(*sign, is_greater) for sign in sorted(signs))
            self._under.append(Stroke("ink", heads, 1.2))
            way, relation = ("out", "greater") if is_greater else ("in", "smaller")
            self._notes.append(f"Grey cell, pointing {way}: {relation} than those neighbours.")

    def draw_parity(self) -> list[int]:
        """Return the pencil marks that are left: none where a cell allows any digit."""
        size = self._description.givens.size
        every = (1 << size) - 1
        masks = [mask * (mask != every) for mask in self._description.candidates]
        odd, even = every & 0x5555_5555, every & 0xAAAA_AAAA
        # Where most cells have pencil marks, a few of those are all odd or all even by chance.
        if 2 * sum(mask not in (0, odd, even) for mask in masks) > len(masks):
            return masks
        for cell, mask in enumerate(masks):
            x, y = ((it + 0.5) * CELL for it in divmod(cell, size)[::-1])
            if mask == odd:
                self._under.append(Area("tint", f"M{x:g} {y - 12:g}a12 12 0 1 0 .01 0z", GREY))
                self._notes.append("Grey circle: an odd digit.")
            elif mask == even:
                self._under.append(Area("tint", f"M{x - 12:g} {y - 12:g}h24v24h-24z", GREY))
                self._notes.append("Grey square: an even digit.")
        return [mask * (mask not in (odd, even)) for mask in masks]

    def finish(self, marks: list[int]) -> Overlay:
        description = self._description
        if any(mask.bit_count() > 1 for mask in marks):
            self._notes.append("Pencil marks: the only digits that a cell may hold.")
        borders = "".join(outline(description.positions(it), 0) for it in description.regions)
        dashes = [Area("cages", self._dashes)] if self._dashes else []
        over = [*dashes, *self._outlines.labels, *self._badges]
        return Overlay(
            borders, self._under, over, self._margin, [*dict.fromkeys(self._notes)], marks
        )

    def _shade(self, cells: Iterable[int]) -> None:
        self._under.append(Area("shade", squares(self._description.positions(cells))))


def _is_cage(cells: Sequence[Cell], owners: Counter[Cell], size: int) -> bool:
    """Whether an extra region is dashed. One as large as a house is, if its shade would merge."""
    touches = any(owners[it] > (it in cells) for cell in cells for it in neighbours(cell))
    return len(next(pieces(cells))) == len(cells) and (len(cells) < size or touches)


def _arrowhead(greater: Cell, smaller: Cell, is_in_greater: bool) -> str:
    """Just inside one of two cells, pointing to the smaller."""
    down, across = smaller[0] - greater[0], smaller[1] - greater[1]
    x, y, tip = (greater[1] + 0.5) * CELL, (greater[0] + 0.5) * CELL, 15.5 if is_in_greater else 24
    corners = (tip - 3.5, -4), (tip, 0), (tip - 3.5, 4)
    return _path(
        [(x + on * across + off * down, y + on * down + off * across) for on, off in corners]
    )


def _path(points: Sequence[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:g} {y:g}" for x, y in points) + "h0" * (len(points) == 1)
