"""Progress bars: tqdm's when it is installed, and a plain line otherwise."""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Reporter = Callable[[int], object]

_PLAIN_INTERVAL = 0.2
_QUIET_SECONDS = 2.0


@contextmanager
def progress_bar(total: int | None) -> Iterator[Reporter]:
    """Yield a function to call with the number of puzzles done so far."""
    try:
        with warnings.catch_warnings():
            # Without ipywidgets tqdm warns, then falls back to a text bar that works well.
            warnings.simplefilter("ignore")
            from tqdm.auto import tqdm
    except ImportError:
        pass
    else:
        with tqdm(total=total, unit=" puzzles") as bar:
            yield lambda done: bar.update(done - bar.n)
        return
    with _plain_line(total) as report:
        yield report


@contextmanager
def _plain_line(total: int | None) -> Iterator[Reporter]:
    """Like progress_bar, on one line of standard error that is rewritten in place."""
    latest, shown_at = 0, float("-inf")

    def show(end: str) -> None:
        of_total = f" of {total:,} ({latest / total:.0%})" if total else ""
        print(f"\r{latest:,}{of_total} puzzles", end=end, file=sys.stderr, flush=True)

    def report(done: int) -> None:
        nonlocal latest, shown_at
        latest = done
        if time.monotonic() - shown_at >= _PLAIN_INTERVAL:
            shown_at = time.monotonic()
            show("")

    try:
        yield report
    finally:
        show("\n")


@contextmanager
def tries_line(total: int) -> Iterator[Callable[[tuple[int, int]], None]]:
    """Yield a function to call with the puzzles made and refused. Only a long hunt is shown."""
    due, is_shown = time.monotonic() + _QUIET_SECONDS, False

    def report(so_far: tuple[int, int]) -> None:
        nonlocal due, is_shown
        made, refused = so_far
        if refused > made and time.monotonic() >= due:
            due, is_shown = time.monotonic() + _PLAIN_INTERVAL, True
            line = f"\rTried {made + refused:,} grids, and found {made:,} of {total:,}"
            print(line, end="", file=sys.stderr, flush=True)

    try:
        yield report
    finally:
        if is_shown:
            print(file=sys.stderr, flush=True)
