"""Running a job with less room to recurse, so that runaway recursion ends sooner."""

import sys
from dataclasses import dataclass
from typing import Generic

from .program import Program
from .results import Result
from .runner import Job
from .trace_guard import TraceGuard

# A little more than Python itself allows.
_MOST_DEPTH = 1100


@dataclass
class Shallow(Generic[Result]):
    """A Job. Other threads share Python's limit, so it uses up the stack and leaves that alone."""

    job: Job[Result]

    def prepare(self) -> str | None:
        return self.job.prepare()

    def run(self, program: Program) -> None:
        def descend(calls: int) -> None:
            descend(calls - 1) if calls else self.job.run(program)

        limit = sys.getrecursionlimit()
        # A browser's guard allows fewer calls as it is.
        descend(limit - _MOST_DEPTH if limit > TraceGuard.most_recursion else 0)

    def hear(self, text: str) -> None:
        self.job.hear(text)

    def result(self) -> Result:
        return self.job.result()
