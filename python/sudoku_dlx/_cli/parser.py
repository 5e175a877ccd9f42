"""The command's arguments."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, get_args

from sudoku_dlx._core.errors import BoardError
from sudoku_dlx._core.types import Difficulty, Symmetry
from sudoku_dlx._core.wording import printable
from sudoku_dlx._native import VERSION, Grid
from sudoku_dlx._variant.arguments import RULES, read_rules

from . import judging, making, playing, solving, tracing
from .outputs import file_name, output_name

_Group = Callable[[ArgumentParser], None]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="sudoku-dlx",
        description="Solve, check, rate, explain, trace and generate Sudoku puzzles.",
        epilog="Exit status: 0 if all went well, 1 if some puzzle failed, "
        "2 for a wrong call or an unreadable file.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, work: Callable[..., None], summary: str, *groups: _Group
    ) -> ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(work=work, box=None)
        for add_arguments in groups:
            add_arguments(subparser)
        return subparser

    of_any_kind = _add_inputs, _add_box, _add_variants

    summary = "print each puzzle's solution, or a word for why there is none"
    solve = command("solve", solving.run, summary, *of_any_kind, _add_threads)
    solve.add_argument("--unique", action="store_true", help="fail a puzzle with two solutions")
    solve.set_defaults(success=None)

    summary = "print unique, multiple, unsolvable, conflict or malformed for each"
    check = command("check", solving.run, summary, *of_any_kind, _add_threads)
    check.set_defaults(success="unique", unique=True)

    summary = "print each puzzle's score, difficulty and hardest technique"
    command("rate", making.run_rate, summary, _add_inputs, _add_threads)

    summary = "print the form that each puzzle shares with its disguises"
    command("canonical", making.run_canonical, summary, _add_box, _add_inputs, _add_threads)

    command("explain", making.run_explain, "print the steps that solve each puzzle", _add_inputs)

    summary = "print the steps up to each puzzle's next digit"
    hint = command("hint", playing.run_hint, summary, _add_inputs)
    hint.add_argument(
        "--filled", type=_board, metavar="BOARD", help="the board as you have it so far"
    )

    summary = "print an HTML page of the puzzles, laid out for paper"
    sheet = command("sheet", playing.run_sheet, summary, *of_any_kind)
    sheet.add_argument("--solutions", action="store_true", help="add them on later pages")
    sheet.add_argument("--title")

    summary = "print the totals of plain dancing links on each puzzle"
    trace = command("trace", tracing.run, summary, *of_any_kind)
    trace.add_argument(
        "--html", type=file_name, metavar="FILE", help="write the first puzzle's player there"
    )
    trace.add_argument("--limit", type=_positive, default=100_000, help="the moves to keep for it")
    trace.add_argument("--timeout", type=_seconds, help="seconds for each puzzle")

    summary = "print new puzzles, each with exactly one solution"
    generate = command("generate", making.run_generate, summary)
    generate.add_argument("--count", type=_positive, default=1)
    generate.add_argument("--seed", type=int)
    generate.add_argument("--difficulty", choices=get_args(Difficulty))
    generate.add_argument("--symmetry", choices=get_args(Symmetry))
    generate.add_argument("--size", type=int, default=9)
    generate.add_argument("--clues", type=_clues, metavar="N|LOW-HIGH")
    generate.add_argument("--score", type=_scores, metavar="LOW-HIGH")
    generate.add_argument("--technique", metavar="NAME", help="the hardest step, such as x-wing")
    generate.add_argument(
        "--rules",
        type=_rules,
        action="extend",
        default=[],
        help="make variants with these rules, such as diagonal,anti-king; each is a line of JSON",
    )
    generate.add_argument("--killer", action="store_true", help="make killers, likewise")
    generate.add_argument("--timeout", type=float, help="seconds for all the puzzles")
    generate.add_argument("--progress", action="store_true", help="show a progress bar")
    _add_threads(generate)

    summary = "judge a solution, grade a folder of them, or print a starter"
    practice = command("practice", judging.run, summary)
    keys = 36, 37, "links", "exact-cover"
    problems: dict[str, Any] = {"type": _number_or_name, "choices": keys}
    what = practice.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "files",
        nargs="*",
        default=[],
        metavar="FILE",
        help="Python source or a notebook; or several, or a folder, to grade",
    )
    what.add_argument("--new", help="print a file to begin this problem from", **problems)
    practice.add_argument(
        "--csv", type=file_name, metavar="FILE", help="write a folder's table there"
    )
    practice.add_argument(
        "--feedback", type=output_name, metavar="FOLDER", help="write each file's report there"
    )
    practice.add_argument("--boards", metavar="FILE", help="boards of your own to add")
    practice.add_argument("--compare", action="store_true", help="time a solver beside the ladder")
    practice.add_argument(
        "--watch", type=file_name, metavar="FILE.html", help="write a player of a solver's moves"
    )
    practice.add_argument("--problem", **problems)
    practice.add_argument("--function", metavar="NAME", help="what to call, such as Board.solve")
    practice.add_argument(
        "--run",
        action="store_true",
        help="try one board, the first of any --boards, and show the outcome",
    )
    practice.add_argument("--details", action="store_true", help="show the tiers and all the rest")
    practice.add_argument("--fix", action="store_true", help="show the edit that mends it, if any")
    practice.add_argument("--shape", help="how the code wants its board (default: found by trial)")
    practice.add_argument("--up-to", metavar="TIER", help="the last tier to run")
    practice.add_argument(
        "--require",
        choices=("passed", "correct"),
        default="passed",
        help="what the exit status follows; correct forgives a slow search on hard boards",
    )
    practice.add_argument("--seed", type=int, default=0)
    practice.add_argument("--timeout", type=float, default=2.0, help="seconds for each case")
    return parser


def _add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a puzzle or a file (default: standard input)"
    )
    parser.add_argument(
        "--column", type=_number_or_name, help="a table's puzzle column: name or index"
    )


def _add_box(parser: ArgumentParser) -> None:
    parser.add_argument("--box", type=_box, help="box shape of other sizes, such as 2x3")


def _add_variants(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=_rules,
        action="extend",
        default=[],
        metavar="RULE,...",
        help=f"add any of {', '.join(RULES)}",
    )
    parser.add_argument(
        "--variants",
        action="store_true",
        help="read variants: JSON, f-puzzles links, killers, jigsaws or pencil marks",
    )
    parser.add_argument(
        "--partial",
        action="store_true",
        help="with --variants, read what can be read of a link that has other rules too",
    )


def _add_threads(parser: ArgumentParser) -> None:
    parser.add_argument("--threads", type=_positive, help="default: every core")


def _number_or_name(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number of 1 or more, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    raise ArgumentTypeError(f"expected 0 seconds or more, not {text!r}")


def _board(text: str) -> Grid:
    try:
        return Grid(text)
    except BoardError:
        raise ArgumentTypeError(f"expected a board's 81 cells, not a file or {text!r}") from None


def _rules(text: str) -> tuple[str, ...]:
    try:
        return read_rules([name.strip() for name in text.split(",")])
    except BoardError as error:
        raise ArgumentTypeError(str(error)) from None


def _clues(text: str) -> tuple[int, int]:
    low, high = _bounds(text, r"\d+")
    return int(low), int(high)


def _scores(text: str) -> tuple[float, float]:
    low, high = _bounds(text, r"\d+\.?\d*")
    return float(low), float(high)


def _bounds(text: str, number: str) -> tuple[str, str]:
    if match := re.fullmatch(f"({number})(?:[-,]({number}))?", text):
        return match[1], match[2] or match[1]
    raise ArgumentTypeError(f"expected a number or LOW-HIGH, not {text!r}")


def _box(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)[x,](\d+)", text)
    rows, cols = map(int, match.groups()) if match else (0, 0)
    if min(rows, cols) < 2 or rows * cols > 25:
        raise ArgumentTypeError(f"expected ROWSxCOLS, from 2x2 to 5x5, not {text!r}")
    return rows, cols
