"""Writing to standard streams that may be closed, full or broken."""

import errno
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, TextIO


class OutputError(Exception):
    """Standard output takes no more. It is no OSError, lest it pass for a fault of the input."""

    def __init__(self, cause: OSError) -> None:
        super().__init__(f"standard output: {reason(cause)}")
        is_windows_pipe = sys.platform == "win32" and cause.errno == errno.EINVAL
        self.is_closed_pipe = isinstance(cause, BrokenPipeError) or is_windows_pipe


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def closed() -> OSError:
    """The error for a stream that Python found closed at its start, and so set to None."""
    return OSError(errno.EBADF, "it is closed")


def can_rewind(file: BinaryIO) -> bool:
    """On Windows, a pipe says that it is seekable."""
    try:
        return stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except OSError:
        return file.seekable()


def write_output(text: str | bytes, *, flush: bool = False) -> None:
    """Write to standard output, or raise OutputError. Bytes are always flushed."""
    stream = sys.stdout
    try:
        if isinstance(text, str):
            stream.write(text)
        else:
            stream.flush()
            rest = memoryview(text)
            # An unbuffered stream may take only a part.
            while rest:
                rest = rest[stream.buffer.write(rest) :]
        if flush or isinstance(text, bytes):
            stream.flush()
    except OSError as error:
        _abandon(stream)
        raise OutputError(error) from error


class BestEffortStream:
    """Stands in for standard error, whose failure is no reason to lose results."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._try(lambda stream: stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(lambda stream: stream.flush())

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _try(self, action: Callable[[TextIO], object]) -> None:
        if self._stream is not None:
            try:
                action(self._stream)
            except OSError:
                _abandon(self._stream)


def _abandon(stream: TextIO) -> None:
    """Point a failed stream at the null device, since Python flushes it once more on exit."""
    with suppress(OSError), open(os.devnull, "wb") as null:
        os.dup2(null.fileno(), stream.fileno())
