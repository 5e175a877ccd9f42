"""The findings as they are handed out: able to print and draw themselves."""

from sudoku_dlx._core.public import public
from sudoku_dlx._core.wording import printable

from . import findings
from .display import failure_html, failure_text, report_html, report_text


@public
class Failure(findings.Failure):
    __doc__ = findings.Failure.__doc__

    def __str__(self) -> str:
        return printable(failure_text(self))

    def _repr_html_(self) -> str:
        return failure_html(self)


@public
class Report(findings.Report):
    __doc__ = findings.Report.__doc__
    failures: list[Failure]

    def __repr__(self) -> str:
        return printable(report_text(self))

    def _repr_html_(self) -> str:
        return report_html(self)
