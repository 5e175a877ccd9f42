"""Steps and explanations in a notebook."""

from collections.abc import Sequence
from html import escape

from .._scene import Scene
from .svg import Marks, draw

# With the sentences, this keeps an explanation under 1 MB. Later steps go without a picture.
_PICTURE_BYTES = 800_000
_KEY = "Circled: the pattern. Boxed: placed. Struck through: removed."


def step_html(step: Scene) -> str:
    return f"<div><p>{_caption(step)}</p>{_picture(step)}<p><small>{_KEY}</small></p></div>"


def explanation_html(steps: Sequence[Scene]) -> str:
    if not steps:
        return "<p>The grid is full.</p>"
    # The hardest steps are the first to get their pictures.
    pictures, room = {}, _PICTURE_BYTES
    for index in sorted(range(len(steps)), key=lambda index: -steps[index].step["score"]):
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


def _caption(scene: Scene) -> str:
    return f"{escape(scene.step['sentence'])} <small>({scene.step['score']:.1f})</small>"


def _picture(scene: Scene) -> str:
    step = scene.step
    placed, removed = step["placements"], step["eliminations"]
    pattern = sorted({*step["pattern"]} - {*placed, *removed})
    marks = Marks(
        candidates=scene.masks,
        shaded=step["shaded"] or {(row, col) for row, col, _ in (*pattern, *placed, *removed)},
        pattern=pattern,
        placed=placed,
        removed=removed,
        numbered=True,
    )
    return draw(scene.grid, marks)
