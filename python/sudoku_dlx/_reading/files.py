"""Getting data out of anything that has a `read` method."""

import io
from collections.abc import Callable
from typing import Protocol

Data = str | bytes | bytearray | memoryview


class Readable(Protocol):
    def read(self, size: int, /) -> Data: ...


def fetcher(file: Readable) -> Callable[[int], str | bytes]:
    """Return a function that reads as `file.read` does, but if it can, waits for no full buffer."""
    read = file.read
    read1 = _matching_read1(read)

    def fetch(size: int) -> str | bytes:
        try:
            data = (read1 or read)(size)
        except (AttributeError, io.UnsupportedOperation):
            # A wrapper, such as SpooledTemporaryFile, may offer read1 for a file that has none.
            if read1 is None:
                raise
            data = read(size)
        return bytes(data) if isinstance(data, bytearray | memoryview) else data

    return fetch


def _matching_read1(read: Callable[[int], Data]) -> Callable[[int], Data] | None:
    """Return the read1 that was written with this `read`. Any other would bypass a wrapper."""
    owner = getattr(read, "__self__", None)
    if getattr(owner, "read", None) == read:
        for base in type(owner).__mro__:
            if "read" in vars(base):
                return getattr(owner, "read1", None) if "read1" in vars(base) else None
    return None
