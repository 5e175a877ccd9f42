"""Steps and explanations in a notebook."""

from collections.abc import Sequence
from html import escape

from .._scene import Scene
from .assets import asset
from .html import image
from .marking import marks_for
from .svg import Marks, draw

# For the pictures and the sentences, which a notebook stores twice. The rest of 1 MB is for markup.
_BYTES = 930_000


def step_html(step: Scene) -> str:
    return f"<div><p>{_caption(step)}</p>{_figure(step)}</div>"


def explanation_html(steps: Sequence[Scene]) -> str:
    """Return a list of steps that open. Where scripts run, pager.js shows them one at a time."""
    if len(steps) < 2:
        return step_html(steps[0]) if steps else "<p>The grid is full.</p>"
    captions = list(map(_caption, steps))
    figures, room = {}, _BYTES - 2 * sum(map(len, captions))
    # The hardest steps are the first to get their pictures.
    for index in sorted(range(len(steps)), key=lambda index: -steps[index].step["score"]):
        figure = _figure(steps[index])
        room -= len(figure)
        if room < 0:
            break
        figures[index] = figure
    items = "".join(
        f"<li><details{'' if index else ' open'}>"
        f'<summary style="display:list-item">{caption}</summary>{figures[index]}</details></li>'
        if index in figures
        else f"<li>{caption}</li>"
        for index, caption in enumerate(captions)
    )
    cut = (
        f"<p><small>To stay under 1 MB, only the hardest {len(figures)} steps have pictures. "
        "Any step or slice draws itself when shown alone.</small></p>"
    )
    return (
        f'<div class="sdlx-steps"><style>{asset("pager.css")}</style>'
        f'<ol style="padding-left:3em">{items}</ol>{cut if len(figures) < len(steps) else ""}'
        f"<script>{asset('pager.js')}</script></div>"
    )


def _caption(scene: Scene) -> str:
    return f"{escape(scene.step['sentence'])} <small>({scene.step['score']:.1f})</small>"


def _figure(scene: Scene) -> str:
    marks = marks_for(scene)
    return f"<div>{image(draw(scene.grid, marks))}<p><small>{_key(marks)}</small></p></div>"


def _key(marks: Marks) -> str:
    entries = (
        (marks.pattern, "Circled: the pattern."),
        (marks.blocks, "A circled digit rules out the crossed cells."),
        (marks.placed or marks.entered, "Boxed: placed."),
        (marks.removed, f"Struck through: removed{' earlier' if marks.entered else ''}."),
        (marks.arrows, "A solid arrow makes a candidate true, and a dashed one makes it false."),
    )
    return " ".join(words for is_drawn, words in entries if is_drawn)
