"""Refusing pickles that cannot be opened."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def opening(name: str) -> Iterator[None]:
    """Report whatever goes wrong in unpacking a state as one ValueError."""
    try:
        yield
    except _NewerFormatError:
        raise ValueError(f"this pickled {name} is from a newer sudoku-dlx") from None
    except (LookupError, OverflowError, TypeError, ValueError) as error:
        raise ValueError(f"this pickled {name} is damaged") from error


def parts_of(state: Iterable[Any], version: int) -> list[Any]:
    """Return what follows a state's format version. Call it within `opening`."""
    found, *parts = state
    if found > version:
        raise _NewerFormatError
    if found != version:
        raise ValueError(f"there is no format {found!r}")
    return parts


class _NewerFormatError(Exception):
    pass
