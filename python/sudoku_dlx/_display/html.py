"""Pieces of HTML for notebooks. They set no text colour, so they follow the theme."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from sudoku_dlx._native import Grid

from .svg import grid_svg

_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>:root {{ color-scheme: light dark; font: 14px system-ui, sans-serif; margin: 1em }}</style>
</head><body>{}</body></html>
"""
# An export from nbconvert names its theme but sets no colour scheme, which pictures go by.
THEMED = (
    "<style>[data-jp-theme-light=true] .sdlx-themed{color-scheme:light}"
    "[data-jp-theme-light=false] .sdlx-themed{color-scheme:dark}</style>"
)


def page(title: str, body: str) -> str:
    """A whole page, in the reader's own theme."""
    return _PAGE.format(escape(title), body)


def image(svg: str) -> str:
    """Wrap an SVG as an image, since an untrusted notebook strips one that is inline."""
    # The label is escaped already.
    label = re.search(r'aria-label="([^"]*)"', svg)
    return (
        f'{THEMED}<img alt="{label[1] if label else ""}" class="sdlx-themed" '
        'style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
    )


def captioned(svg: str, caption: str) -> str:
    return f"<div>{image(svg)}<p><small>{escape(caption)}</small></p></div>"


def folded(label: str, content: str) -> str:
    """Hide HTML until its label is clicked."""
    summary = f'<summary style="display:list-item;cursor:pointer">{escape(label)}</summary>'
    return f'<details style="margin-top:6px">{summary}{content}</details>'


def grid_html(grid: Grid) -> str:
    return image(grid_svg(grid, candidates=False))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Escape every cell. The first column is aligned left and the rest, being numbers, right."""

    def line(tag: str, cells: Sequence[str]) -> str:
        sides = ["left"] + ["right"] * (len(cells) - 1)
        return "".join(
            f'<{tag} style="text-align:{side};padding:2px 10px">{escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )

    body = "".join(f"<tr>{line('td', row)}</tr>" for row in rows)
    return f"<table><thead><tr>{line('th', header)}</tr></thead><tbody>{body}</tbody></table>"


def batch_html(counts: Mapping[str, int], first_faults: Iterable[tuple[int, str]]) -> str:
    total = sum(counts.values())
    rows = [(name, f"{count:,}", f"{count / total:.1%}") for name, count in counts.items()]
    faults = "".join(f"<li>Row {row:,}: {escape(why)}</li>" for row, why in sorted(first_faults))
    return (
        f"<div><p><b>Batch of {total:,} {'puzzle' if total == 1 else 'puzzles'}</b></p>"
        + (table(("Status", "Puzzles", "Share"), rows) if rows else "")
        + (f"<p>The first row with each other status:</p><ul>{faults}</ul>" if faults else "")
        + "<p><small>For a data frame: <code>df.assign(**batch.to_columns())</code></small></p>"
        + "</div>"
    )
