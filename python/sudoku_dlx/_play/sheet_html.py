"""A sheet of puzzles, as pages to print and as a gallery in a notebook."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from sudoku_dlx._display.assets import asset
from sudoku_dlx._display.html import folded, grid_html
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._native import Grid

# For a gallery's pictures. The rest of 1 MB is for markup.
_BYTES = 900_000


def printable_html(puzzles: Sequence[Grid], solutions: Sequence[Grid], title: str | None) -> str:
    heading = escape(title or "")
    pages = [
        *_pages(puzzles, "Puzzle", heading),
        *_pages(solutions, "Solution", f"{heading}: solutions" if heading else "Solutions"),
    ]
    return (
        (
            '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
            f"<title>{heading or 'Sudoku'}</title><style>{asset('sheet.css')}</style></head>"
            f"<body>{''.join(pages)}</body></html>"
        )
        .encode("ascii", "xmlcharrefreplace")
        .decode()
    )  # Right in whatever encoding it is saved.


def _pages(grids: Sequence[Grid], kind: str, heading: str) -> Iterator[str]:
    """Each page is a square of grids, which fits the narrower A4 and the shorter Letter."""
    numbered = enumerate(grids, start=1)
    for across, run in groupby(numbered, lambda item: _across(item[1], kind)):
        figures = [
            f"<figure><figcaption>{kind} {number}</figcaption>"
            f"{draw(grid, Marks(for_print=True))}{_key(grid)}</figure>"
            for number, grid in run
        ]
        for start in range(0, len(figures), across**2):
            yield (
                f"<section>{f'<h1>{heading}</h1>' if heading else ''}"
                f'<div style="grid-template-columns:repeat({across},1fr)">'
                f"{''.join(figures[start : start + across**2])}</div></section>"
            )


def _key(grid: Grid) -> str:
    notes = grid._variant._overlay().notes if grid._variant else []
    return "".join(f"<p>{escape(note, quote=False)}</p>" for note in notes)


def _across(grid: Grid, kind: str) -> int:
    """A puzzle needs room to write in, and a solution only to be read, totals and all."""
    size = grid.size
    if kind == "Puzzle" or (grid._variant and grid._variant._overlay().has_small_print):
        return 2 if size <= 9 else 1
    return 3 if size <= 9 else 2 if size <= 16 else 1


def gallery_html(puzzles: Sequence[Grid], solutions: Sequence[Grid], title: str | None) -> str:
    tiles, answers, room = [], [], _BYTES
    for index, puzzle in enumerate(puzzles):
        tile = _tile(puzzle, f"Puzzle {index + 1}")
        answer = _tile(solutions[index], f"Solution {index + 1}") if solutions else ""
        room -= len(tile) + len(answer)
        if room < 0:
            break
        tiles.append(tile)
        answers.append(answer)
    cut = f"To stay under 1 MB, only the first {len(tiles)} of {len(puzzles):,} are shown. "
    return (
        "<div>"
        + (f"<p><b>{escape(title)}</b></p>" if title else "")
        + f"<div>{''.join(tiles)}</div>"
        + (folded("Solutions", "".join(answers)) if solutions else "")
        + f"<p><small>{cut if len(tiles) < len(puzzles) else ''}"
        + "To print, save <code>.to_html()</code> and open it in a browser.</small></p></div>"
    )


def _tile(grid: Grid, caption: str) -> str:
    return (
        f'<div style="display:inline-block;vertical-align:top;width:{26 * grid.size + 16}px;'
        f'max-width:100%;margin:4px 16px 8px 0"><div>{caption}</div>{grid_html(grid)}</div>'
    )
