"""A course from LeetCode 36 to dancing links: it finds the bug, and says what to learn next.

It runs your code, and is not a sandbox.
"""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from sudoku_dlx._lazy import on_first_use as _on_first_use

if _TYPE_CHECKING:
    from . import ladder
    from ._checking import check, run
    from ._comparing import Comparison, compare
    from ._grading import grade
    from ._judge.findings import Tier
    from ._own_tests import Case, cases
    from ._reference import Solution
    from ._report.report import Failure, Report
    from ._starters import starter
    from ._watching import watch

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
    "run",
    "starter",
    "watch",
]

# The process that runs a judged file imports this package too, and needs none of these.
_on_first_use(
    __name__,
    {
        "_checking": "check run",
        "_comparing": "Comparison compare",
        "_grading": "grade",
        "_judge.findings": "Tier",
        "_own_tests": "Case cases",
        "_reference": "Solution",
        "_report.report": "Failure Report",
        "_starters": "starter",
        "_watching": "watch",
        "ladder": "",
    },
)
