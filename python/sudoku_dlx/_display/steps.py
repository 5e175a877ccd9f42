"""Steps and explanations in a notebook."""

from collections.abc import Sequence
from html import escape

from .._types import RawStep
from .sentences import sentence
from .svg import Marks, draw

# With the sentences, this keeps an explanation under 1 MB. Later steps go without a picture.
_PICTURE_BYTES = 800_000
_KEY = "Circled: the pattern. Boxed: placed. Struck through: removed."


def step_html(step: RawStep) -> str:
    return f"<div><p>{_caption(step)}</p>{_picture(step)}<p><small>{_KEY}</small></p></div>"


def explanation_html(steps: Sequence[RawStep]) -> str:
    if not steps:
        return "<p>The grid is full.</p>"
    # The hardest steps are the first to get their pictures.
    pictures, room = {}, _PICTURE_BYTES
    for index in sorted(range(len(steps)), key=lambda index: -steps[index]["score"]):
        picture = _picture(steps[index])
        room -= len(picture)
        if room < 0:
            break
        pictures[index] = picture
    details = "<details open>" if len(steps) == 1 else "<details>"
    items = "".join(
        f'<li>{details}<summary style="display:list-item;cursor:pointer">{_caption(step)}</summary>'
        f"{pictures[index]}</details></li>"
        if index in pictures
        else f"<li>{_caption(step)}</li>"
        for index, step in enumerate(steps)
    )
    return (
        f'<div><ol style="max-height:40em;overflow:auto;padding-left:3em">{items}</ol>'
        f"<p><small>Open a step to see it. {_KEY}</small></p></div>"
    )


def _caption(step: RawStep) -> str:
    return f"{escape(sentence(step))} <small>({step['score']:.1f})</small>"


def _picture(step: RawStep) -> str:
    cells = [divmod(cell, 9) for cell in range(81)]
    candidates = {
        cell: [digit for digit in range(1, 10) if mask >> (digit - 1) & 1]
        for cell, mask in zip(cells, step["masks"], strict=True)
    }
    units = set(step["units"])
    shaded = [
        (row, col) for row, col in cells if units & {row, 9 + col, 18 + row // 3 * 3 + col // 3}
    ]
    placed, removed = step["placements"], step["eliminations"]
    pattern = sorted({mark for part in step["pattern"] for mark in part} - {*placed, *removed})
    marks = Marks(
        candidates=candidates,
        shaded=shaded or {(row, col) for row, col, _ in (*pattern, *placed, *removed)},
        pattern=pattern,
        placed=placed,
        removed=removed,
        numbered=True,
    )
    return draw(step["grid"], marks)
