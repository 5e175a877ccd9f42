"""From Variant's arguments to a Description, or to an error that names the place."""

from reprlib import repr as brief
from typing import Any

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.values import items_of, ordered_items, whole_number
from sudoku_dlx._core.wording import cell_name, counted, listed, printable
from sudoku_dlx._native import Grid, empty_grid, givens_grid, rule_names

from .description import Cells, Description, NumberedClue, Value
from .per_cell import SIZES, PerCell, per_cell, read_candidates, read_regions, squarest_box

RULES = tuple(rule_names())
# Setting up a search cannot be interrupted, and this many keep it to about a second.
_MOST_PARTS = 5000
_MOST_CELLS_IN_A_CLUE, _MOST_CELLS_IN_CLUES = 1000, 20_000
_LARGEST_VALUE = 10**9
_RULES_OF_BOXES = ("windoku", "disjoint-groups")


def describe(
    givens: Any = None,
    rules: object = (),
    regions: object = None,
    extra_regions: object = (),
    cages: object = (),
    candidates: object = None,
    box: Any = None,
    clues: object = (),
) -> Description:
    labels = None if regions is None else per_cell("regions", regions)
    allowed = None if candidates is None else per_cell("candidates", candidates)
    if box is None and not isinstance(givens, Grid):
        box = _implied_box(labels, allowed)
    grid = _read_givens(givens, box)
    size, names = grid.size, read_rules(rules)
    for name in names:
        if name in _RULES_OF_BOXES and grid.box[0] == 1:
            raise BoardError(f"the rule {name!r} needs boxes, and a {size}x{size} grid has none")
    return Description(
        grid,
        names,
        read_regions(labels, size) if labels else (),
        tuple(
            _read_group(cells, f"extra_regions[{index}]", size)
            for index, cells in enumerate(_listing("extra_regions", extra_regions, "regions"))
        ),
        tuple(
            _read_cage(cage, f"cages[{index}]", size)
            for index, cage in enumerate(_listing("cages", cages, "(total, cells) pairs"))
        ),
        _read_clues(clues, size),
        read_candidates(allowed, grid) if allowed else (),
    )


def read_rules(rules: object) -> tuple[str, ...]:
    names = [rules] if isinstance(rules, str) else _listing("rules", rules, "names")
    for name in names:
        if not isinstance(name, str) or name not in RULES:
            raise BoardError(
                f"there is no rule {brief(name)}; the rules are {listed(map(repr, RULES))}"
                + {"killer": "; pass cages", "jigsaw": "; pass regions"}.get(str(name), "")
            )
    return tuple(dict.fromkeys(map(str, names)))


def _implied_box(labels: PerCell | None, allowed: PerCell | None) -> tuple[int, int] | None:
    """The squarest box of the size that regions or candidates suggest."""
    size = labels.size() if labels else allowed.size() if allowed else None
    if size is None or size not in SIZES:
        return None
    box = squarest_box(size)
    return box if box[0] > 1 or labels else None


def _read_givens(givens: Any, box: tuple[int, int] | None) -> Grid:
    if givens is None:
        return empty_grid(box)
    try:
        return givens_grid(givens, box)
    except BoardError as error:
        raise BoardError(f"cannot read the givens: {error}") from None


def _listing(name: str, value: object, parts: str) -> list[Any]:
    items = [] if value is None else items_of(value)
    if items is None:
        raise TypeError(f"{name} must be a collection of {parts}, not {type(value).__name__}")
    if len(items) > _MOST_PARTS:
        raise BoardError(f"{name} has {len(items):,} {parts}; the limit is {_MOST_PARTS:,}")
    return items


def _read_cage(cage: object, place: str, size: int) -> tuple[int, Cells]:
    parts = items_of(cage)
    if parts is None or len(parts) != 2:
        raise BoardError(f"{place} is {brief(cage)}, expected (total, cells)")
    stated = parts[0]
    total = _number(stated)
    if not total:
        advice = (
            "; a cage with no total belongs in extra_regions"
            if total == 0 or stated is None
            else ""
        )
        raise BoardError(
            f"{place} has the total {brief(stated)}, expected a whole number above 0{advice}"
        )
    cells = _read_group(parts[1], place, size)
    # Different digits can make every total from that of the least to that of the greatest.
    least = len(cells) * (len(cells) + 1) // 2
    most = least + len(cells) * (size - len(cells))
    if not least <= total <= most:
        raise BoardError(
            f"{place}, from {cell_name(*divmod(cells[0], size))}, has the total {brief(total)}, "
            f"but {counted(len(cells), 'cell')} can hold only {least}"
            + (f" to {most}" if most > least else "")
        )
    return total, cells


def _read_clues(clues: object, size: int) -> tuple[NumberedClue, ...]:
    read, room = [], _MOST_CELLS_IN_CLUES
    for index, clue in enumerate(_listing("clues", clues, "(kind, cells) or (kind, cells, value)")):
        parts, place = items_of(clue), f"clues[{index}]"
        if parts is None or len(parts) not in (2, 3) or not isinstance(parts[0], str):
            raise BoardError(
                f"{place} is {brief(clue)}, expected (kind, cells) or (kind, cells, value)"
            )
        if isinstance(parts[1], set | frozenset):
            raise BoardError(f"{place} has a set of cells, which has no order; pass a list")
        cells = _read_cells(parts[1], place, size)
        room -= len(cells)
        if len(cells) > _MOST_CELLS_IN_A_CLUE or room < 0:
            raise BoardError(
                f"{place} has too many cells; the limit is {_MOST_CELLS_IN_A_CLUE:,} in a clue, "
                f"and {_MOST_CELLS_IN_CLUES:,} in all"
            )
        value = None if len(parts) == 2 or parts[2] is None else _read_value(parts[2], place)
        read.append((printable(str(parts[0])), tuple(cells), value))
    return tuple(read)


def _read_value(stated: object, place: str) -> Value:
    def small(value: object) -> int:
        number = _number(value)
        if number is None or abs(number) > _LARGEST_VALUE:
            raise BoardError(
                f"{place} has the value {brief(stated)}, "
                "expected a small whole number, a list of them or a list of pairs of them"
            )
        return number

    def pair(value: object) -> tuple[int, int]:
        numbers = ordered_items(value)
        if numbers is None or len(numbers) != 2:
            raise BoardError(f"{place} has {brief(value)} among its pairs, expected (digit, next)")
        return small(numbers[0]), small(numbers[1])

    items = None if type(stated) is int else items_of(stated)
    if items is None:
        return small(stated)
    if items and items_of(items[0]) is not None:
        return tuple(map(pair, items))
    return tuple(map(small, items))


def _number(stated: object) -> int | None:
    # A column with a gap turns its ints into floats.
    return (
        int(stated) if isinstance(stated, float) and stated.is_integer() else whole_number(stated)
    )


def _read_cells(value: object, place: str, size: int) -> list[int]:
    positions = items_of(value)
    if not positions:
        raise BoardError(f"{place} has {brief(value)} for its cells, expected (row, col) pairs")
    cells = []
    for position in positions:
        row, col = _read_position(position, place)
        if not (0 <= row < size and 0 <= col < size):
            raise BoardError(
                f"{place} has the cell {brief((row, col))}, which is off the board; "
                f"rows and columns go from 0 to {size - 1}"
            )
        cells.append(row * size + col)
    return cells


def _read_group(value: object, place: str, size: int) -> Cells:
    """Cells in which no digit repeats."""
    cells = _read_cells(value, place, size)
    if len(set(cells)) < len(cells):
        row, col = divmod(next(it for at, it in enumerate(cells) if it in cells[:at]), size)
        raise BoardError(f"{place} has the cell {(row, col)}, {cell_name(row, col)}, twice")
    if len(cells) > size:
        raise BoardError(
            f"{place}, from {cell_name(*divmod(min(cells), size))}, has {len(cells)} cells, "
            f"but there are only {size} different digits"
        )
    return tuple(sorted(cells))


def _read_position(position: Any, place: str) -> tuple[int, int]:
    if type(position) in (tuple, list) and len(position) == 2:
        row, col = position
        if type(row) is int and type(col) is int:
            return row, col
    pair = ordered_items(position)
    if pair and len(pair) == 2:
        row, col = whole_number(pair[0]), whole_number(pair[1])
        if row is not None and col is not None:
            return row, col
    raise BoardError(f"{place} has the cell {brief(position)}, expected (row, col)")
