"""From a path or an open file to a stream of what a reader finds in it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import TypeVar

from sudoku_dlx._core.errors import BoardError

from .files import Readable

Source = str | os.PathLike[str] | Readable
_Item = TypeVar("_Item")


def stream(
    source: Source,
    read: Callable[[Readable], Iterable[_Item | BoardError]],
    on_error: Callable[[BoardError], object] | None,
) -> Iterator[_Item]:
    """Yield what `read` finds. Each error among it is raised, or passed to `on_error`."""
    if isinstance(source, str | os.PathLike):
        # The file is opened on the first read, but a wrong path should fail here.
        os.stat(source)
    elif not hasattr(source, "read"):
        raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")

    def items() -> Iterator[_Item]:
        with ExitStack() as opened:
            if isinstance(source, str | os.PathLike):
                file: Readable = opened.enter_context(open(source, "rb"))
            else:
                file = source
            for item in read(file):
                # `isinstance` is slow to say no.
                if type(item) is not BoardError:
                    yield item  # type: ignore[misc]
                elif on_error is None:
                    raise item
                else:
                    on_error(item)

    return items()
