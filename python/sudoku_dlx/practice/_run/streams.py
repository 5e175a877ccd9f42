"""Stand-ins for the standard streams, so that someone's code can neither flood nor wait on them."""

import io
from collections.abc import Callable
from typing import Any

from sudoku_dlx._core.wording import printable

_KEPT_OUTPUT = 5000


class AsksForInput(BaseException):
    """Not an Exception, so that a loop that asks again lets it pass."""


class Output:
    """The start of what the judged code has printed, and what there is for it to read."""

    def __init__(self) -> None:
        self._text = ""
        # Is given all of it.
        self.hear: Callable[[str], None] | None = None
        self.typed: io.StringIO | None = None

    def add(self, text: str) -> None:
        if len(self._text) < _KEPT_OUTPUT:
            self._text = (self._text + text)[:_KEPT_OUTPUT]
        if self.hear:
            self.hear(text)

    def take(self) -> str:
        text, self._text = self._text, ""
        return text and printable(text)

    def type_in(self, text: str | None) -> None:
        self.typed = None if text is None else io.StringIO(text)

    def keyboard(self) -> io.StringIO:
        if self.typed is None:
            raise AsksForInput
        return self.typed

    def input(self, *_: object) -> str:
        if not (line := self.keyboard().readline()):
            raise EOFError
        return line.removesuffix("\n")


class Switch:
    """A stand-in to the judged code, and the real stream to the caller's other threads."""

    def __init__(self, real: Any, stand_in: Any, is_in_judged_code: Callable[[], bool]) -> None:
        self._chosen: Callable[[], Any] = lambda: stand_in if is_in_judged_code() else real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._chosen())

    def __iter__(self) -> Any:
        return iter(self._chosen())

    def __next__(self) -> Any:
        return next(self._chosen())

    def __enter__(self) -> Any:
        return self._chosen().__enter__()

    def __exit__(self, *error: object) -> Any:
        return self._chosen().__exit__(*error)


class Muffled(io.TextIOBase):
    """Keeps what the judged code prints, and gives it what was typed for it."""

    encoding = "utf-8"

    def __init__(self, output: Output) -> None:
        self._output, self.buffer = output, _MuffledBytes(output)

    def write(self, text: str) -> int:
        self._output.add(text)
        return len(text)

    def writable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> str:
        return self._output.keyboard().read(size)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._output.keyboard().readline(size)

    def reconfigure(self, **_: object) -> None:
        """There is nothing to configure."""

    def detach(self) -> Any:
        return self.buffer

    def close(self) -> None:
        """The next case needs it too."""


class _MuffledBytes(io.BufferedIOBase):
    def __init__(self, output: Output) -> None:
        self._output = output

    def write(self, data: Any) -> int:
        self._output.add(bytes(data).decode(errors="replace"))
        return len(data)

    def writable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        return self._output.keyboard().read(size).encode()

    def close(self) -> None:
        """A wrapper around it closes it on being collected."""
