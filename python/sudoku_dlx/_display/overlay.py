"""A variant's overlay as SVG, for both the still picture and the player."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from sudoku_dlx._core.types import Cell

from .palette import INK, PENCIL, SHADE

CELL = 36
NOTE_HEIGHT = 14
_LETTER_WIDTH = 5.6


class Overlay(NamedTuple):
    """Each string but the notes is the data of an SVG path."""

    # A jigsaw's borders, in place of the boxes'.
    borders: str
    # Where two are laid over each other, the shade deepens.
    shades: list[str]
    # The edges of extra regions, and of cages.
    solid: str
    dashed: str
    diagonals: str
    # The x and y of each label's top left corner, and its text.
    labels: list[tuple[float, float, str]]
    # What cannot be drawn.
    notes: list[str]


def squares(cells: Iterable[Cell]) -> str:
    return "".join(
        f"M{col * CELL} {row * CELL}h{CELL}v{CELL}h-{CELL}z" for row, col in sorted(cells)
    )


def note_lines(overlay: Overlay, width: int) -> list[str]:
    letters = int(width / _LETTER_WIDTH)
    return [line for note in overlay.notes for line in wrap(note, letters, break_on_hyphens=False)]


def underlay(overlay: Overlay) -> Iterator[str]:
    for path in overlay.shades:
        yield f'<path class="shade" d="{path}" fill="{SHADE}" opacity=".22"/>'
    for name, path in ("diagonals", overlay.diagonals), ("region", overlay.solid):
        if path:
            yield f'<path class="{name}" d="{path}" fill="none" stroke="{SHADE}" opacity=".7"/>'


def cages(overlay: Overlay, paper: str, font_size: int = 9) -> Iterator[str]:
    if overlay.dashed:
        yield (
            f'<path class="cages" d="{overlay.dashed}" fill="none" stroke="{PENCIL}" '
            'stroke-width=".9" stroke-dasharray="3 2"/>'
        )
    for x, y, text in overlay.labels:
        yield (
            f'<rect class="paper" x="{x}" y="{y}" width="{round(font_size * len(text) / 1.8) + 1}" '
            f'height="{font_size}" fill="{paper}"/><text class="total" x="{x}" '
            f'y="{y + font_size - 1.5}" font-size="{font_size}" '
            f'text-anchor="start" fill="{INK}">{text}</text>'
        )


def caption(lines: Sequence[str], top: int) -> Iterator[str]:
    for number, line in enumerate(lines, start=1):
        yield (
            f'<text class="note" y="{top + 1 + NOTE_HEIGHT * number}" font-size="11" '
            f'text-anchor="start" fill="{PENCIL}">{escape(line, quote=False)}</text>'
        )
