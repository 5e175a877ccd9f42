"""A problem's items, and after them its colours, in a pickle.

Only a trace or a picture needs them. So they travel as a pickle of their own, and a problem still
crosses to another process when its items cannot.
"""

import pickle
from collections.abc import Hashable, Sequence

Items = Sequence[Hashable] | bytes | None


def packed(items: Items) -> bytes | None:
    try:
        return items if items is None or isinstance(items, bytes) else pickle.dumps(items, 4)
    except Exception:
        return None


def unpacked(items: Items, count: int) -> tuple[Sequence[Hashable], Sequence[Hashable]]:
    """Return the items, or their numbers where they were lost; and the colours, or none."""
    try:
        known: Sequence[Hashable] | None = (
            pickle.loads(items) if isinstance(items, bytes) else items
        )
    except Exception:
        known = None
    if isinstance(known, list) and len(known) >= count:
        return known[:count], known[count:]
    return range(count), []
