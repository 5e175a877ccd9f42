"""From a variant's text to Variant's arguments."""

import json
import re
from collections.abc import Iterable, Iterator
from reprlib import repr as brief
from typing import Any

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.wording import cell_name, counted, listed

from .description import Description

_KEYS = (*Description._fields, "box")
_KILLER_START = re.compile(r"\d+x\d+:")
_KILLER_HEAD = re.compile(r"3x3:(d?):k:")
# A number in a killer line is its cage's total times this, plus whatever tells the cages apart.
_KILLER_SCALE = 256
# The Unicode range is that of the box-drawing characters.
_GROUP = re.compile(r"[^\s|:,\u2500-\u257f]+")
_WRAPPING = re.compile(r"\[/?code\]|```\w*", re.IGNORECASE)
_REMARK = re.compile(r"(?:^|\s)(?:#|[^\W\d]{2})")
_BORDER = re.compile(r"[^\w]*[-=\u2500\u2501\u2550]{3}[^\w]*")


def parse(text: str) -> dict[str, Any]:
    content = "\n".join(map(_content, text.splitlines()))
    start = content.lstrip()
    if start.startswith("{"):
        # A line of JSON may look like prose.
        return _parse_json(_WRAPPING.sub("", text[text.index("{") :]))
    if _KILLER_START.match(start):
        return _parse_killer("".join(content.split()))
    return {"candidates": _parse_pencil_marks(content)}


def is_start_of_variant(text: str) -> bool:
    """Whether text opens as JSON or a killer line does."""
    return text.lstrip().startswith("{") or bool(_KILLER_START.match(text.lstrip()))


def split_variants(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield each variant's text, after the number of its first line.

    That is one line, unless it plainly goes on: open JSON, a wrapped killer line, or rows of marks.
    Prose is yielded too, lest a damaged line pass for a title.
    """
    held: list[str] = []
    first = 0
    for number, whole in enumerate(lines, start=1):
        line = _WRAPPING.sub("", whole).strip()
        if not line or line.startswith("#") or _is_border(line):
            continue
        if held and not _continues(held[0], line):
            yield first, "\n".join(held)
            held = []
        first = first if held else number
        held.append(line)
        if not _is_open(held):
            yield first, "\n".join(held)
            held = []
    if held:
        yield first, "\n".join(held)


def _continues(opening: str, line: str) -> bool:
    if is_start_of_variant(line):
        return False
    if _KILLER_START.match(opening):
        return ":" in line or (line.isdecimal() and len(line) < 6)
    return _is_row(line) != opening.startswith("{")


def _is_open(held: list[str]) -> bool:
    if held[0].startswith("{"):
        return "}" not in held[-1]
    if _KILLER_START.match(held[0]):
        # Three end its head, and one each of its numbers.
        return sum(line.count(":") for line in held) < 3 + 81
    return _is_row(held[-1]) and sum(len(_groups(line)) == 9 for line in held) < 9


def _is_row(line: str) -> bool:
    return not {*line} & {*'"[]'} and (len(_groups(line)) == 9 or _is_plain_row(_groups(line)))


def _is_plain_row(groups: list[str]) -> bool:
    """Some programs print the board in threes above its pencil marks."""
    return [*map(len, groups)] == [3, 3, 3]


def _content(line: str) -> str:
    """A line without what a forum puts round a puzzle. A title or a border comes to nothing."""
    line = _WRAPPING.sub("", line).strip()
    if line.startswith("{"):
        return line
    if killer := _KILLER_HEAD.search(line):
        line = line[killer.start() :]
    elif _is_border(line):
        return ""
    remark = _REMARK.search(line)
    kept = line[: remark.start()] if remark else line
    # What is left of a title, such as its number, is too short to be part of a puzzle.
    return "" if remark and len(kept) < 17 else kept.strip("'\" ")


def _parse_json(text: str) -> dict[str, Any]:
    try:
        arguments: dict[str, Any] = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, " if "\n" in text.rstrip() else ""
        raise BoardError(f"{place}column {error.colno}: this is not JSON ({error.msg})") from None
    except RecursionError:
        raise BoardError("this JSON is nested too deep to be a variant") from None
    for key in arguments:
        if key not in _KEYS:
            raise BoardError(
                f"there is no key {brief(key)}; the keys are {listed(map(repr, _KEYS))}"
            )
    return arguments


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise BoardError(f"the key {brief(key)} comes twice")
        members[key] = value
    return members


def _parse_killer(line: str) -> dict[str, Any]:
    head = _KILLER_HEAD.match(line)
    if not head:
        raise BoardError(f"this killer line starts {line[:8]!r}, expected '3x3::k:' or '3x3:d:k:'")
    numbers = line[head.end() :].removesuffix(":").split(":")
    if len(numbers) != 81:
        raise BoardError(f"this killer line has {counted(len(numbers), 'number')}, expected 81")
    cages: dict[int, list[tuple[int, int]]] = {}
    for cell, number in enumerate(numbers):
        if not re.fullmatch("[0-9]{1,9}", number):
            raise BoardError(
                f"this killer line has {brief(number)} for {cell_name(*divmod(cell, 9))}, "
                "expected a number"
            )
        cages.setdefault(int(number), []).append(divmod(cell, 9))
    totalled = [(number // _KILLER_SCALE, cells) for number, cells in cages.items()]
    return {
        "rules": ["diagonal"] if head[1] else [],
        "cages": [(total, cells) for total, cells in totalled if total],
        "extra_regions": [cells for total, cells in totalled if not total and len(cells) > 1],
    }


def _is_border(line: str) -> bool:
    # The second test alone would be quadratic on a long line of dots.
    return len(line) < 400 and bool(_BORDER.fullmatch(line))


def _groups(line: str) -> list[str]:
    return _GROUP.findall(line)


def _parse_pencil_marks(text: str) -> list[str]:
    numbered = enumerate(text.splitlines(), start=1)
    rows = [(at, _groups(line)) for at, line in numbered if line]
    if sum(len(row) == 9 for _, row in rows) == 9:
        rows = [(at, row) for at, row in rows if not _is_plain_row(row)]
    groups = [group for _, row in rows for group in row]
    characters = "".join(groups)
    if len(characters) == 729:
        return [_padded_cell(characters[9 * cell : 9 * cell + 9], cell) for cell in range(81)]
    is_plain = len(characters) == 81 and not {".", "0"}.isdisjoint(characters)
    if is_plain or len(groups) < 9 or (len(rows) == 1 and len(groups) < 45):
        raise BoardError(_not_a_variant(characters))
    for number, row in rows if len(rows) > 1 else ():
        if len(row) != 9:
            raise BoardError(
                f"line {number} has {counted(len(row), 'group')} of digits, expected 9"
            )
    if len(groups) != 81:
        found = counted(len(rows), "row") if len(rows) > 1 else counted(len(groups), "group")
        raise BoardError(f"found {found} of pencil marks, expected 9 rows of 9 groups")
    for cell, group in enumerate(groups):
        if not re.fullmatch("[.0]|[1-9]+", group) or len(set(group)) < len(group):
            raise BoardError(
                f"found {brief(group)} for {cell_name(*divmod(cell, 9))}, "
                "expected different digits from 1 to 9, or '.' for any"
            )
    return groups


def _padded_cell(characters: str, cell: int) -> str:
    for place, (found, digit) in enumerate(zip(characters, "123456789", strict=True), start=1):
        if found not in (digit, ".", "0"):
            raise BoardError(
                f"character {9 * cell + place} of the pencil marks, for "
                f"{cell_name(*divmod(cell, 9))}, is {found!r}, expected {digit!r} or '.'"
            )
    return characters


def _not_a_variant(characters: str) -> str:
    if len(characters) == 81:
        return "this looks like a plain puzzle, which states no rules; expected a variant's text"
    return (
        f"found {counted(len(characters), 'character')}, expected a variant's JSON, a '3x3::k:' "
        "killer line, or pencil marks as 729 characters or 9 rows of 9 groups"
    )
