"""A coach for LeetCode 36 and 37: it finds the bug, shows the search, and says what to learn next.

It runs your code, and is not a sandbox.
"""

from sudoku_dlx._core.public import publish as _publish

from . import ladder
from ._judge.checking import check
from ._judge.choosing import UnknownProblemError as _UnknownProblemError
from ._judge.comparing import Comparison, compare
from ._judge.watching import watch
from ._reference import Solution
from ._report.findings import Tier
from ._report.report import Failure, Report

__all__ = [
    "Comparison",
    "Failure",
    "Report",
    "Solution",
    "Tier",
    "check",
    "compare",
    "ladder",
    "watch",
]

_publish(
    __name__,
    moved={
        "_comparing": [compare],
        "_judge": [check],
        "_loading": [_UnknownProblemError],
        "_watching": [watch],
    },
)
