"""The findings as they are handed out: able to print and draw themselves."""

from typing import Any

from sudoku_dlx._core.pickling import require
from sudoku_dlx._core.public import public
from sudoku_dlx._core.wording import printable
from sudoku_dlx.practice._judge import findings
from sudoku_dlx.practice._problems.table import PROBLEMS

from .html import failure_html, report_html
from .text import failure_text, report_text


@public
class Failure(findings.Failure):
    __doc__ = findings.Failure.__doc__

    def __str__(self) -> str:
        return printable(failure_text(self))

    def _repr_html_(self) -> str:
        return failure_html(self)

    def _check(self) -> None:
        if self.problem is None:
            require(self.board, list[list[str]])
        else:
            PROBLEMS[self.problem].check_stored(self)


@public
class Report(findings.Report):
    __doc__ = findings.Report.__doc__
    failures: list[Failure]

    @classmethod
    def of(cls, report: findings.Report) -> "Report":
        fields: dict[str, Any] = {"failures": [Failure(**vars(it)) for it in report.failures]}
        return cls(**vars(report) | fields)

    def __repr__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        """With "details" it has all that it leaves out but the edit, which "fix" adds."""
        if not (words := set(spec.split())) <= {"details", "fix"}:
            raise ValueError(f'a report\'s format is "details", "fix", both or none, not {spec!r}')
        return printable(report_text(self, has_details="details" in words, has_fix="fix" in words))

    def _repr_html_(self) -> str:
        return report_html(self)
