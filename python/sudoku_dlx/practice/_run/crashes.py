"""Exceptions and time-outs in someone's code, in words."""

import linecache
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Mapping
from types import FrameType

from sudoku_dlx._core.wording import printable

from .code import excerpt, is_learners
from .results import Defect, WrongStep
from .streams import AsksForInput
from .variables import variables_in

_TRACEBACK_FRAMES = 6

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
_FLOAT = re.compile(r"\bfloat\b|slice indices")
DIVISION = "In Python 2, / rounded down; in Python 3 it gives a float, so write // instead."


def raised(error: BaseException, withheld: Mapping[str, str]) -> Defect:
    """Keep the learner's own lines of the traceback, and none of the judge's.

    `withheld` is as in a Program.
    """
    stack = traceback.walk_tb(error.__traceback__)
    own = [it for it in stack if is_learners(it[0].f_code.co_filename)]
    frames = traceback.StackSummary.extract(iter(own[-_TRACEBACK_FRAMES:]))
    # A syntax error's place comes before its summary, indented, and any notes come after.
    described = traceback.format_exception_only(type(error), error)
    at = next((at for at, line in enumerate(described) if not line.startswith(" ")), 0)
    summary = printable(described.pop(at).strip()[:300])
    lines = printable("".join([*traceback.format_list(frames), *described]).rstrip()[:5000])
    is_runaway = isinstance(error, RecursionError | MemoryError)
    spot = (frames[-1].filename, frames[-1].lineno or 1) if frames else None
    frame = own[-1][0] if own else None
    if isinstance(error, RecursionError) and own:
        # It ends on whichever line happens to be running, but the call that repeats is the one.
        calls = [(it.f_code.co_filename, line) for it, line in own]
        spot = Counter(calls).most_common(1)[0][0]
        frame = own[calls.index(spot)][0]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        spot = error.filename, error.lineno
    only_raises = frame and frame.f_code.co_names == (type(error).__name__,)
    if isinstance(error, NotImplementedError) and only_raises:
        name, request = printable(frames[-1].name), "Put your own code in place of line"
        step = WrongStep(f"{request} {frames[-1].lineno}.", excerpt(spot), is_whole_story=True)
        deed = f"has nothing written yet in {name}."
        return Defect("exception", None, deed, unwritten=name, step=step)
    if isinstance(error, AsksForInput):
        deed = "calls input() or reads standard input, and nobody is there to answer."
        cause: str | None = 'Remove the call, or put it under if __name__ == "__main__":.'
    elif isinstance(error, MemoryError):
        deed, cause = "ran out of memory.", None
    else:
        deed, cause = f"raised {summary}", _cause_of(error, summary)
    held = variables_in(frame.f_locals) if frame and frame.f_code.co_name != "<module>" else {}
    said = spot and f"Line {spot[1]} {deed}"
    return Defect(
        "exception",
        (type(error).__name__, None if is_runaway else spot),
        deed,
        cause=cause,
        traceback=lines,
        is_runaway=is_runaway,
        error=type(error).__name__,
        lack=_lack(error, withheld),
        is_about_surroundings=isinstance(error, AsksForInput | EOFError) or _is_a_librarys(error),
        is_about_float=isinstance(error, TypeError) and bool(_FLOAT.search(summary)),
        step=WrongStep(said, excerpt(spot), is_whole_story=True, variables=held) if said else None,
    )


def _lack(error: BaseException, withheld: Mapping[str, str]) -> str:
    if isinstance(error, ModuleNotFoundError):
        return missing_module(error)
    if isinstance(error, NameError):
        return withheld.get(error.name or "") or withheld.get("*", "")
    return ""


def missing_module(error: ModuleNotFoundError) -> str:
    return printable(f"the module {error.name or error}, which is not installed")


def _is_a_librarys(error: BaseException) -> bool:
    """Such as tkinter's, where there is no screen."""
    home = type(error).__module__
    file = getattr(sys.modules.get(home), "__file__", None)
    return home != "builtins" and not (file and is_learners(file)) and home != "__main__"


def _cause_of(error: BaseException, summary: str) -> str | None:
    for sign, advice in _PYTHON_2.items():
        if re.search(sign, summary):
            return f"This is Python 2, and the judge runs Python 3: {advice}."
    if isinstance(error, SyntaxError) and "<>" in (error.text or ""):
        return "This is Python 2, and the judge runs Python 3: write != instead of <>."
    if re.search(r"name 'Sorted(List|Set|Dict)'", summary):
        return (
            "LeetCode provides sortedcontainers. Here, install it with "
            "pip install sortedcontainers, and import what you use from it."
        )
    return None


class Profile:
    """Samples of where someone's code is running."""

    def __init__(self, on_sample: Callable[[], object]) -> None:
        self._lines: Counter[tuple[str, int, str]] = Counter()
        self._on_sample = on_sample

    def sample(self, innermost: FrameType) -> None:
        self._on_sample()
        for frame, line in traceback.walk_stack(innermost):
            # The jump that closes a loop may have no line.
            if line and is_learners(frame.f_code.co_filename):
                self._lines[frame.f_code.co_filename, line, frame.f_code.co_name] += 1
                return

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
    deed = f"did not finish within {timeout:g} s."
    return Defect("timeout", None, deed, traceback=where, is_runaway=True, error="timeout")
