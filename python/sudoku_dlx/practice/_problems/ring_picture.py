"""A learner's rings before and after some calls, with each pointer that differs picked out."""

from collections.abc import Iterator
from html import escape

from sudoku_dlx._display.assets import asset
from sudoku_dlx._display.html import image
from sudoku_dlx._display.palette import INK, PAPER, PENCIL, RED
from sudoku_dlx._display.text import text_table
from sudoku_dlx.practice._judge.problem import Figure
from sudoku_dlx.practice._run.results import Rings

_STEP, _RADIUS, _ROW, _LEFT, _TOP = 64, 12, 120, 76, 24
_MOST_TEXT_LINES = 8
_CHANGED = f'class="fault" stroke="{RED}" stroke-width="2.5"'


def rings_figure(rings: Rings) -> Figure:
    rows = [
        (f"{name} of {at}", str(old), f"{new}{'*' * (old != new):1}")
        for name, at, old, new in rings.links
    ]
    kept = sorted(rows, key=lambda it: "*" not in it[2])[:_MOST_TEXT_LINES]
    text = text_table([("Pointer", *rings.titles), *(it for it in rows if it in kept)])
    html = "".join(image(_svg(rings, it)) for it in (False, True))
    return Figure("Your nodes, by number", text, html)


def _svg(rings: Rings, is_after: bool) -> str:
    width = max(250, _LEFT + _STEP * max(map(len, rings.nodes)))
    height = _TOP + _ROW * len(rings.nodes)
    title, names = escape(rings.titles[is_after]), list(dict.fromkeys(it[0] for it in rings.links))
    places = {
        node: (_LEFT + _STEP * at + _STEP // 3, _TOP + _ROW * row + _ROW // 2)
        for row, ring in enumerate(rings.nodes)
        for at, node in enumerate(ring)
    }
    parts = [f'<text class="given" x="8" y="18" fill="{INK}" font-weight="bold">{title}</text>']
    for ring in rings.nodes:
        for name, down in zip(names, (-20, 28), strict=False):
            place = f'x="8" y="{places[ring[0]][1] + down}"'
            parts.append(f'<text class="numbers" {place} fill="{PENCIL}">{escape(name[:9])}</text>')
    for name, node, old, new in rings.links:
        target = places.get(new if is_after else old)
        look = _CHANGED if old != new else f'class="boxes" stroke="{PENCIL}"'
        arrow = _arrow(places[node], target, -1 if name == names[0] else 1)
        parts.append(f'<path {look} fill="none" d="{"".join(arrow)}"/>')
    for node, (x, y) in places.items():
        disc = f'cx="{x}" cy="{y}" r="{_RADIUS}" fill="none" stroke="{INK}"'
        parts.append(f'<circle class="boxes" {disc}/>')
        label = f'x="{x}" y="{y + 4}" text-anchor="middle" fill="{INK}"'
        parts.append(f'<text class="given" {label}>{node}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="sdlx" role="img" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" aria-label="The rings: {title}" '
        'font-family="Helvetica,Arial,sans-serif" font-size="12">'
        f'<style>{asset("board.css")}</style><rect class="paper" width="{width}" '
        f'height="{height}" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )


def _arrow(start: tuple[int, int], end: tuple[int, int] | None, side: int) -> Iterator[str]:
    """One kind of link arches above, and the other below. One that leaves its ring is a stub."""
    x, y = start[0], start[1] + side * _RADIUS
    if not end or end[1] != start[1]:
        yield f"M{x} {y}v{side * 24}m-4 {-side * 6}l4 {side * 6}l4 {-side * 6}"
        return
    # Each end keeps to its own spot on a node, so that no two arrows meet there.
    apart = abs(end[0] - x) // _STEP
    tail, tip, bend = x + 5, end[0] - 5, y + side * min(24 + 14 * apart, 62)
    spread = 10 * (not apart)
    yield f"M{tail} {y}C{tail + spread} {bend} {tip - spread} {bend} {tip} {y}"
    yield f"m-4 {side * 7}l4 {-side * 7}l4 {side * 7}"
