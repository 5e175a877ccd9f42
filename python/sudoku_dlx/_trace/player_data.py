"""What the player's script is told of a recording."""

from collections.abc import Iterable
from itertools import chain, repeat
from typing import Any

from sudoku_dlx._core.types import RawMove
from sudoku_dlx._core.wording import SYMBOLS, cell_name, counted, group_name
from sudoku_dlx._display.labels import labels_of
from sudoku_dlx._display.matrix import TIMES_KEY, with_times
from sudoku_dlx._display.overlay import Overlay, markup

from .recording import Recording

# The most options and items whose links are drawn, and the room across for the items' labels.
_MOST_LINKED, _LETTERS_IN_HEADS = (12, 10), 64
_LETTERS_IN_TREE = 9
_VERDICTS = {
    "solved": "Solved",
    "unsolvable": "No solution",
    "timeout": "Out of time",
    "wrong": "Ended unsolved",
    "exception": "Raised an exception",
}


def player_data(recording: Recording, count: int) -> dict[str, Any]:
    """Searches repeat themselves, so each distinct move is written once and then referred to."""
    distinct: dict[tuple[RawMove, int | None], int] = {}
    rows = chain(recording.code_rows, repeat(None))
    order = [
        distinct.setdefault(((*move[:5], tuple(move[5])), row), len(distinct))
        for move, row in zip(recording.moves[:count], rows, strict=False)
    ]
    givens, fault = recording.givens, recording.fault
    variant = givens and givens._variant
    is_whole = count == recording.placements + recording.backtracks
    options = sorted({move[1] for move, _ in distinct})
    dead_items = sorted({move[4] for move, _ in distinct if move[4] is not None})
    short_labels = _option_labels(recording, options, _LETTERS_IN_TREE)

    def described(move: RawMove, row: int | None) -> list[Any]:
        is_undo, option, item, choices, dead_item, hidden = move
        placement = recording.options[option] if givens else None
        sentence = recording.sentence(move)
        return [int(is_undo), sentence, choices, placement, option, item, dead_item, row, hidden]

    return {
        "order": order,
        "moves": [described(*it) for it in distinct],
        "labels": dict(zip(options, _option_labels(recording, options), strict=True)),
        "shortLabels": dict(zip(options, short_labels, strict=True)),
        "deadEnds": {item: recording.has_left(item, 0) for item in dead_items},
        "headline": _headline(recording),
        "totals": _totals(recording),
        "isSolved": recording.outcome == "solved" and is_whole,
        "isWatched": recording.guesses is None,
        "grid": givens
        and {
            "box": givens.box,
            "givens": givens.to_line(),
            "symbols": SYMBOLS,
            "first": recording.numbered_from,
        },
        "overlay": variant and _overlay_data(variant._overlay()),
        "matrix": _matrix_data(recording) if recording.matrix else None,
        "code": recording.code,
        "fault": fault and dict(zip(("at", "sentence", "codeRow", "cells"), fault, strict=True)),
    }


def labels(recording: Recording) -> tuple[list[str], list[str]]:
    """Those of all the items, and of all the options."""
    quotas, count = zip(recording.least, recording.most, strict=False), len(recording.options)
    items = with_times(_item_labels(recording), quotas, count)
    return items, _option_labels(recording, range(count))


def _headline(recording: Recording) -> str:
    givens = recording.givens
    blanks = f" for {counted(givens.to_line().count('.'), 'blank')}" if givens else ""
    return f"{_VERDICTS[recording.outcome]}: {counted(recording.placements, 'placement')}{blanks}"


def _totals(recording: Recording) -> dict[str, str]:
    nouns = {"placements": "placement", "backtracks": "backtrack", "guesses": "guess"}
    counts = {name: getattr(recording, name) for name in nouns}
    return {name: f"of {counted(it, nouns[name])}" for name, it in counts.items() if it is not None}


def _overlay_data(overlay: Overlay) -> dict[str, Any]:
    return {
        "under": "".join(markup(overlay.under, paper="none")),
        "over": "".join(markup(overlay.over, paper="none")),
        "borders": overlay.borders,
        "margin": overlay.margin,
        "notes": overlay.notes,
    }


def _matrix_data(recording: Recording) -> dict[str, Any]:
    items, options = labels(recording)
    data = {
        "rows": recording.matrix,
        "primary": recording.primary,
        "most": list(recording.most),
        "options": options,
        "items": items,
        "colors": labels_of(recording.colors),
        "timesKey": TIMES_KEY if recording.least else "",
    }
    if shows_links(recording):
        data["heads"] = labels_of(recording.items, max(_LETTERS_IN_HEADS // len(items), 9))
    return data


def shows_links(recording: Recording) -> bool:
    most_options, most_items = _MOST_LINKED
    is_small = len(recording.options) <= most_options and 0 < len(recording.items) <= most_items
    # A search with quotas moves its links in another way.
    return is_small and not recording.most


def _option_labels(recording: Recording, options: Iterable[int], longest: int = 24) -> list[str]:
    values = [recording.options[option] for option in options]
    if not recording.givens:
        return labels_of(values, longest)
    name = cell_name if recording.numbered_from else "[{}][{}]".format
    return [f"{name(row, col)}={SYMBOLS[digit]}" for row, col, digit in values]


def _item_labels(recording: Recording) -> list[str]:
    if not recording.givens:
        return labels_of(recording.items)
    return [
        cell_name(first, second)
        if kind == "cell"
        else f"{SYMBOLS[second]} in {group_name(kind, first)}"
        for kind, first, second in recording.items
    ]
