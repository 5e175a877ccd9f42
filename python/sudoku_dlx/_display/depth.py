"""The depth of a search over time, as a still picture."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean

from .assets import asset
from .palette import BLUE, PAPER, PENCIL

_WIDTH, _HEIGHT, _CAPTION = 600, 90, 20


def depth_svg(depths: Sequence[int]) -> str:
    """Each bar is the mean depth of its moves. There must be a move."""
    each, deepest = ceil(len(depths) / _WIDTH), max(1, *depths)
    means = [fmean(depths[start : start + each]) for start in range(0, len(depths), each)]
    bars = "".join(f"V{_HEIGHT * (1 - it / deepest):.0f}h{_WIDTH / len(means):.3f}" for it in means)
    words = f"Depth over time: the placements in force, from 0 to {deepest:,}"
    size = f'width="{_WIDTH}" height="{_HEIGHT + _CAPTION}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="sdlx" role="img" aria-label="{words}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT + _CAPTION}" {size}><style>{asset("board.css")}</style>'
        f'<rect class="paper" {size} fill="{PAPER}"/>'
        f'<path class="solved" d="M0 {_HEIGHT}{bars}V{_HEIGHT}z" fill="{BLUE}" opacity=".6"/>'
        f'<text class="note" x="4" y="{_HEIGHT + 15}" font-family="Helvetica,Arial,sans-serif" '
        f'font-size="12" fill="{PENCIL}">{words}</text></svg>'
    )
