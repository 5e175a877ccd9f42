"""A grid as SVG, with no script and no style sheet.

The picture brings its own paper, so it is legible on any theme, inline or as an image. Every mark
differs in shape or weight as well as in colour.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product

from .._native import Grid, find_candidates, find_conflicts
from .._types import Candidate, Cell

_SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
_CELL = 36
_MARGIN = 3
_LABEL_MARGIN = 16
_PAPER, _INK, _FAINT, _PENCIL = "#fdfdfb", "#1b1f24", "#b4b9c0", "#50565e"
_BLUE, _RED, _GREEN = "#1857c4", "#c01c28", "#16702f"
_RED_WASH, _YELLOW_WASH, _BLUE_WASH, _GREEN_WASH = "#fbdcdc", "#fdf1c0", "#c5d9fb", "#bfe8c8"


@dataclass(frozen=True)
class Marks:
    """What to draw besides the digits. Positions count from 0."""

    # The bits of each cell's candidates, where the lowest stands for 1.
    candidates: Sequence[int] = ()
    shaded: Collection[Cell] = ()
    faulty: Collection[Cell] = ()
    pattern: Collection[Candidate] = ()
    placed: Collection[Candidate] = ()
    removed: Collection[Candidate] = ()
    numbered: bool = False


def grid_svg(grid: Grid, candidates: bool) -> str:
    clashing = {cell for *_, cells in find_conflicts(grid) for cell in cells}
    return draw(
        grid, Marks(candidates=find_candidates(grid) if candidates else (), faulty=clashing)
    )


def draw(grid: Grid, marks: Marks) -> str:
    margin = _LABEL_MARGIN if marks.numbered else _MARGIN
    side = grid.size * _CELL + margin + _MARGIN
    # Candidates are too small to read at the plain size.
    scale = 1.3 if any(marks.candidates) else 1
    description = f"{grid.size} by {grid.size} Sudoku grid"
    if marks.faulty:
        description += ", faults at " + " ".join(
            f"r{row + 1}c{col + 1}" for row, col in sorted(marks.faulty)
        )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{margin} -{margin} {side} {side}" '
        f'width="{side * scale:.0f}" height="{side * scale:.0f}" role="img" '
        f'aria-label="{escape(description)}" font-family="Helvetica,Arial,sans-serif" '
        'text-anchor="middle" style="max-width:100%;height:auto">',
        f'<rect x="-{margin}" y="-{margin}" width="{side}" height="{side}" fill="{_PAPER}"/>',
        _squares(marks.shaded, _YELLOW_WASH),
        _squares(marks.faulty, _RED_WASH),
        *_rules(grid),
        *_numbers(grid.size if marks.numbered else 0),
        *_digits(grid, grid.givens),
        *_fault_rings(marks.faulty),
        *_candidates(grid, marks),
        "</svg>",
    ]
    return "".join(parts)


def _squares(cells: Collection[Cell], color: str) -> str:
    path = "".join(
        f"M{col * _CELL} {row * _CELL}h{_CELL}v{_CELL}h-{_CELL}z" for row, col in sorted(cells)
    )
    return f'<path d="{path}" fill="{color}"/>' if cells else ""


def _rules(grid: Grid) -> Iterator[str]:
    side = grid.size * _CELL
    for (rows, cols), color, width in (((1, 1), _FAINT, 1), (grid.box, _INK, 2.5)):
        across = "".join(f"M0 {y}h{side}" for y in range(0, side + 1, rows * _CELL))
        down = "".join(f"M{x} 0v{side}" for x in range(0, side + 1, cols * _CELL))
        yield (
            f'<path d="{across}{down}" stroke="{color}" stroke-width="{width}" '
            'stroke-linecap="square"/>'
        )


def _numbers(size: int) -> Iterator[str]:
    yield f'<g font-size="10" fill="{_PENCIL}">'
    for index in range(size):
        middle = index * _CELL + _CELL // 2
        yield f'<text x="{middle}" y="-5">{index + 1}</text>'
        yield f'<text x="-9" y="{middle + 4}">{index + 1}</text>'
    yield "</g>"


def _digits(grid: Grid, givens: Grid) -> Iterator[str]:
    styles = {
        True: f'class="given" fill="{_INK}" font-weight="bold"',
        False: f'class="solved" fill="{_BLUE}"',
    }
    for is_given, style in styles.items():
        yield f'<g {style} font-size="22">'
        for row, col in product(range(grid.size), repeat=2):
            if grid[row, col] and bool(givens[row, col]) == is_given:
                x, y = col * _CELL + _CELL // 2, row * _CELL + _CELL // 2 + 8
                yield f'<text x="{x}" y="{y}">{_SYMBOLS[grid[row, col]]}</text>'
        yield "</g>"


def _fault_rings(cells: Collection[Cell]) -> Iterator[str]:
    for row, col in sorted(cells):
        yield (
            f'<circle class="fault" cx="{col * _CELL + _CELL // 2}" '
            f'cy="{row * _CELL + _CELL // 2}" r="14" fill="none" stroke="{_RED}" stroke-width="2"/>'
        )


def _candidates(grid: Grid, marks: Marks) -> Iterator[str]:
    box_rows, box_cols = grid.box
    across, down = (_CELL - 3) / box_cols, (_CELL - 3) / box_rows

    def centre(row: int, col: int, digit: int) -> tuple[float, float]:
        line, place = divmod(digit - 1, box_cols)
        x, y = col * _CELL + 1.5 + (place + 0.5) * across, row * _CELL + 1.5 + (line + 0.5) * down
        return round(x, 1), round(y, 1)

    for x, y in (centre(*candidate) for candidate in marks.pattern):
        yield f'<circle cx="{x:g}" cy="{y:g}" r="5" fill="{_BLUE_WASH}" stroke="{_BLUE}"/>'
    for x, y in (centre(*candidate) for candidate in marks.placed):
        yield (
            f'<rect x="{x - 5:g}" y="{y - 5:g}" width="10" height="10" fill="{_GREEN_WASH}" '
            f'stroke="{_GREEN}" stroke-width="1.5"/>'
        )
    for x, y in (centre(*candidate) for candidate in marks.removed):
        yield f'<circle cx="{x:g}" cy="{y:g}" r="5.5" fill="{_RED_WASH}"/>'
        yield f'<path d="M{x - 5:g} {y + 4:g}l10-8" stroke="{_RED}" stroke-width="1.3"/>'

    # One element for each line of candidates keeps a long explanation small.
    lines: dict[float, list[tuple[float, int]]] = {}
    for (cell, mask), digit in product(enumerate(marks.candidates), range(1, grid.size + 1)):
        if mask >> (digit - 1) & 1:
            x, y = centre(*divmod(cell, grid.size), digit)
            lines.setdefault(y, []).append((x, digit))
    font_size = 0.85 * min(across, down)
    yield f'<g class="candidates" font-size="{font_size:.1f}" fill="{_PENCIL}">'
    for y, line in lines.items():
        xs = " ".join(f"{x:g}" for x, _ in line)
        symbols = "".join(_SYMBOLS[digit] for _, digit in line)
        yield f'<text x="{xs}" y="{y + 0.36 * font_size:.1f}">{symbols}</text>'
    yield "</g>"
