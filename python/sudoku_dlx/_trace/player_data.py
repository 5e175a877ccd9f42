"""What the player's script is told of a recording."""

from itertools import chain, repeat
from typing import Any

from sudoku_dlx._core.types import RawMove
from sudoku_dlx._core.wording import SYMBOLS, cell_name, counted, group_name
from sudoku_dlx._display.matrix import label_of
from sudoku_dlx._display.overlay import Overlay, markup

from .recording import Recording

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

    def described(move: RawMove, row: int | None) -> list[Any]:
        is_undo, option, item, choices, dead_item, hidden = move
        placement = recording.options[option] if givens else None
        sentence = recording.sentence(move)
        return [int(is_undo), sentence, choices, placement, option, item, dead_item, row, hidden]

    return {
        "order": order,
        "moves": [described(*it) for it in distinct],
        "labels": {option: _option_label(recording, option) for option in options},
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
    items = [_item_label(recording, item) for item in range(len(recording.items))]
    return items, [_option_label(recording, option) for option in range(len(recording.options))]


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
    return {
        "rows": recording.matrix,
        "primary": recording.primary,
        "most": list(recording.most),
        "options": options,
        "items": items,
    }


def _option_label(recording: Recording, option: int) -> str:
    if not recording.givens:
        return label_of(recording.options[option])
    row, col, digit = recording.options[option]
    return (
        f"{cell_name(row, col) if recording.numbered_from else f'[{row}][{col}]'}={SYMBOLS[digit]}"
    )


def _item_label(recording: Recording, item: int) -> str:
    if not recording.givens:
        return label_of(recording.items[item])
    kind, first, second = recording.items[item]
    if kind == "cell":
        return cell_name(first, second)
    return f"{SYMBOLS[second]} in {group_name(kind, first)}"
