"""A trace as a player: a still picture and the totals, which a script then brings to life."""

import json
from hashlib import sha256
from html import escape
from itertools import accumulate

from sudoku_dlx._core.wording import counted
from sudoku_dlx._display.assets import asset, script
from sudoku_dlx._display.depth import depth_svg
from sudoku_dlx._display.html import THEMED, captioned, image, page
from sudoku_dlx._display.labels import labels_of
from sudoku_dlx._display.matrix import matrix_key, matrix_of, matrix_svg
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._native import Grid

from .player_data import labels, player_data, shows_links
from .recording import Recording

NOTEBOOK_BYTES = 950_000
# The files that every player needs, and those that a view needs besides its own.
_FRAME = ("parts", "timeline", "totals", "controls", "tabs", "depth", "mount")
_NEEDS = {
    "board": ["grid"],
    "heat": ["grid"],
    "tree": ["branches"],
    "matrix": ["items"],
    "links": ["items", "rings"],
}


def player_page(recording: Recording, final: Grid | None) -> str:
    still = _still(recording, final)
    return page("A search, move by move", _player(recording, still, len(recording.moves)))


def player_within(recording: Recording, final: Grid | None, room: int) -> str:
    """As many moves as fit in `room` bytes. It is empty if they would not reach the wrong step."""
    if len(json.dumps(recording.code)) > room // 4:
        recording = recording._replace(code=())
    # A report has its own picture.
    still = "" if recording.fault else _still(recording, final)
    # No move takes less than two bytes.
    count = min(len(recording.moves), room // 2)
    while (size := len((html := _player(recording, still, count)).encode())) > room and count:
        count = int(count * 0.95 * room / size)
    return "" if recording.fault and (size > room or count < recording.fault[0]) else html


def _still(recording: Recording, final: Grid | None) -> str:
    if final:
        return image(draw(final, Marks(numbered_from=recording.numbered_from)))
    if recording.matrix:
        chosen: set[int] = set()
        for _, option, *_ in recording.moves:
            chosen ^= {option}
        matrix = matrix_of(*labels(recording), recording.matrix, recording.primary)
        key = matrix_key(bool(matrix.secondary), bool(recording.least), labels_of(recording.colors))
        return captioned(matrix_svg(matrix._replace(chosen=sorted(chosen))), " ".join(key))
    depths = list(accumulate(-1 if is_undo else 1 for is_undo, *_ in recording.moves))
    return image(depth_svg(depths)) if depths else ""


def _player(recording: Recording, still: str, count: int) -> str:
    summary, notes = recording.summary(), _notes(recording, count)
    fallback = "".join(
        [
            f"<p><b>{escape(summary[0].upper() + summary[1:])}</b></p>",
            still,
            *(f"<p>{escape(note)}</p>" for note in notes),
            "<p><small>The player needs scripts: trust this notebook",
            "" if recording.fault else ", or open the page that <code>to_html()</code> returns",
            ".</small></p>",
        ]
    )
    data = {**player_data(recording, count), "notes": notes, "style": asset("player/player.css")}
    # No "<" may stand in a script, lest a label close it.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    beside, tabbed = _views(recording, count)
    names = [*_FRAME, *(it for view in beside + tabbed for it in (*_NEEDS.get(view, ()), view))]
    files = ["keys.js", *(f"player/{name}.js" for name in dict.fromkeys(names))]
    # Players share a name only if they are alike, so no script ever meets data not made for it.
    name = sha256("".join([payload, *map(asset, files)]).encode()).hexdigest()[:16]
    lists = (f"[{', '.join(f'{view}View' for view in views)}]" for views in (beside, tabbed))
    call = f'mount("{name}", {", ".join(lists)});'
    return (
        f'{THEMED}<div class="sdlx-themed" data-sudoku-dlx-player="{name}">{fallback}'
        f'<script type="application/json">{payload}</script></div>{script(*files, then=call)}'
    )


def _views(recording: Recording, count: int) -> tuple[list[str], list[str]]:
    """Those that stand side by side, and those that take turns below them."""
    is_sudoku, has_matrix = bool(recording.givens), bool(recording.matrix)
    if is_sudoku and recording.code:
        return ["board", "code"], ["tree", "heat"] if count else []
    if not count:
        return ["board"] if is_sudoku else ["matrix"] * has_matrix, []
    if is_sudoku:
        return ["board", "heat"], ["matrix"] * has_matrix + ["tree"]
    if not has_matrix:
        return ["moves"], ["tree"]
    return [], ["links"] * shows_links(recording) + ["matrix", "tree"]


def _notes(recording: Recording, count: int) -> list[str]:
    total = recording.placements + recording.backtracks
    cut = f"Only the first {counted(count, 'move')} of {total:,} are here; the totals cover all."
    return [note for note in (recording.note, cut if count < total else "") if note]
