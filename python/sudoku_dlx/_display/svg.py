"""A grid as SVG, with no script.

The picture brings its own paper, so it is legible on any page. Its light colours are attributes,
which every renderer knows, and board.css has the dark ones. Every mark differs in shape or weight
as well as in colour.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise, product
from math import ceil, dist, isqrt

from sudoku_dlx._core.types import Arrow, Candidate, Cell
from sudoku_dlx._core.wording import SYMBOLS, cell_name
from sudoku_dlx._native import Grid, VariantCore, find_candidates, find_conflicts

from .assets import asset
from .curves import Point, arrow_paths
from .overlay import CELL, NOTE_HEIGHT, caption, markup, note_lines, squares
from .palette import (
    BLUE,
    BLUE_WASH,
    FAINT,
    GREEN,
    GREEN_WASH,
    INK,
    PAPER,
    PENCIL,
    PURPLE,
    RED,
    RED_WASH,
    YELLOW_WASH,
)

_MARGIN = 3
_LABEL_MARGIN = 18


@dataclass(frozen=True)
class Marks:
    """What to draw besides the digits. Positions count from 0."""

    # The bits of each cell's candidates, where the lowest stands for 1.
    candidates: Sequence[int] = ()
    shaded: Collection[Cell] = ()
    faulty: Collection[Cell] = ()
    # These four mark candidates.
    pattern: Collection[Candidate] = ()
    placed: Collection[Candidate] = ()
    removed: Collection[Candidate] = ()
    arrows: Collection[Arrow] = ()
    # Digits to write in at full size.
    entered: Collection[Candidate] = ()
    # Pairs of a filled cell and a blank that its digit is kept out of.
    blocks: Collection[tuple[Cell, Cell]] = ()
    enlarged: bool = False
    # To match the words beside the picture: 1 for r1c1, or 0 for board[0][0].
    numbered_from: int = 1
    # For a printer: white whatever the theme, and with no row or column numbers.
    for_print: bool = False


def grid_svg(grid: Grid, candidates: bool) -> str:
    ruled = grid._variant and VariantCore(grid.box, grid.to_line(), grid._variant._description)
    clashing = {cell for *_, cells in find_conflicts(ruled or grid) for cell in cells}
    masks = find_candidates(ruled or grid) if candidates else ()
    return draw(grid, Marks(candidates=masks, faulty=clashing))


def draw(grid: Grid, marks: Marks) -> str:
    overlay = grid._variant and grid._variant._overlay()
    outside = overlay.margin if overlay else 0
    # Beside clues that stand outside, the numbers of rows would seem to be more clues.
    is_numbered = not (marks.for_print or outside)
    margin = _LABEL_MARGIN if is_numbered else outside + _MARGIN
    side = margin + grid.size * CELL + outside + _MARGIN
    masks = marks.candidates or _stated_candidates(grid, overlay.marks if overlay else ())
    # A sheet sets the key as text, which can go on over a page.
    notes = note_lines(overlay, width=grid.size * CELL) if overlay and not marks.for_print else []
    height = side + (NOTE_HEIGHT * len(notes) + 4 if notes else 0)
    # Candidates and totals are too small to read at the plain size.
    has_small_print = overlay and overlay.has_small_print
    has_labels = bool(overlay and overlay.has_labels)
    scale = 1.45 if marks.enlarged or any(masks) else 1.25 if has_small_print else 1
    paper = "#fff" if marks.for_print else PAPER
    # Totals print at 6 points or more, on a sheet's half width or its whole.
    printed_points = 510 if grid.size > 9 else 243
    total_size = max(9, ceil(6 * side / printed_points)) if marks.for_print else 9
    description = f"{grid.size} by {grid.size} Sudoku grid"
    if marks.faulty:
        name = cell_name if marks.numbered_from else "board[{}][{}]".format
        description += ", faults at " + " ".join(name(*cell) for cell in sorted(marks.faulty))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{margin} -{margin} {side} {height}" '
        f'width="{side * scale:.0f}" height="{height * scale:.0f}" role="img" class="sdlx" '
        f'aria-label="{escape(description)}" font-family="Helvetica,Arial,sans-serif" '
        'text-anchor="middle" style="max-width:100%;height:auto">',
        "" if marks.for_print else f"<style>{asset('board.css')}</style>",
        f'<rect class="paper" x="-{margin}" y="-{margin}" width="{side}" height="{height}" '
        f'fill="{paper}"/>',
        _squares(marks.shaded, "shaded", YELLOW_WASH),
        _squares(marks.faulty, "faulty", RED_WASH),
        *(markup(overlay.under, paper) if overlay else ()),
        *_rules(grid, overlay.borders if overlay else ""),
        *caption(notes, top=grid.size * CELL + outside),
        *(_numbers(grid.size, marks.numbered_from) if is_numbered else ()),
        *_blocks(marks.blocks),
        *_entered(marks.entered),
        *_fault_rings(marks.faulty),
        *(markup(overlay.over, paper, total_size) if overlay else ()),
        *_digits(grid, () if marks.candidates else masks, has_labels),
        *_arrows(grid, marks.arrows),
        *_candidate_marks(grid, marks),
        *_candidates(grid, marks.candidates or _without_singles(masks), has_labels),
        "</svg>",
    ]
    return "".join(parts)


def _middle(row: int, col: int) -> tuple[int, int]:
    return col * CELL + CELL // 2, row * CELL + CELL // 2


def _stated_candidates(grid: Grid, masks: Sequence[int]) -> list[int]:
    """A variant's own pencil marks, in the blanks."""
    return [mask * (symbol == ".") for mask, symbol in zip(masks, grid.to_line(), strict=False)]


def _without_singles(masks: Sequence[int]) -> list[int]:
    """As they are printed: a cell with one stated candidate shows it at full size."""
    return [mask * (mask.bit_count() > 1) for mask in masks]


def _candidates_across(grid: Grid) -> int:
    box_rows, box_cols = grid.box
    return box_cols if box_rows > 1 else isqrt(box_cols) + 1


def _marks_area(has_labels: bool) -> tuple[float, float, float, float]:
    """The left, top, width and height of a cell's candidates, which keep clear of cages."""
    return (5, 11, CELL - 10, CELL - 15) if has_labels else (1.5, 1.5, CELL - 3, CELL - 3)


def _pitch(grid: Grid, has_labels: bool) -> Point:
    """How far apart a cell's candidates are, across and down."""
    across, (*_, width, height) = _candidates_across(grid), _marks_area(has_labels)
    return width / across, height / ceil(grid.size / across)


def _spot(grid: Grid, row: int, col: int, digit: int, has_labels: bool = False) -> Point:
    (across, down), (left, top, *_) = _pitch(grid, has_labels), _marks_area(has_labels)
    line, place = divmod(digit - 1, _candidates_across(grid))
    x, y = col * CELL + left + (place + 0.5) * across, row * CELL + top + (line + 0.5) * down
    return round(x, 1), round(y, 1)


def _symbols(digits: Iterable[tuple[Point, int]], font_size: float) -> str:
    """Centre digits on points. One element for each line keeps a long explanation small."""
    lines: dict[float, list[tuple[float, int]]] = {}
    for (x, y), digit in digits:
        lines.setdefault(y, []).append((x, digit))
    return "".join(
        f'<text x="{" ".join(f"{x:g}" for x, _ in line)}" y="{round(y + 0.36 * font_size, 1):g}">'
        f"{''.join(SYMBOLS[digit] for _, digit in line)}</text>"
        for y, line in lines.items()
    )


def _squares(cells: Collection[Cell], name: str, color: str) -> str:
    return f'<path class="{name}" d="{squares(cells)}" fill="{color}"/>' if cells else ""


def _rules(grid: Grid, borders: str) -> Iterator[str]:
    side = grid.size * CELL

    def lines(rows: int, cols: int) -> str:
        across = "".join(f"M0 {y}h{side}" for y in range(0, side + 1, rows * CELL))
        return across + "".join(f"M{x} 0v{side}" for x in range(0, side + 1, cols * CELL))

    kinds = ("cells", lines(1, 1), FAINT, 1), ("boxes", borders or lines(*grid.box), INK, 2.5)
    for name, path, color, width in kinds:
        yield (
            f'<path class="{name}" d="{path}" fill="none" stroke="{color}" stroke-width="{width}" '
            'stroke-linecap="square"/>'
        )


def _numbers(size: int, first: int) -> Iterator[str]:
    yield f'<g class="numbers" font-size="10" fill="{PENCIL}">'
    for index in range(size):
        (x, y), number = _middle(index, index), first + index
        yield f'<text x="{x}" y="-6">{number}</text><text x="-10" y="{y + 4}">{number}</text>'
    yield "</g>"


def _blocks(blocks: Collection[tuple[Cell, Cell]]) -> Iterator[str]:
    if not blocks:
        return
    ends = [(_middle(*source), _middle(*blank)) for source, blank in blocks]
    rays = "".join(f"M{x} {y}L{to_x} {to_y}" for (x, y), (to_x, to_y) in ends)
    yield f'<path class="band" d="{rays}" stroke="{BLUE}" stroke-width="5" opacity=".25"/>'
    yield f'<g class="pattern" fill="{BLUE_WASH}" stroke="{BLUE}">'
    yield from (f'<circle cx="{x}" cy="{y}" r="14"/>' for x, y in sorted({at for at, _ in ends}))
    crosses = "".join(f"M{x - 6} {y - 6}l12 12m0-12l-12 12" for _, (x, y) in ends)
    yield f'</g><path class="strike" d="{crosses}" stroke="{RED}" stroke-width="2"/>'


def _entered(digits: Collection[Candidate]) -> Iterator[str]:
    for row, col, digit in digits:
        x, y = _middle(row, col)
        yield (
            f'<rect class="placed" x="{x - 14}" y="{y - 14}" width="28" height="28" '
            f'fill="{GREEN_WASH}" stroke="{GREEN}" stroke-width="2"/>'
            f'<g class="entered" fill="{INK}" font-size="22">{_symbols([((x, y), digit)], 22)}</g>'
        )


def _digits(grid: Grid, stated: Sequence[int], has_labels: bool) -> Iterator[str]:
    """Below labels they are smaller, and lower."""
    font_size, drop = (18, 2) if has_labels else (22, 0)
    cells = list(product(range(grid.size), range(grid.size)))
    givens, singles = grid.givens, zip(cells, stated, strict=False)
    styles = {
        f'class="given" fill="{INK}" font-weight="bold"': [
            (it, grid[it]) for it in cells if grid[it] and givens[it]
        ],
        f'class="solved" fill="{BLUE}"': [
            (it, grid[it]) for it in cells if grid[it] and not givens[it]
        ],
        f'class="entered" fill="{INK}"': [
            (it, mask.bit_length()) for it, mask in singles if mask.bit_count() == 1
        ],
    }
    for style, digits in styles.items():
        spots = (((x, y + drop), digit) for it, digit in digits for x, y in [_middle(*it)])
        if digits:
            yield f'<g {style} font-size="{font_size}">{_symbols(spots, font_size)}</g>'


def _fault_rings(cells: Collection[Cell]) -> Iterator[str]:
    for x, y in (_middle(*cell) for cell in sorted(cells)):
        yield (
            f'<circle class="fault" cx="{x}" cy="{y}" r="14" fill="none" stroke="{RED}" '
            'stroke-width="2"/>'
        )


def _arrows(grid: Grid, arrows: Collection[Arrow]) -> Iterator[str]:
    if not arrows:
        return
    bands, heads, shafts = set(), "", {True: "", False: ""}
    for *ends, is_strong in arrows:
        tails, tips = ([_spot(grid, *mark) for mark in end] for end in ends)
        # A band ties an end of several candidates together, and the arrow takes the shortest way.
        bands |= {*pairwise(tails), *pairwise(tips)}
        start, end = min(product(tails, tips), key=lambda pair: dist(*pair))
        shaft, head = arrow_paths(start, end, middle=_spot(grid, 4, 4, 5))
        shafts[is_strong] += shaft
        heads += head
    if bands:
        path = "".join(f"M{x:g} {y:g}L{to_x:g} {to_y:g}" for (x, y), (to_x, to_y) in sorted(bands))
        yield f'<path class="band" d="{path}" stroke="{BLUE}" stroke-width="8" opacity=".25"/>'
    yield (
        f'<g class="arrows" color="{PURPLE}" fill="none" stroke="currentColor">'
        f'<path class="strong" d="{shafts[True]}" stroke-width="1.3"/>'
        f'<path class="weak" d="{shafts[False]}" stroke-dasharray="3 2"/>'
        f'<path d="{heads}" fill="currentColor" stroke="none"/></g>'
    )


def _candidate_marks(grid: Grid, marks: Marks) -> Iterator[str]:
    linked = {mark for tails, tips, _ in marks.arrows for mark in (*tails, *tips)}
    denied = sorted(linked - {*marks.pattern, *marks.placed, *marks.removed})
    rings = (
        (denied, f'class="denied" fill="{PAPER}" stroke="{PURPLE}" stroke-dasharray="1.5 1.1"'),
        (marks.pattern, f'class="pattern" fill="{BLUE_WASH}" stroke="{BLUE}"'),
    )
    for candidates, style in rings:
        spots = (_spot(grid, *candidate) for candidate in candidates)
        if circles := "".join(f'<circle cx="{x:g}" cy="{y:g}" r="5"/>' for x, y in spots):
            yield f"<g {style}>{circles}</g>"
    for x, y in (_spot(grid, *candidate) for candidate in marks.placed):
        yield (
            f'<rect class="placed" x="{x - 5:g}" y="{y - 5:g}" width="10" height="10" '
            f'fill="{GREEN_WASH}" stroke="{GREEN}" stroke-width="1.5"/>'
        )
    for x, y in (_spot(grid, *candidate) for candidate in marks.removed):
        yield (
            f'<circle class="faulty" cx="{x:g}" cy="{y:g}" r="5.5" fill="{RED_WASH}"/>'
            f'<path class="strike" d="M{x - 5:g} {y + 4:g}l10-8" stroke="{RED}" '
            'stroke-width="1.3"/>'
        )


def _candidates(grid: Grid, masks: Sequence[int], has_labels: bool) -> Iterator[str]:
    digits = (
        (_spot(grid, *divmod(cell, grid.size), digit, has_labels), digit)
        for (cell, mask), digit in product(enumerate(masks), range(1, grid.size + 1))
        if mask >> (digit - 1) & 1
    )
    font_size = 0.85 * min(_pitch(grid, has_labels))
    yield f'<g class="candidates" font-size="{font_size:.1f}" fill="{PENCIL}">'
    yield _symbols(digits, font_size)
    yield "</g>"
