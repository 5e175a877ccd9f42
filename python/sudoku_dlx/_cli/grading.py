"""The practice command, on a class's folder."""

import csv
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
from sudoku_dlx.practice._judge.grading import Marked, Paths, as_columns, mark_all

from .console import Console


def grade_files(paths: Paths, options: Namespace, console: Console) -> None:
    for flag in ("boards", "compare", "watch", "shape"):
        if getattr(options, flag):
            raise ValueError(f"--{flag} is for one file, not for grading")
    # A wrong place for the results should not cost the whole run.
    if options.feedback:
        Path(options.feedback).mkdir(parents=True, exist_ok=True)
    if options.csv:
        Path(options.csv).open("a").close()
    settings = options.problem, options.up_to, options.seed, options.timeout
    rows = mark_all(paths, *settings, progress=sys.stderr.isatty())
    if options.csv:
        _write_csv(rows, options.csv)
    if options.feedback:
        _write_feedback(rows, Path(options.feedback))
    console.hide_progress()
    console.write(_table(rows))
    if not all(getattr(row, options.require) and row.score for row in rows):
        console.fail()


def _table(rows: Sequence[Marked]) -> str:
    cells = [
        (
            _one_line(it.file),
            str(it.problem or ""),
            f"{it.score:.3f}",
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
    return f"{table}\n{counted(len(rows), 'file')}: {correct:,} correct, {passed:,} passed.\n"


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n").replace("\t", "\\t")


def _write_csv(rows: list[Marked], path: str) -> None:
    columns = as_columns(rows)
    for name in ("file", "note"):
        texts = map(_one_line, columns[name])
        # A spreadsheet takes what starts so for a formula, unless an apostrophe comes first.
        columns[name] = ["'" * text.lstrip().startswith((*"=+-@",)) + text for text in texts]
    # Excel needs the byte-order mark to read UTF-8, and may part cells at an unquoted semicolon.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows([columns, *zip(*columns.values(), strict=True)])


def _write_feedback(rows: Sequence[Marked], folder: Path) -> None:
    """A page has its file's name, less the suffix unless another file differs only in that."""
    # The folders that tell the files apart are kept.
    paths = [Path(os.path.abspath(row.file)) for row in rows]
    top = os.path.commonpath([path.parent for path in paths])
    names = [path.relative_to(top) for path in paths]
    stems = Counter(str(name.with_suffix("")).casefold() for name in names)
    for row, name in zip(rows, names, strict=True):
        stem = name.with_suffix("")
        path = folder / f"{stem if stems[str(stem).casefold()] == 1 else name}.html"
        path.parent.mkdir(parents=True, exist_ok=True)
        title = _one_line(row.file)
        body = row.report._repr_html_() if row.report is not None else f"<p>{escape(row.note)}</p>"
        heading = f"<h2>{escape(title)}</h2><p>Score: {row.score:.3f}</p>"
        path.write_text(page(title, heading + body), "utf-8", errors="replace")
