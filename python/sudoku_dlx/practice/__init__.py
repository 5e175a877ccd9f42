"""A judge for LeetCode 36 and 37 that finds the bug and shows the smallest failing board.

It runs your code in this process, so it is not a sandbox.
"""

from ._judge import check
from ._reference import Solution
from ._report import Failure, Report, Tier

__all__ = ["Failure", "Report", "Solution", "Tier", "check"]
