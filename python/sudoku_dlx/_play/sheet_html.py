"""A sheet of puzzles, as pages to print and as a gallery in a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from sudoku_dlx._core.wording import printable
from sudoku_dlx._display.assets import asset
from sudoku_dlx._display.html import folded, grid_html
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._native import Grid

# For a gallery's pictures. The rest of 1 MB is for markup.
_BYTES = 900_000
# As in sheet.css, in mm. A page fits the narrower A4 and the shorter Letter.
_COLUMNS, _WIDTH, _HEIGHT, _GAP = 6, 180, 255, 8
_MM_PER_POINT = 0.353


class _Figure(NamedTuple):
    html: str
    columns: int
    height: float


def printable_html(
    puzzles: Sequence[Grid], solutions: Sequence[Grid], title: str | None, captions: Sequence[str]
) -> str:
    names, answer_names = _names(len(puzzles), captions)
    heading = printable(title or "")
    answers = (_figure(*it, is_solution=True) for it in zip(solutions, answer_names, strict=False))
    pages = [
        *_pages(map(_figure, puzzles, names), heading),
        *_pages(answers, f"{heading}: solutions" if heading else "Solutions"),
    ]
    html = (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(heading) or 'Sudoku'}</title><style>{asset('sheet.css')}</style></head>"
        f"<body>{''.join(pages)}</body></html>"
    )
    # Right in whatever encoding it is saved.
    return html.encode("ascii", "xmlcharrefreplace").decode()


def _names(count: int, captions: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those of the puzzles, and of their solutions."""
    if texts := list(map(printable, captions)):
        return texts, [f"Solution: {text}" for text in texts]
    numbers = range(1, count + 1)
    return [f"Puzzle {it}" for it in numbers], [f"Solution {it}" for it in numbers]


def _figure(grid: Grid, name: str, is_solution: bool = False) -> _Figure:
    overlay = grid._variant and grid._variant._overlay()
    # A puzzle needs room to write in, and a solution only to be read, totals and all.
    if not is_solution or (overlay and overlay.has_small_print):
        columns = 3 if grid.size <= 9 else 6
    else:
        columns = 2 if grid.size <= 9 else 3 if grid.size <= 16 else 6
    notes = overlay.notes if overlay and not is_solution else []
    width = (_WIDTH + _GAP) * columns / _COLUMNS - _GAP
    words = _text_height(name, 11, width) + sum(_text_height(it, 8, width) for it in notes)
    key = "".join(f"<p>{escape(note, quote=False)}</p>" for note in notes)
    html = (
        f'<figure style="grid-column:span {columns}"><figcaption>{escape(name)}</figcaption>'
        f"{draw(grid, Marks(for_print=True))}{key}</figure>"
    )
    return _Figure(html, columns, width + words + 3)


def _text_height(text: str, points: int, width: float) -> float:
    """An estimate. A letter is nearly half as wide as it is high."""
    size = points * _MM_PER_POINT
    return 1.25 * size * ceil(0.45 * size * len(text) / width)


def _rows(figures: Iterable[_Figure]) -> list[list[_Figure]]:
    rows: list[list[_Figure]] = []
    for figure in figures:
        if not rows or sum(it.columns for it in rows[-1]) + figure.columns > _COLUMNS:
            rows.append([])
        rows[-1].append(figure)
    return rows


def _pages(figures: Iterable[_Figure], heading: str) -> Iterator[str]:
    """Figures of any size share a page, in order, as far as they fit."""
    pages: list[list[_Figure]] = []
    room = 0.0
    for row in _rows(figures):
        height = max(it.height for it in row)
        if height > room:
            pages.append([])
            room = _HEIGHT - (_text_height(heading, 16, _WIDTH) + 5 if heading else 0)
        pages[-1] += row
        room -= height + _GAP
    title = f"<h1>{escape(heading)}</h1>" if heading else ""
    return (
        f"<section>{title}<div>{''.join(it.html for it in page)}</div></section>" for page in pages
    )


def gallery_html(
    puzzles: Sequence[Grid], solutions: Sequence[Grid], title: str | None, captions: Sequence[str]
) -> str:
    names, answer_names = _names(len(puzzles), captions)
    tiles, answers, room = [], [], _BYTES
    for index, puzzle in enumerate(puzzles):
        tile = _tile(puzzle, names[index])
        answer = _tile(solutions[index], answer_names[index]) if solutions else ""
        room -= len(tile) + len(answer)
        if room < 0:
            break
        tiles.append(tile)
        answers.append(answer)
    cut = f"To stay under 1 MB, only the first {len(tiles)} of {len(puzzles):,} are shown. "
    return (
        "<div>"
        + (f"<p><b>{escape(printable(title))}</b></p>" if title else "")
        + f"<div>{''.join(tiles)}</div>"
        + (folded("Solutions", "".join(answers)) if solutions else "")
        + f"<p><small>{cut if len(tiles) < len(puzzles) else ''}"
        + "To print, save <code>.to_html()</code> and open it in a browser.</small></p></div>"
    )


def _tile(grid: Grid, caption: str) -> str:
    return (
        f'<div style="display:inline-block;vertical-align:top;width:{26 * grid.size + 16}px;'
        f'max-width:100%;margin:4px 16px 8px 0"><div>{escape(caption)}</div>{grid_html(grid)}</div>'
    )
