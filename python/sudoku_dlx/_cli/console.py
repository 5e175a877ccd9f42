"""Results, complaints, progress and the exit status."""

import sys

from sudoku_dlx._core.progress import StatusLine
from sudoku_dlx._core.wording import printable

from .streams import write_output

_PROGRESS_AFTER = 0.5


class Console:
    def __init__(self) -> None:
        self.status = 0
        self.is_terminal = sys.stdout is not None and sys.stdout.isatty()
        self._count = 0
        self._progress = StatusLine(_PROGRESS_AFTER)
        self._wants_progress = sys.stderr.isatty()

    def write(self, text: str | bytes, puzzles: int = 1) -> None:
        """Print the results of some puzzles. Bytes spare a large batch its encoding."""
        self._count += puzzles
        is_due = self._wants_progress and self._progress.is_due()
        if self.is_terminal:
            is_due = is_due or bool(self._progress.text)
            self.clear_progress()
        write_output(text)
        if is_due:
            self._progress.show(f"{self._count:,} puzzles")

    def fail(self, message: str | None = None) -> None:
        """Note that a puzzle failed."""
        self.status = max(self.status, 1)
        if message:
            self._complain(message)

    def refuse(self, message: str) -> None:
        """Note a wrong call or an unreadable file."""
        self.status = 2
        self._complain(message)

    def hide_progress(self) -> None:
        self._wants_progress = False

    def clear_progress(self) -> None:
        self._progress.end(erase=True)

    def _complain(self, message: str) -> None:
        self.clear_progress()
        print(f"sudoku-dlx: {printable(message)}", file=sys.stderr)
