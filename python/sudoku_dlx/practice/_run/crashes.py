"""Exceptions and time-outs in someone's code, in words."""

import linecache
import os
import re
import traceback
from collections import Counter
from types import FrameType

from sudoku_dlx._core.wording import printable

from .results import Defect
from .streams import AsksForInput

_TRACEBACK_FRAMES = 6
_JUDGE = os.path.dirname(os.path.dirname(__file__))
# The ladder is judged as anyone's code is.
_LADDER = os.path.join(_JUDGE, "ladder.py")

# What Python 2 had, as the error shows it, and what to write instead.
_PYTHON_2 = {
    r"name 'xrange'": "write range instead of xrange",
    r"name 'raw_input'": "write input instead of raw_input",
    r"name '(unicode|basestring)'": "write str instead of unicode or basestring",
    r"name 'unichr'": "write chr instead of unichr",
    r"name 'long'": "write int instead of long",
    r"name 'cmp'": "write (a > b) - (a < b) instead of cmp(a, b)",
    r"attribute 'has_key'": "write key in table instead of table.has_key(key)",
    r"attribute 'iter(items|keys|values)'": "write items, keys or values, without iter",
    r"attribute 'maxint'": "write sys.maxsize instead of sys.maxint",
    r"Missing parentheses in call to 'print'": "write print(...) with parentheses",
    r"multiple exception types must be parenthesized": "write except Error as error",
    r"'range' object (has no attribute|does not support)|for \+: 'range'": "write list(range(...))",
    r"'(map|filter|zip|dict_keys|dict_values)'.*(subscriptable|no len)": "wrap it in list(...)",
}
DIVISION = "In Python 2, / rounded down; in Python 3 it gives a float, so write // instead."
BLANKS = 'It treats blanks as digits: skip each cell that holds ".".'


def _is_users(filename: str) -> bool:
    return not filename.startswith(_JUDGE + os.sep) or filename == _LADDER


def judge_exception(error: BaseException, *, divides: bool = False) -> Defect:
    """Keep the user's own lines of the traceback, and none of the judge's."""
    last_frames = traceback.extract_tb(error.__traceback__, -_TRACEBACK_FRAMES)
    frames = [frame for frame in last_frames if _is_users(frame.filename)]
    if isinstance(error, SyntaxError):
        frames = [frame for frame in frames if os.path.basename(frame.filename) != "ast.py"]
    # A syntax error's place comes before its summary, indented, and any notes come after.
    described = traceback.format_exception_only(type(error), error)
    at = next((at for at, line in enumerate(described) if not line.startswith(" ")), 0)
    summary = printable(described.pop(at).strip()[:300])
    lines = printable("".join([*traceback.format_list(frames), *described]).rstrip()[:5000])
    is_runaway = isinstance(error, RecursionError | MemoryError)
    # A runaway ends on whichever line happens to be running.
    place = tuple(frames[-1][:2]) if frames and not is_runaway else None
    if isinstance(error, AsksForInput):
        message = "It calls input() or reads standard input, and nobody is there to answer."
        cause: str | None = 'Remove the call, or put it under if __name__ == "__main__":.'
    elif isinstance(error, MemoryError):
        message, cause = "It ran out of memory.", None
    else:
        message, cause = f"It raised {summary}", _cause_of(error, summary, divides)
    variety = type(error).__name__, place
    return Defect(
        "exception", variety, message, cause=cause, traceback=lines, is_runaway=is_runaway
    )


def _cause_of(error: BaseException, summary: str, divides: bool) -> str | None:
    for sign, advice in _PYTHON_2.items():
        if re.search(sign, summary):
            return f"This is Python 2, and the judge runs Python 3: {advice}."
    if isinstance(error, SyntaxError) and "<>" in (error.text or ""):
        return "This is Python 2, and the judge runs Python 3: write != instead of <>."
    if isinstance(error, TypeError) and divides and re.search(r"\bfloat\b|slice indices", summary):
        return DIVISION
    if re.search(r"named 'sortedcontainers'|name 'Sorted(List|Set|Dict)'", summary):
        return (
            "LeetCode provides sortedcontainers. Here, install it with "
            "pip install sortedcontainers, and import what you use from it."
        )
    return BLANKS if summary.endswith(("int() with base 10: '.'", "KeyError: '.'")) else None


class Profile:
    """Samples of where someone's code is running."""

    def __init__(self) -> None:
        self._lines: Counter[tuple[str, int, str]] = Counter()
        self.depths: list[int] = []

    def sample(self, innermost: FrameType) -> None:
        frames = [
            it for it in traceback.walk_stack(innermost) if _is_users(it[0].f_code.co_filename)
        ]
        depth = len(frames)
        # The outermost are the thread's own.
        frames = [it for it in frames if it[0].f_globals.get("__name__") != "threading"]
        # With no GIL the code runs on, and a generator that yields cuts the walk short of those.
        if len(frames) < depth:
            self.depths.append(depth)
        # The jump that closes a loop may have no line.
        if frames and frames[0][1]:
            (frame, line), *_ = frames
            self._lines[frame.f_code.co_filename, line, frame.f_code.co_name] += 1

    def __str__(self) -> str:
        total = self._lines.total()
        shares = [
            f"{count / total:5.0%}  {describe_line(*place)}"
            for place, count in self._lines.most_common(3)
        ]
        return "\n".join(["Where the time went:", *shares]) if shares else ""


def describe_line(filename: str, number: int, function: str) -> str:
    source = linecache.getline(filename, number).strip()[:100]
    return printable(f"line {number}, in {function}{': ' if source else ''}{source}")


def timed_out(timeout: float, where: str) -> Defect:
    message = f"It did not finish within {timeout:g} s."
    return Defect("timeout", None, message, traceback=where, is_runaway=True)
