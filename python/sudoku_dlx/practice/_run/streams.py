"""Stand-ins for the standard streams, so that someone's code can neither flood nor wait on them."""

import io
from collections.abc import Callable
from typing import Any, NoReturn

from sudoku_dlx._core.wording import printable

_KEPT_OUTPUT = 500


class AsksForInput(BaseException):
    """Not an Exception, so that a loop that asks again lets it pass."""


class Output:
    """The start of what the judged code has printed."""

    def __init__(self, is_from_judged_code: Callable[[], bool]) -> None:
        self.is_from_judged_code = is_from_judged_code
        self._text = ""
        # Is given all of it.
        self.hear: Callable[[str], None] | None = None

    def add(self, text: str) -> None:
        if len(self._text) < _KEPT_OUTPUT:
            self._text = (self._text + text)[:_KEPT_OUTPUT]
        if self.hear:
            self.hear(text)

    def take(self) -> str:
        text, self._text = self._text, ""
        return printable(text)


class Muffled(io.TextIOBase):
    """Keeps what the judged code prints, and passes on what other threads do."""

    encoding = "utf-8"

    def __init__(self, stream: Any, output: Output) -> None:
        self._stream, self._output = stream, output
        self.buffer = _MuffledBytes(self)

    def write(self, text: str) -> int:
        if self._output.is_from_judged_code():
            self._output.add(text)
        else:
            self._stream.write(text)
        return len(text)

    def writable(self) -> bool:
        return True

    def flush(self) -> None:
        if not self._output.is_from_judged_code() and not getattr(self._stream, "closed", False):
            self._stream.flush()

    def reconfigure(self, **_: object) -> None:
        """There is nothing to configure."""

    def detach(self) -> Any:
        return self.buffer

    def close(self) -> None:
        """Leave the stream alone: it may be gone by the time this is collected."""


class _MuffledBytes(io.BufferedIOBase):
    def __init__(self, text: Muffled) -> None:
        self._text = text

    def write(self, data: Any) -> int:
        self._text.write(bytes(data).decode(errors="replace"))
        return len(data)

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """A wrapper around it closes it on being collected."""


class Unreadable:
    """Standard input, which the judged code may not wait on."""

    def __init__(self, stream: Any, output: Output) -> None:
        self._stream, self._output = stream, output

    def __getattr__(self, name: str) -> Any:
        if not self._output.is_from_judged_code():
            return getattr(self._stream, name)
        if name == "buffer":
            return self
        return _refuse if name.startswith("read") else getattr(Muffled(None, self._output), name)

    def __iter__(self) -> Any:
        return _refuse() if self._output.is_from_judged_code() else iter(self._stream)


def _refuse(*_: object) -> NoReturn:
    raise AsksForInput
