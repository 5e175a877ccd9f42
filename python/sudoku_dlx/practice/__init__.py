"""A coach for LeetCode 36 and 37: it finds the bug, shows the search, and says what to learn next.

It runs your code, and is not a sandbox.
"""

from . import ladder
from ._comparing import Comparison, compare
from ._judge import check
from ._reference import Solution
from ._report import Failure, Report, Tier
from ._watching import watch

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
