"""Taking apart the values that a caller passes, whatever their types."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

# More than any grid has cells. It ends an endless iterator.
_MOST_ITEMS = 100_000


def items_of(value: Any) -> list[Any] | None:
    """Return the items of a collection or an array, or None if it is neither. Text is neither."""
    if type(value) in (list, tuple):
        return list(value)
    if hasattr(value, "columns") and hasattr(value, "to_numpy"):
        # Iterating over a table gives its columns or their names.
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        return None
    items = list(islice(value, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS:
        raise ValueError(f"a {type(value).__name__} here has more than {_MOST_ITEMS:,} items")
    return items


def ordered_items(value: object) -> list[Any] | None:
    """As items_of, but a set has lost which comes first."""
    return None if isinstance(value, Set) else items_of(value)


def whole_number(value: Any) -> int | None:
    """Return any kind of integer as an int. A bool is none."""
    if type(value) is int:
        return value
    try:
        # By name, since NumPy's bools had an index before 2.3.
        return None if type(value).__name__ in ("bool", "bool_") else int(value.__index__())
    except (AttributeError, TypeError):
        return None
