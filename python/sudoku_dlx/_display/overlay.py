"""A variant's overlay as SVG, for both the still picture and the player."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from sudoku_dlx._core.types import Cell

from .palette import INK, PENCIL, SHADE

CELL = 36
NOTE_HEIGHT = 14
_LETTER_WIDTH = 5.6
_WASH_OPACITY = 0.5
_AREAS = {
    "shade": f'fill="{SHADE}" opacity=".22"',
    "tint": 'opacity=".4"',
    "diagonals": f'fill="none" stroke="{SHADE}" opacity=".7"',
    "region": f'fill="none" stroke="{SHADE}" opacity=".7"',
    "cages": f'fill="none" stroke="{PENCIL}" stroke-width=".9" stroke-dasharray="3 2"',
}


class Area(NamedTuple):
    """Some cells, shaded or outlined. Where two are laid over each other, the shade deepens."""

    style: str
    path: str
    # For a tint, which is the same in every theme.
    color: str = ""


class Stroke(NamedTuple):
    """A line with round ends, or a dot if it has no length."""

    # "ink", "blank", "black", "white", "grey", or a colour such as "#1fc93c" to lay on thinly.
    ink: str
    path: str
    width: float


class Text(NamedTuple):
    """Centred on a point."""

    ink: str
    x: float
    y: float
    text: str
    size: float


class Total(NamedTuple):
    """A cage's label, from its top left corner."""

    x: float
    y: float
    text: str

    @staticmethod
    def width(text: str, size: int = 9) -> int:
        return round(size * len(text) / 1.8) + 1


Drawing = Area | Stroke | Text | Total


class Overlay(NamedTuple):
    # A jigsaw's borders, in place of the boxes', as the data of a path.
    borders: str
    # The drawings beneath the grid's lines, and those above them, from the bottom up.
    under: list[Drawing]
    over: list[Drawing]
    # How far any drawing lies outside the grid.
    margin: int
    # What the drawings mean, and what cannot be drawn.
    notes: list[str]
    # The bits of each cell's pencil marks, where no drawing stands for them.
    marks: list[int]

    @property
    def has_labels(self) -> bool:
        """Whether digits and pencil marks must keep clear of the cells' edges."""
        return any(isinstance(drawing, Area | Total) for drawing in self.over)

    @property
    def has_small_print(self) -> bool:
        return any(isinstance(drawing, Text | Total) for drawing in self.over)


def squares(cells: Iterable[Cell]) -> str:
    return "".join(
        f"M{col * CELL} {row * CELL}h{CELL}v{CELL}h-{CELL}z" for row, col in sorted(cells)
    )


def note_lines(overlay: Overlay, width: int) -> list[str]:
    letters = int(width / _LETTER_WIDTH)
    return [line for note in overlay.notes for line in wrap(note, letters, break_on_hyphens=False)]


def markup(drawings: Iterable[Drawing], paper: str, total_size: int = 9) -> Iterator[str]:
    colors = {"ink": INK, "blank": paper, "black": "#000", "white": "#fff", "grey": "#8d929b"}
    # Strokes of one thin colour are a group, so that it does not deepen where they meet.
    for ink, run in groupby(drawings, lambda it: it.ink if isinstance(it, Stroke) else None):
        elements = "".join(_element(drawing, colors, total_size) for drawing in run)
        if ink is None:
            yield elements
            continue
        style = f'class="clue {ink}"' if ink in colors else f'opacity="{_WASH_OPACITY}"'
        yield (
            f'<g {style} stroke="{colors.get(ink, ink)}" fill="none" stroke-linecap="round" '
            f'stroke-linejoin="round">{elements}</g>'
        )


def _element(drawing: Drawing, colors: dict[str, str], total_size: int) -> str:
    match drawing:
        case Area(style, path, color):
            fill = f' fill="{color}"' if color else ""
            return f'<path class="{style}" d="{path}" {_AREAS[style]}{fill}/>'
        case Stroke(_, path, width):
            return f'<path d="{path}" stroke-width="{width:g}"/>'
        case Text(ink, x, y, text, size):
            return (
                f'<text class="sign {ink}" x="{x:g}" y="{y + 0.36 * size:.1f}" '
                f'font-size="{size:g}" fill="{colors[ink]}">{escape(text)}</text>'
            )
        case Total(x, y, text):
            return (
                f'<rect class="paper" x="{x}" y="{y}" height="{total_size}" '
                f'width="{Total.width(text, total_size)}" fill="{colors["blank"]}"/>'
                f'<text class="total" x="{x}" y="{y + total_size - 1.5}" font-size="{total_size}" '
                f'text-anchor="start" fill="{INK}">{text}</text>'
            )


def caption(lines: Sequence[str], top: int) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        yield (
            f'<text class="note" y="{top + 1 + NOTE_HEIGHT * number}" font-size="11" '
            f'text-anchor="start" fill="{PENCIL}">{escape(line, quote=False)}</text>'
        )
