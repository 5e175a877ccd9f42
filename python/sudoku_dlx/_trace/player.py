"""A trace as a player: a still picture and the totals, which a script then brings to life."""

import json
from collections.abc import Sequence
from html import escape
from typing import Any

from sudoku_dlx._core.types import RawMove
from sudoku_dlx._core.wording import cell_name, counted, group_name
from sudoku_dlx._display.assets import asset
from sudoku_dlx._display.html import image, page
from sudoku_dlx._display.overlay import Overlay, cages, underlay
from sudoku_dlx._display.svg import Marks, draw
from sudoku_dlx._native import Grid

from .recording import Recording

_NOTEBOOK_BYTES = 950_000
_LONGEST_LABEL = 24


def player_page(recording: Recording, final: Grid | None) -> str:
    return page("A search, move by move", _player(recording, final, len(recording.moves)))


def notebook_player(recording: Recording, final: Grid | None) -> str:
    """As many moves as fit in a megabyte."""
    # No move takes less than two bytes.
    count = min(len(recording.moves), _NOTEBOOK_BYTES // 2)
    while (
        size := len((html := _player(recording, final, count)).encode())
    ) > _NOTEBOOK_BYTES and count:
        count = int(count * 0.95 * _NOTEBOOK_BYTES / size)
    return html


def _player(recording: Recording, final: Grid | None, count: int) -> str:
    summary, notes = recording.summary(), _notes(recording, count)
    still = "".join(
        [
            f"<p><b>{escape(summary[0].upper() + summary[1:])}</b></p>",
            image(draw(final, Marks())) if final else "",
            *(f"<p>{escape(note)}</p>" for note in notes),
            "<p><small>The player needs scripts: trust this notebook, or open the page that "
            "<code>to_html()</code> returns.</small></p>",
        ]
    )
    data = {
        **_data(recording, recording.moves[:count]),
        "notes": notes,
        "style": asset("player.css"),
    }
    # No "<" may stand in a script, lest a label close it.
    payload = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<div class="sudoku-dlx-trace">{still}<script type="application/json">{payload}</script>'
        f"</div><script>{asset('player.js')}</script>"
    )


def _notes(recording: Recording, count: int) -> list[str]:
    total = recording.placements + recording.backtracks
    cut = f"Only the first {counted(count, 'move')} of {total:,} are here; the totals cover all."
    return [note for note in (recording.note, cut if count < total else "") if note]


def _data(recording: Recording, moves: Sequence[RawMove]) -> dict[str, Any]:
    """Searches repeat themselves, so each distinct move is written once and then referred to."""
    distinct: dict[RawMove, int] = {}
    order = [distinct.setdefault((*move[:5], tuple(move[5])), len(distinct)) for move in moves]
    givens = recording.givens
    variant = givens and givens._variant

    def described(move: RawMove) -> list[Any]:
        is_undo, option, item, choices, _, hidden = move
        placement = recording.options[option] if givens else None
        return [int(is_undo), recording.sentence(move), choices, placement, option, item, hidden]

    return {
        "order": order,
        "moves": list(map(described, distinct)),
        "outcome": recording.outcome,
        "totals": [recording.placements, recording.backtracks, recording.guesses],
        "grid": givens and {"box": givens.box, "symbols": givens.to_line()},
        "overlay": variant and _overlay_data(variant._overlay()),
        "matrix": recording.matrix
        and {
            "rows": recording.matrix,
            "primary": recording.primary,
            "most": list(recording.most),
            "options": [_option_label(option, givens) for option in recording.options],
            "items": [_item_label(item, givens) for item in recording.items],
        },
    }


def _overlay_data(overlay: Overlay) -> dict[str, Any]:
    markup = "".join([*underlay(overlay), *cages(overlay, paper="none")])
    return {"markup": markup, "borders": overlay.borders, "notes": overlay.notes}


def _option_label(option: Any, givens: Grid | None) -> str:
    return f"{cell_name(*option[:2])}={option[2]}" if givens else _label(option)


def _item_label(item: Any, givens: Grid | None) -> str:
    if not givens:
        return _label(item)
    kind, first, second = item
    return cell_name(first, second) if kind == "cell" else f"{second} in {group_name(kind, first)}"


def _label(value: object) -> str:
    text = value if isinstance(value, str) else repr(value)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
