"""Progress bars: tqdm's when it is installed, and a plain line otherwise."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Reporter = Callable[[int], object]

_INTERVAL = 0.2
_QUIET_SECONDS = 2.0


class StatusLine:
    """One line of standard error that is rewritten in place, a few times a second at most."""

    def __init__(self, quiet_seconds: float = 0.0) -> None:
        self._due = time.monotonic() + quiet_seconds
        self.text = ""

    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def show(self, text: str) -> None:
        self._due, self.text = time.monotonic() + _INTERVAL, text
        print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def end(self, *, erase: bool = False) -> None:
        if self.text:
            ending = f"\r{' ' * len(self.text)}\r" if erase else "\n"
            print(ending, end="", file=sys.stderr, flush=True)
            self.text = ""


@contextmanager
def progress_bar(total: int | None, unit: str = "puzzles") -> Iterator[Reporter]:
    """Yield a function to call with the number done so far."""
    try:
        with warnings.catch_warnings():
            # Without ipywidgets or threads tqdm warns, then falls back to a bar that works well.
            warnings.simplefilter("ignore")
            from tqdm.auto import tqdm

            bar = tqdm(total=total, unit=f" {unit}")
    except ImportError:
        pass
    else:
        with bar:
            yield lambda done: bar.update(done - bar.n)
        return
    line, latest = StatusLine(), 0

    def report(done: int, *, is_last: bool = False) -> None:
        nonlocal latest
        latest = done
        if is_last or line.is_due():
            of_total = f" of {total:,} ({done / total:.0%})" if total else ""
            line.show(f"{done:,}{of_total} {unit}")

    try:
        yield report
    finally:
        report(latest, is_last=True)
        line.end()


@contextmanager
def tries_line(total: int) -> Iterator[Callable[[tuple[int, int]], None]]:
    """Yield a function to call with the puzzles made and refused. Only a long hunt is shown."""
    line = StatusLine(_QUIET_SECONDS)

    def report(so_far: tuple[int, int]) -> None:
        made, refused = so_far
        if refused > made and line.is_due():
            line.show(f"Tried {made + refused:,} grids, and found {made:,} of {total:,}")

    try:
        yield report
    finally:
        line.end()
