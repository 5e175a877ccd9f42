"""An exact-cover matrix as a still picture: a row for each option, and a column for each item."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from sudoku_dlx._core.wording import counted, listed

from .assets import asset
from .palette import BLUE, FAINT, INK, PAPER, PENCIL, RED, RED_WASH, YELLOW_WASH

_STEP, _LETTER = 22, 7
_TIMES = "\N{MULTIPLICATION SIGN}"
TIMES_KEY = f"An item marked {_TIMES} is held that many times."


class MatrixPicture(NamedTuple):
    # The labels, and the numbers of each option's items.
    items: Sequence[str]
    options: Sequence[str]
    rows: Sequence[Collection[int]]
    # The options that were taken, and the items that are at fault.
    chosen: Collection[int] = ()
    faulty: Collection[int] = ()
    secondary: Collection[int] = ()
    # The number of the colour, for each option and item that has one.
    colors: Mapping[tuple[int, int], int] = {}


def with_times(items: Sequence[str], quotas: Iterable[tuple[int, int]], options: int) -> list[str]:
    """Add how often each item is held, if that is not once."""
    labels = list(items)
    for item, (low, high) in enumerate(quotas):
        # A bound above the number of options is none, and was not kept.
        upper = "+" if high > options else f"-{high}" * (high > low)
        labels[item] += f" {_TIMES}{low}{upper}" * ((low, high) != (1, 1))
    return labels


def matrix_key(has_secondary: bool, has_times: bool, colors: Sequence[str]) -> list[str]:
    names = listed(f"{number} is {name}" for number, name in enumerate(colors, start=1))
    return [
        *["Secondary items are in italics."] * has_secondary,
        *[TIMES_KEY] * has_times,
        *[f"A disc gives an item a colour: {names}."] * bool(colors),
    ]


def matrix_of(
    items: Sequence[str],
    options: Sequence[str],
    entries: Sequence[Sequence[tuple[int, int]]],
    primary: int,
) -> MatrixPicture:
    """`entries` has each option's items and colours, where 0 is no colour."""
    rows = [[item for item, _ in row] for row in entries]
    colors = {(at, item): color for at, row in enumerate(entries) for item, color in row if color}
    return MatrixPicture(items, options, rows, secondary=range(primary, len(items)), colors=colors)


def matrix_text(matrix: MatrixPicture) -> str:
    """A star marks each chosen option and each faulty item."""
    heads = [label + "*" * (item in matrix.faulty) for item, label in enumerate(matrix.items)]
    lines = [["", *heads]]
    for option, (label, row) in enumerate(zip(matrix.options, matrix.rows, strict=True)):
        entries = ("1" if item in row else "." for item in range(len(heads)))
        lines.append([label + "*" * (option in matrix.chosen), *entries])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def matrix_svg(matrix: MatrixPicture) -> str:
    width, height = _STEP * len(matrix.items), _STEP * len(matrix.options)
    longest = max(map(len, matrix.items), default=0)
    left = 14 + _LETTER * max(map(len, matrix.options), default=0)
    top = 12 + _LETTER * (longest if longest > 2 else 2)
    box = f'x="-{left}" y="-{top}" width="{left + width + 4}" height="{top + height + 4}"'
    parts = [f'<rect class="paper" {box} fill="{PAPER}"/>']
    for option in matrix.chosen:
        band = f'x="-{left}" y="{option * _STEP}" width="{left + width}" height="{_STEP}"'
        parts.append(f'<rect class="shaded" {band} fill="{YELLOW_WASH}"/>')
    for item in matrix.faulty:
        band = f'x="{item * _STEP}" y="{2 - top}" width="{_STEP}" height="{top + height - 2}"'
        parts.append(f'<rect class="faulty" {band} fill="{RED_WASH}"/>')
        parts.append(f'<rect class="fault" {band} fill="none" stroke="{RED}" stroke-width="2"/>')
    rules = "".join(f"M{x} 0v{height}" for x in range(0, width + 1, _STEP))
    rules += "".join(f"M0 {y}h{width}" for y in range(0, height + 1, _STEP))
    parts.append(f'<path class="cells" d="{rules}" stroke="{FAINT}"/>')
    for is_chosen, name, color in (False, "given", INK), (True, "solved", BLUE):
        squares = "".join(
            f"M{item * _STEP + 5} {option * _STEP + 5}h12v12h-12z"
            for option, row in enumerate(matrix.rows)
            for item in row
            if (option in matrix.chosen) == is_chosen and (option, item) not in matrix.colors
        )
        parts.append(f'<path class="{name}" d="{squares}" fill="{color}"/>')
    discs: dict[int, list[str]] = {}
    numbers = []
    for (option, item), number in matrix.colors.items():
        x, y = item * _STEP + 11, option * _STEP
        discs.setdefault(number * 137 % 360, []).append(f"M{x} {y + 3}a8 8 0 1 0 .1 0z")
        numbers.append(f'<text x="{x}" y="{y + 14.5}">{number}</text>')
    parts += [f'<path d="{"".join(it)}" fill="hsl({hue},65%,62%)"/>' for hue, it in discs.items()]
    if numbers:
        parts.append(f'<g font-size="10" text-anchor="middle">{"".join(numbers)}</g>')
    parts.append(f'<g class="numbers" fill="{PENCIL}">')
    for item, label in enumerate(matrix.items):
        middle = item * _STEP + _STEP // 2
        upright = f'x="{middle}" y="-7" text-anchor="middle"'
        place = f'transform="translate({middle + 4} -6)rotate(-90)"' if longest > 2 else upright
        slant = ' font-style="italic"' if item in matrix.secondary else ""
        parts.append(f"<text {place}{slant}>{escape(label)}</text>")
    for option, label in enumerate(matrix.options):
        parts.append(
            f'<text x="-6" y="{option * _STEP + 15}" text-anchor="end">{escape(label)}</text>'
        )
    size = f"{counted(len(matrix.options), 'option')} by {counted(len(matrix.items), 'item')}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="sdlx" role="img" '
        f'viewBox="-{left} -{top} {left + width + 4} {top + height + 4}" '
        f'width="{left + width + 4}" height="{top + height + 4}" '
        f'aria-label="A matrix of {size}" '
        f'font-family="Helvetica,Arial,sans-serif" font-size="12">'
        f"<style>{asset('board.css')}</style>{''.join(parts)}</g></svg>"
    )
