"""A course from LeetCode 36 to dancing links: it finds the bug, and says what to learn next.

It runs your code, and is not a sandbox.
"""

from . import ladder
from ._judge.checking import check
from ._judge.comparing import Comparison, compare
from ._judge.grading import grade
from ._judge.own_tests import Case, cases
from ._judge.watching import watch
from ._reference import Solution
from ._report.findings import Tier
from ._report.report import Failure, Report
from ._starters import starter

__all__ = [
    "Case",
    "Comparison",
    "Failure",
    "Report",
    "Solution",
    "Tier",
    "cases",
    "check",
    "compare",
    "grade",
    "ladder",
    "starter",
    "watch",
]
