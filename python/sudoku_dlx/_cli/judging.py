"""The practice command."""

import os
from argparse import Namespace
from pathlib import Path

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._native import Grid
from sudoku_dlx._reading.puzzles import open_reader
from sudoku_dlx._reading.sources import stream

from .console import Console
from .inputs import with_wildcards
from .outputs import PLAYER, Output, check_outputs


def run(options: Namespace, console: Console) -> None:
    # The judge is slow to import, and no other command needs it.
    from sudoku_dlx.practice import starter
    from sudoku_dlx.practice._loading import UnknownProblemError

    from .grading import grade_files

    files = with_wildcards(options.files)
    try:
        if options.new and (options.csv or options.feedback or options.watch):
            console.refuse("--new prints its file, and writes no other")
        elif options.new:
            console.write(starter(options.new))
        elif len(files) > 1 or os.path.isdir(files[0]) or options.csv or options.feedback:
            boards = _boards_in(options.boards)
            grade_files(files if len(files) > 1 else files[0], boards, options, console)
        else:
            _judge(files[0], options, console)
    except UnknownProblemError as error:
        console.refuse(error.worded("--problem "))
    except (OSError, TypeError, ValueError) as error:
        console.refuse(str(error))


def _judge(file: str, options: Namespace, console: Console) -> None:
    from sudoku_dlx.practice import check, compare, run, watch

    timeout, shape = options.timeout, options.shape
    pages = [Output(Path(options.watch), PLAYER)] if options.watch else []
    check_outputs(pages, filter(None, [file, options.boards]))
    boards = _boards_in(options.boards)
    asked = {"timeout": timeout, "shape": shape, "function": options.function}
    if options.run:
        report = run(file, next(iter(boards), None), problem=options.problem, **asked)
    else:
        planned = {"seed": options.seed, "boards": boards, "up_to": options.up_to}
        report = check(file, problem=options.problem, **planned, **asked)
    shown = " ".join(it for it in ("details", "fix") if getattr(options, it))
    console.write(format(report, shown) + "\n")
    if not getattr(report, options.require):
        console.fail()
    for page in pages:
        # The board that says most: the first of the learner's own, or else one that failed.
        failed = (Grid(it.board) for it in report.failures if it.problem == 37 and it.tiers)
        recorded = watch(file, next(iter([*boards, *failed]), None), **asked)
        page.write(recorded.to_html())
        console.write(f"\nWatched, {recorded._recording.summary()}.\n")
    if options.compare and report.tiers:
        console.write(f"\n{compare(file, seed=options.seed, timeout=timeout, shape=shape)}\n")


def _boards_in(path: str | None) -> list[Grid]:
    if not path:
        return []
    try:
        return list(stream(path, lambda file: open_reader(file, None, None, for_shell=True), None))
    except BoardError as error:
        raise BoardError(f"{path}: {error}") from None
