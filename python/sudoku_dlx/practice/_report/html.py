"""A report as HTML, with all but the first fault folded away."""

from collections.abc import Sequence
from html import escape

from sudoku_dlx._display.html import folded, table
from sudoku_dlx._trace.player import NOTEBOOK_BYTES
from sudoku_dlx.practice._judge.findings import Failure, Report
from sudoku_dlx.practice._judge.problem import Figure

from . import sentences
from .figures import MONOSPACE, listing, pictures

# The players of one report share this. The rest of an output is for its words and pictures.
_PLAYERS_BYTES = NOTEBOOK_BYTES * 2 // 3
_CODE_LINES = 16


def report_html(report: Report) -> str:
    verdict = f"<h4>{escape(sentences.verdict(report))}</h4>"
    if sentences.is_unwritten(report):
        first = report.failures[0]
        code = "".join(map(_figure_html, listing(first, _CODE_LINES)))
        return f"<div>{verdict}{_paragraphs([sentences.lead(first)])}{code}</div>"
    tiers = table(sentences.TIERS_HEADER, map(sentences.tier_row, report.tiers))
    tiers += _paragraphs(report._caveats)
    shown = sentences.distinct(report.failures)
    room = _PLAYERS_BYTES // max(1, sum(it._trace is not None for it in shown))
    parts = [
        verdict,
        *(_call_html(*call) for call in report._calls),
        *(failure_html(it, room) for it in shown[:1]),
        *(folded(f"Also: {sentences.lead(it)}", failure_html(it, room)) for it in shown[1:]),
        _paragraphs([report.advice or "", " ".join(sentences.judged(report))]),
        folded("Tiers and times", tiers) if report.tiers else "",
    ]
    return f"<div>{''.join(parts)}</div>"


def failure_html(failure: Failure, room: int = _PLAYERS_BYTES) -> str:
    player = "" if failure._trace is None else failure._trace._player_within(room)
    boards = pictures(failure)
    details = [
        _paragraphs([sentences.heading(failure)]),
        *(_figure_html(it) for it in boards if it.is_detail),
        _pre(failure.message.partition("\n")[2]),
        f"<p>It printed:</p>{_pre(failure.printed)}" if failure.printed else "",
        f"<p>{pasted[0]}:</p>{_pre(pasted[1])}" if (pasted := sentences.to_paste(failure)) else "",
    ]
    parts = [
        f"<p><b>{escape(sentences.lead(failure))}</b></p>",
        _paragraphs(sentences.findings(failure)),
        *(_figure_html(it) for it in (*boards, *listing(failure, _CODE_LINES)) if not it.is_detail),
        _paragraphs([sentences.variables(failure), *sentences.sequel(failure)]),
        folded("Show the edit", _pre(failure.fix)) if failure.fix else "",
        folded("Open it in the player", player) if player else "",
        folded("Details", "".join(details)),
    ]
    return f'<div style="margin-bottom:1em">{"".join(parts)}</div>'


def _call_html(printed: str, answer: str) -> str:
    said = f"<p>It printed:</p>{_pre(printed)}" if printed else "<p>It printed nothing.</p>"
    sentence, _, board = answer.partition("\n")
    return said + _paragraphs([sentence]) + _pre(board)


def _figure_html(figure: Figure) -> str:
    style = "display:inline-block;vertical-align:top;max-width:100%;margin-right:1.5em"
    return f'<div style="{style}"><small>{escape(figure.title)}</small><br>{figure.html}</div>'


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def _pre(text: str) -> str:
    style = f"{MONOSPACE};white-space:pre-wrap;overflow-wrap:anywhere"
    return f'<pre style="{style}">{escape(text)}</pre>' if text else ""
