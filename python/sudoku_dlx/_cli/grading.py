"""The practice command, on a class's folder."""

import csv
import io
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

from sudoku_dlx._core.wording import counted, printable
from sudoku_dlx._display.html import page
from sudoku_dlx._display.text import text_table
from sudoku_dlx._native import Grid
from sudoku_dlx.practice._grading import Marked, as_columns, mark_all
from sudoku_dlx.practice._planning import Planner, checked_request
from sudoku_dlx.practice._submissions import Paths, submissions_in

from .console import Console
from .outputs import FEEDBACK, MARKS, Output, check_outputs


def grade_files(paths: Paths, boards: list[Grid], options: Namespace, console: Console) -> None:
    for flag in ("compare", "watch", "run", "details", "fix"):
        if getattr(options, flag):
            raise ValueError(f"--{flag} is for one file, not for grading")
    request = checked_request(options.problem, options.function, options.shape, options.timeout)
    planner = Planner(options.problem, options.seed, options.up_to, boards)
    files = submissions_in(paths)
    inputs = [it.place.path for it in files]
    tables = [Output(Path(options.csv), MARKS, _is_among_pages(options))] if options.csv else []
    pages = [
        Output(Path(options.feedback, name), FEEDBACK, makes_folder=True)
        for name in (_page_names(inputs) if options.feedback else ())
    ]
    check_outputs([*tables, *pages], [*inputs, *filter(None, [options.boards])])
    marked = mark_all(files, request, planner, sys.stderr.isatty(), tries_edits=bool(pages))
    rows = list(marked.values())
    for table in tables:
        table.write(_csv(rows))
    for at, row in marked.items() if pages else ():
        pages[at].write(_feedback(row))
    console.hide_progress()
    console.write(_table(rows))
    if not all(getattr(row, options.require) and row.score for row in rows):
        console.fail()


def _is_among_pages(options: Namespace) -> bool:
    return bool(options.feedback) and Path(options.csv).parent == Path(options.feedback)


def _table(rows: Sequence[Marked]) -> str:
    cells = [
        (
            _one_line(it.file),
            str(it.problem or ""),
            "" if it.score is None else f"{it.score:.3f}",
            *(("no", "yes")[flag] for flag in it[3:5]),
        )
        for it in rows
    ]
    lines = text_table([Marked._fields[:5], *cells]).split("\n")
    notes = ["note", *(_one_line(row.note) for row in rows)]
    table = "".join(
        f"{line}  {note}".rstrip() + "\n" for line, note in zip(lines, notes, strict=True)
    )
    # Code that hands the work on is right, and scores nothing.
    own = [row for row in rows if row.score]
    correct, passed = sum(row.correct for row in own), sum(row.passed for row in own)
    unjudged = sum(row.score is None for row in rows)
    totals = f"{correct:,} correct, {passed:,} passed"
    totals += f", {unjudged:,} not judged" * bool(unjudged)
    return f"{table}\n{counted(len(rows), 'file')}: {totals}.\n"


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def _csv(rows: list[Marked]) -> str:
    columns = as_columns(rows)
    for name in ("file", "note"):
        texts = map(_one_line, columns[name])
        # A spreadsheet takes what starts so for a formula, unless an apostrophe comes first.
        columns[name] = ["'" * text.lstrip().startswith((*"=+-@",)) + text for text in texts]
    # Excel needs the byte-order mark to read UTF-8, and may part cells at an unquoted semicolon.
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([columns, *zip(*columns.values(), strict=True)])
    return "\N{BYTE ORDER MARK}" + text.getvalue()


def _page_names(files: Sequence[Path]) -> list[str]:
    """A page has its file's name, less the suffix unless another page would then have it too."""
    # The folders that tell the files apart are kept.
    paths = [Path(os.path.abspath(file)) for file in files]
    top = os.path.commonpath([path.parent for path in paths])
    whole = [path.relative_to(top) for path in paths]
    # Some disks ignore case.
    uses = Counter(str(it).casefold() for name in whole for it in {name, name.with_suffix("")})
    names, seen = [], Counter[str]()
    for name in whole:
        stem = str(name.with_suffix(""))
        chosen = stem if uses[stem.casefold()] == 1 else str(name)
        seen[chosen.casefold()] += 1
        repeat = seen[chosen.casefold()]
        names.append(f"{chosen} ({repeat}).html" if repeat > 1 else f"{chosen}.html")
    return names


def _feedback(row: Marked) -> str:
    title = _one_line(row.file)
    refusal = f'<pre style="white-space:pre-wrap">{escape(row.refusal)}</pre>'
    body = refusal if row.report is None else row.report._repr_html_()
    score = "none" if row.score is None else f"{row.score:.3f}"
    return page(title, f"<h2>{escape(title)}</h2><p>Score: {score}</p>{body}")
