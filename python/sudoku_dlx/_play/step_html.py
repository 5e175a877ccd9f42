"""Steps and explanations in a notebook."""

from collections.abc import Sequence
from html import escape

from sudoku_dlx._core.wording import counted
from sudoku_dlx._display.assets import asset, script
from sudoku_dlx._display.html import folded, image
from sudoku_dlx._display.svg import Marks, draw

from .marking import marks_for
from .nudges import nudges_for
from .scene import Scene

# For the pictures and the sentences, which a notebook stores twice. The rest of 1 MB is for markup.
_BYTES = 930_000


def step_html(step: Scene) -> str:
    return f"<div><p>{_caption(step)}</p>{_figure(step)}</div>"


def explanation_html(steps: Sequence[Scene]) -> str:
    """Return a list of steps that open. Where scripts run, pager.js shows them one at a time."""
    if len(steps) < 2:
        return step_html(steps[0]) if steps else "<p>The grid is full.</p>"
    captions = list(map(_caption, steps))
    figures = _figures(steps, _BYTES - 2 * sum(map(len, captions)))
    items = "".join(
        f"<li><details{'' if index else ' open'}>"
        f'<summary style="display:list-item">{caption}</summary>{figures[index]}</details></li>'
        if index in figures
        else f"<li>{caption}</li>"
        for index, caption in enumerate(captions)
    )
    return (
        f'<div class="sdlx-steps"><style>{asset("pager.css")}</style>'
        f'<ol style="padding-left:3em">{items}</ol>{_cut_note(len(figures), len(steps))}'
        f"{script('keys.js', 'pager.js')}</div>"
    )


def hint_html(steps: Sequence[Scene]) -> str:
    """Return nudges that open one at a time, with no script."""
    if not steps:
        return explanation_html(steps)
    words = sum(len(_ladder(step, "")) + len(step.step["sentence"]) for step in steps)
    figures = _figures(steps, _BYTES - words)
    first, *rest = (_ladder(step, figures.get(index, "")) for index, step in enumerate(steps))
    if not rest:
        return f"<div>{first}</div>"
    items = "".join(f'<li style="margin-bottom:12px">{ladder}</li>' for ladder in rest)
    later = folded(
        f"The next digit takes {counted(len(rest), 'more step')}",
        f'<ol start="2" style="padding-left:3em">{items}</ol>{_cut_note(len(figures), len(steps))}',
    )
    return f"<div>{first}{later}</div>"


def _ladder(scene: Scene, figure: str) -> str:
    where, technique, _ = (f"<p>{escape(nudge)}</p>" for nudge in nudges_for(scene.step))
    whole = folded("Show the step", f"<p>{_caption(scene)}</p>{figure}")
    return where + folded("Which technique?", technique + whole)


def _figures(steps: Sequence[Scene], room: int) -> dict[int, str]:
    """Draw as many steps as fit in `room` bytes, the hardest first."""
    figures = {}
    for index in sorted(range(len(steps)), key=lambda index: -steps[index].step["score"]):
        figure = _figure(steps[index])
        room -= len(figure)
        if room < 0:
            break
        figures[index] = figure
    return figures


def _cut_note(drawn: int, steps: int) -> str:
    note = (
        f"<p><small>To stay under 1 MB, only the hardest {drawn} steps have pictures. "
        "Any step or slice draws itself when shown alone.</small></p>"
    )
    return note if drawn < steps else ""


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
